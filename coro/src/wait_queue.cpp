#include <algorithm>
#include <tickweave/core/result.hpp>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/wait.hpp>

namespace tickweave {
namespace {

constexpr std::size_t array_bytes(std::uint32_t slots) { return slots * sizeof(void*); }

}  // namespace

WaitQueue::~WaitQueue() {
  for (std::uint32_t at = 0; at != used_; ++at) {
    if (slots_[at] != nullptr) slots_[at]->place_ = nullptr;
  }
  shrink();
}

bool WaitQueue::wake_one() {
  Wait* const wait = peek();
  if (wait == nullptr) return false;
  pop(*wait);
  wait->wake();
  return true;
}

void WaitQueue::wake_all() {
  while (wake_one()) {
  }
}

void WaitQueue::push_when_full(detail::Link& wait) noexcept {
  if (size() <= used_ / 2) {
    close_holes();
  } else {
    reserve(std::max(capacity_ * 2, 8U));
  }
  push_link(wait);
}

void WaitQueue::refuse_second_queue() {
  throw Misuse{"a wait can be in one queue at a time. To wait for either of two things, race two waits"};
}

void WaitQueue::trim() noexcept {
  if (size() < capacity_ / sparse_ratio) {
    close_holes();
    resize(std::max(std::bit_ceil(used_ * 2), 8U));
  }
}

void WaitQueue::reserve(std::uint32_t capacity) noexcept {
  if (capacity > capacity_) resize(capacity);
}

void WaitQueue::resize(std::uint32_t capacity) noexcept {
  auto** const slots = static_cast<detail::Link**>(detail::Pool::take(array_bytes(capacity)));
  std::copy_n(slots_, used_, slots);
  shrink();
  slots_ = slots;
  capacity_ = capacity;
}

void WaitQueue::close_holes() noexcept {
  std::uint32_t kept = 0;
  std::uint32_t kept_before_cursor = 0;
  for (std::uint32_t at = 0; at != used_; ++at) {
    detail::Link* const wait = slots_[at];
    if (wait == nullptr) continue;
    if (at < cursor_) ++kept_before_cursor;
    wait->index_ = kept;
    slots_[kept++] = wait;
  }
  used_ = kept;
  holes_ = 0;
  cursor_ = kept_before_cursor;
}

void WaitQueue::shrink() noexcept {
  if (slots_ != &only_) detail::Pool::give(static_cast<void*>(slots_), array_bytes(capacity_));
  slots_ = &only_;
  only_ = nullptr;
  capacity_ = 1;
}

}  // namespace tickweave
