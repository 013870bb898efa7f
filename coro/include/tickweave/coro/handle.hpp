#pragma once

#include <tickweave/coro/signal.hpp>
#include <tl/expected.hpp>

namespace tickweave {

/// Why a task gave no result. The exception of a failed one goes to its owner, not to those who watch it.
enum class Ended : std::uint8_t { cancelled, failed };

template <class T = void>
using Outcome = tl::expected<detail::OrUnit<T>, Ended>;

/// Watches a task that someone else owns. `co_await handle` gives a copy of its Outcome, at once if it has ended.
/// Handles can be copied, and dropping one does nothing to the task.
template <class T = void>
class Handle {
public:
  static constexpr bool pass_by_value = true;

  explicit Handle(const Signal<Outcome<T>>& ended) : ended_(ended) {}

  [[nodiscard]] bool done() const { return ended_.fired(); }
  [[nodiscard]] const std::optional<Outcome<T>>& outcome() const { return ended_.value(); }
  [[nodiscard]] auto make() const { return ended_.make(); }

private:
  Signal<Outcome<T>> ended_;
};

/// A task to spawn or await, and a handle on it.
template <class T>
struct Watched {
  Task<> task;
  Handle<T> handle;
};

namespace detail {

/// Reports a cancellation when it is destroyed with its frame, even if that never started.
template <class T>
class Reporter {
public:
  explicit Reporter(const Signal<Outcome<T>>& ended) : ended_(ended) {}
  Reporter(Reporter&& other) noexcept : ended_(other.ended_), armed_(std::exchange(other.armed_, false)) {}
  ~Reporter() {
    if (armed_) report(tl::unexpected{Ended::cancelled});
  }

  void report(Outcome<T> outcome) const { ended_.fire(std::move(outcome)); }

private:
  Signal<Outcome<T>> ended_;
  bool armed_ = true;
};

template <class A>
Task<> watched(A awaitable, Reporter<ResultOf<A>> reporter) {
  try {
    if constexpr (std::is_void_v<ResultOf<A>>) {
      co_await std::move(awaitable);
      reporter.report(Unit{});
    } else {
      reporter.report(co_await std::move(awaitable));
    }
  } catch (...) {
    reporter.report(tl::unexpected{Ended::failed});
    throw;
  }
}

}  // namespace detail

/// Pairs a task or wait with a handle, through which others can await it. Scope::start() does this and spawns it.
template <Awaitable A>
[[nodiscard]] Watched<ResultOf<A>> watch(A awaitable) {
  using T = ResultOf<A>;
  const Signal<Outcome<T>> ended{"another task"};
  return {detail::watched(std::move(awaitable), detail::Reporter<T>{ended}), Handle<T>{ended}};
}

}  // namespace tickweave
