#include <algorithm>
#include <tickweave/coro/scope.hpp>

namespace tickweave {

Scope& Scope::operator=(Scope&& other) noexcept {
  Scope incoming{std::move(other)};
  std::swap(clock_, incoming.clock_);
  std::swap(jobs_, incoming.jobs_);
  return *this;
}

Scope::~Scope() {
  clear();
  if (destroyed_ != nullptr) *destroyed_ = true;
}

void Scope::clear() noexcept {
  // A task's destructors may spawn into this scope, clear it or destroy it.
  bool destroyed = false;
  bool* const outer = std::exchange(destroyed_, &destroyed);
  while (!destroyed && !jobs_.empty()) {
    const Job last = std::move(jobs_.back());
    jobs_.pop_back();
  }
  if (!destroyed) {
    destroyed_ = outer;
  } else if (outer != nullptr) {
    *outer = true;
  }
}

std::size_t Scope::size() const {
  return jobs_.size() - static_cast<std::size_t>(std::ranges::count_if(jobs_, &Job::done));
}

void Scope::make_room() {
  std::erase_if(jobs_, [](const Job& job) { return job.done(); });
  // Otherwise a nearly full scope would be swept at every spawn.
  if (jobs_.size() >= jobs_.capacity() / 2) jobs_.reserve(std::max<std::size_t>(4, jobs_.capacity() * 2));
}

}  // namespace tickweave
