#include <algorithm>
#include <bit>
#include <memory>
#include <tickweave/gameplay/log/detail/waiter_index.hpp>

namespace tickweave::detail {

QueueTable::QueueTable(std::size_t size) : queues_(std::allocator<WaitQueue>{}.allocate(size)), size_(size) {
  const auto bits = static_cast<unsigned>(std::countr_zero(size));
  shift_ = 64U - bits;
  // Each step of the hash moves on by 1.077 queues. So ids that count up never collide, and the fraction, which comes
  // from the golden ratio, scatters all other keys.
  multiplier_ = (std::uint64_t{1} << shift_) | (0x9e3779b97f4a7c15U >> (bits + 3U)) | 1U;
}

QueueTable& QueueTable::operator=(QueueTable&& other) noexcept {
  std::swap(queues_, other.queues_);
  std::swap(multiplier_, other.multiplier_);
  std::swap(shift_, other.shift_);
  std::swap(size_, other.size_);
  std::swap(built_, other.built_);
  return *this;
}

QueueTable::~QueueTable() {
  std::destroy_n(queues_, built_);
  if (queues_ != nullptr) std::allocator<WaitQueue>{}.deallocate(queues_, size_);
}

bool QueueTable::build(std::size_t count) {
  count = std::min(count, size_ - built_);
  std::uninitialized_default_construct_n(queues_ + built_, count);
  built_ += count;
  return count != 0;
}

void WaiterIndex::deliver_to_many(Runtime& runtime, const void* entry, std::uint64_t hash, std::uint64_t newer,
                                  std::string_view name) noexcept {
  delivering_ = true;
  WaitQueue& keyed = queue_of(hash);
  for (;;) {
    auto* waiter = static_cast<LogWaiter*>(keyed.peek());
    if (waiter != nullptr && waiter->hash != hash) {
      keyed.skip();
      continue;
    }
    WaitQueue* queue = &keyed;
    auto* const unkeyed = static_cast<LogWaiter*>(unkeyed_.peek());
    if (unkeyed != nullptr && (waiter == nullptr || unkeyed->order < waiter->order)) {
      waiter = unkeyed;
      queue = &unkeyed_;
    }
    if (waiter == nullptr || waiter->order >= newer) break;

    if (waiter->style == LogWaiter::Style::plain && waiter->accept(entry)) {
      queue->pop(*waiter);
      runtime.resume(*waiter);
      continue;
    }
    queue->skip();
    if (waiter->style == LogWaiter::Style::testing) {
      runtime.offer(*waiter, [&] { return waiter->accept(entry); });
    } else if (waiter->style == LogWaiter::Style::listening) {
      try {
        waiter->accept(entry);
      } catch (...) {
        runtime.fail_listener(name);
      }
    }
  }
  keyed.rewind();
  unkeyed_.rewind();
  delivering_ = false;
  for (; steps_put_off_ != 0; --steps_put_off_) {
    if (refs() > room_) grow();
  }
}

void WaiterIndex::grow() {
  constexpr std::size_t built_per_step = 64;
  constexpr std::size_t moved_per_step = 16;
  if (delivering_) {
    ++steps_put_off_;
    return;
  }
  if (larger_.size() == 0) larger_ = QueueTable{std::bit_ceil((refs() * 5 / 4) + 2)};
  if (larger_.build(built_per_step)) return;
  for (const std::size_t end = std::min(moved_ + moved_per_step, table_.size()); moved_ != end;) {
    WaitQueue& from = table_[moved_++];
    from.drain([this](Link& waiter) { queue_of(static_cast<LogWaiter&>(waiter).hash).push_link(waiter); });
  }
  if (moved_ != table_.size()) return;
  table_ = std::move(larger_);
  larger_ = {};
  moved_ = 0;
  room_ = table_.size() * 4 / 5;
}

}  // namespace tickweave::detail
