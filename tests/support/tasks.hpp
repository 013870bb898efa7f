#pragma once

#include <tickweave/core/finally.hpp>
#include <tickweave/coro.hpp>

#include "support/catch.hpp"

/// Adds its name to a trace when it is destroyed.
class Sentinel {
public:
  Sentinel(Trace& trace, std::string name) : trace_(trace), name_(std::move(name)) {}
  Sentinel(const Sentinel&) = delete;
  Sentinel& operator=(const Sentinel&) = delete;
  ~Sentinel() { trace_.push_back('~' + name_); }

private:
  Trace& trace_;
  std::string name_;
};

/// Awaits, then adds `name` to the trace.
template <tw::Awaitable A>
tw::Task<> note(A awaitable, Trace& trace, std::string name) {
  co_await std::move(awaitable);
  trace.push_back(name);
}

/// Awaits while it holds a Sentinel.
template <tw::Awaitable A>
tw::Task<> guarded(A awaitable, Trace& trace, std::string name) {
  const Sentinel sentinel{trace, name};
  co_await std::move(awaitable);
}

/// Awaits, and keeps the result.
template <tw::Awaitable A, class T>
tw::Task<> keep(A awaitable, T& result) {
  result = co_await std::move(awaitable);
}

/// Awaits, then calls `action`.
template <tw::Awaitable A>
tw::Task<> then(A awaitable, std::function<void()> action) {
  co_await std::move(awaitable);
  action();
}

/// Awaits again and again, and counts.
template <tw::Awaitable A>
tw::Task<> count(A awaitable, int& times) {
  for (;;) {
    co_await awaitable;
    ++times;
  }
}

inline tw::Task<int> value_after(tw::Duration time, int value) {
  co_await tw::delay(time);
  co_return value;
}

inline tw::Task<int> value_now(int value) { co_return value; }

inline tw::Task<> throw_after(tw::Duration time) {
  co_await tw::delay(time);
  throw std::runtime_error{"boom"};
}

/// A scheduler whose failures go to a trace instead of stderr, and a scope on it.
struct Rig {
  Rig() {
    scheduler.on_failure([this](const tw::TaskFailure& failure) { failures.push_back(failure.text()); });
  }

  void run(int ticks, tw::Duration step = 10ms) {
    for (int tick = 0; tick < ticks; ++tick) scheduler.tick(step);
  }

  Trace trace;
  Trace failures;
  tw::Scheduler scheduler;
  tw::Scope scope{scheduler};
};
