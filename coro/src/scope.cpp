#include <algorithm>
#include <tickweave/coro/scope.hpp>

namespace tickweave {

Scope& Scope::operator=(Scope&& other) noexcept {
  // The old tasks go last, with `incoming`: their destructors may touch, or destroy, either scope.
  Scope incoming{std::move(other)};
  swap(incoming);
  return *this;
}

void Scope::swap(Scope& other) noexcept {
  std::swap(clock_, other.clock_);
  std::swap(jobs_, other.jobs_);
  std::swap(live_, other.live_);
  std::swap(ties_, other.ties_);
  for (Scope* const scope : {this, &other}) {
    for (detail::ScopedJob& job : scope->jobs_) job.scope = scope;
    if (!scope->ties_) continue;
    scope->ties_->scope = scope;
    scope->ties_->parent = nullptr;  // It may now outlive that task.
  }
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
    destroyed_ = outer;
  } else if (outer != nullptr) {
    *outer = true;
  }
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

Scope ScopeOpening::result() {
  Scope scope{Clock{clock()}};
  scope.ties().parent = &frame();
  scope.ties().parent_job = frame().job;
  return scope;
}

}  // namespace detail
}  // namespace tickweave
