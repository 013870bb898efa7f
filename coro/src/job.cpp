#include <tickweave/coro/clock.hpp>
#include <tickweave/coro/time_waits.hpp>

namespace tickweave {
namespace {

Task<> complain_of_move(std::source_location task) {
  co_await tick_end();
  throw Misuse{"task " + TaskSite{task}.text() +
               " was cancelled, since its Job was moved out of the object that it works on. Keep such objects in a "
               "std::list, or in a std::vector of std::unique_ptr. To exchange two Jobs, call Job::swap"};
}

}  // namespace

Job::Job(Job&& other) noexcept {
  take(other);
  check_moved_from(other);
}

Job& Job::operator=(Job&& other) noexcept {
  // The old task goes last: its destructors may touch, or destroy, either Job.
  Job old;
  if (this == &other) return *this;
  old.take(*this);
  take(other);
  check_moved_from(other);
  return *this;
}

void Job::swap(Job& other) noexcept {
  Job mine;
  mine.take(*this);
  take(other);
  other.take(mine);
}

void Job::take(Job& other) noexcept {
  root_ = std::exchange(other.root_, nullptr);
  if (root_ != nullptr) root_->runtime().set_owner(*root_, *this);
}

// When a std::vector moves an entity, its task would go on with the old address. So it is cancelled while that is still
// good. The complaint takes its place in this Job: one that was moved out only to be dropped says nothing.
void Job::check_moved_from(const Job& source) noexcept {
  if (root_ == nullptr || !root_->borrowing()) return;
  const auto& task = static_cast<const detail::BorrowingPromise&>(*root_);
  if (!task.left_behind(source, *this)) return;
  const Clock clock{*root_->clock};
  Task<> complaint = complain_of_move(root_->site);
  clock.spawn_into(*this, std::move(complaint));
}

}  // namespace tickweave
