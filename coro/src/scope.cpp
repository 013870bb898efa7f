#include <algorithm>
#include <tickweave/coro/scope.hpp>

namespace tickweave {
namespace {

constexpr std::size_t few = 64;

}  // namespace

Scope::Scope(Clock clock, detail::Frame& parent) : clock_(std::move(clock)) {
  ties().parent = &parent;
  ties().parent_job = parent.job;
}

Scope::~Scope() {
  clear();
  if (ties_) ties_->scope = nullptr;
  if (destroyed_ != nullptr) *destroyed_ = true;
}

void Scope::clear() noexcept {
  // A task's destructors may spawn into this scope, clear it or destroy it.
  bool destroyed = false;
  bool* const outer = std::exchange(destroyed_, &destroyed);
  while (!destroyed && !jobs_.empty()) {
    detail::ScopedJob last = std::move(jobs_.back());
    jobs_.pop_back();
    if (!last.done()) count_ended();
    last.cancel();
  }
  if (!destroyed) {
    forget_ended();
    destroyed_ = outer;
  } else if (outer != nullptr) {
    *outer = true;
  }
}

void Scope::forget_ended() noexcept {
  // An array that a burst has left, and that the latest tasks hardly used, goes too.
  if (jobs_.size() + few < jobs_.capacity() / 16) jobs_ = std::vector<detail::ScopedJob>{};
  jobs_.clear();
}

void Scope::make_room() {
  std::erase_if(jobs_, [](const Job& job) { return job.done(); });
  // Otherwise a nearly full scope would be swept at every spawn.
  if (jobs_.size() >= jobs_.capacity() / 2) jobs_.reserve(std::max<std::size_t>(4, jobs_.capacity() * 2));
}

detail::ScopeTies& Scope::ties() {
  if (!ties_) ties_ = detail::make_ref<detail::ScopeTies>(*this);
  return *ties_;
}

void Scope::begin_failing(detail::Ref<detail::Supervisor>& supervisor) noexcept {
  if (!ties_ || ties_->parent == nullptr) return;
  ties_->failing = true;
  supervisor = *ties_;
}

namespace detail {

bool ScopeTies::pass_up(Runtime& runtime, const std::exception_ptr& error) noexcept {
  if (scope != nullptr) scope->clear();
  // Other tasks may wait for the scope too, but its exceptions are not theirs.
  JoinWait* own = nullptr;
  while ((own = static_cast<JoinWait*>(joiners.peek())) != nullptr && own->job() != parent_job) joiners.skip();
  joiners.rewind();
  if (own != nullptr) runtime.throw_at(*own, error);
  end_failing();
  return own != nullptr || runtime.throw_from(parent, parent_job, error);
}

void ScopeTies::end_failing() noexcept {
  failing = false;
  if (scope == nullptr || scope->empty()) joiners.wake_all();
}

bool JoinWait::start() {
  if (ties_->scope == nullptr || ties_->scope->empty()) return true;
  ties_->joiners.push(*this);
  return false;
}

std::string JoinWait::describe() const {
  return "a scope of " + std::to_string(ties_->scope != nullptr ? ties_->scope->size() : 0) + " tasks";
}

Scope ScopeOpening::result() { return Scope{Clock{clock()}, frame()}; }

}  // namespace detail
}  // namespace tickweave
