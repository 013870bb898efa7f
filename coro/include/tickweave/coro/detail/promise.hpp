#pragma once

#include <coroutine>
#include <optional>
#include <tickweave/coro/awaitable.hpp>
#include <tickweave/coro/detail/runtime.hpp>

namespace tickweave::detail {

template <class T>
class TaskWait final : public TaskLink {
public:
  using TaskLink::TaskLink;
  T result() { return std::move(*value); }

  std::optional<T> value;
};

template <>
class TaskWait<void> final : public TaskLink {
public:
  using TaskLink::TaskLink;
  void result() {}
};

/// Calls start() on a wait, and says whether it is complete.
template <class W>
bool start_wait(W& wait) {
  if constexpr (std::is_void_v<decltype(wait.start())>) {
    wait.start();
    return false;
  } else {
    return wait.start();
  }
}

/// What `co_await` works on. It owns the wait, which therefore lives in the frame and dies with it.
template <class W>
class Awaiter {
public:
  template <class A>
  Awaiter(Frame& frame, A& awaitable) : wait_(std::move(awaitable).make()) {
    frame.adopt(wait_);
  }

  Awaiter(const Awaiter&) = delete;
  Awaiter& operator=(const Awaiter&) = delete;

  [[nodiscard]] bool await_ready() const noexcept { return false; }

  /// Gives true to suspend the task, and false to let it go on. A wait that always suspends gives nothing.
  auto await_suspend(std::coroutine_handle<> /*handle*/, std::source_location site = std::source_location::current()) {
    Frame& frame = Frame::of(wait_);
    if constexpr (W::runs_tasks) {
      // The frame counts as waiting while its children run, so that one which cancels the tree finds all of it.
      frame.suspend_on(wait_, site);
      if (!children_finish_at_once(frame)) return true;
      frame.end_wait();
      return false;
    } else if constexpr (std::is_void_v<decltype(wait_.start())>) {
      wait_.start();
      frame.suspend_on(wait_, site);
    } else {
      frame.site = site;
      if (completes_at_once(frame.runtime())) return false;
      frame.suspend_on(wait_, site);
      return true;
    }
  }

  WaitResult<W> await_resume() {
    Runtime::rethrow_if_failed(wait_);
    return wait_.result();
  }

private:
  bool children_finish_at_once(Frame& frame) {
    if constexpr (std::is_base_of_v<TaskLink, W>) {
      return wait_.run_under(frame);
    } else {
      return completes_at_once(frame.runtime());
    }
  }

  bool completes_at_once(const Runtime& runtime) {
    // A task that was cancelled while it ran stops here without starting the wait, so that it consumes nothing.
    if (runtime.active.troubled) return false;
    if (!wait_.start()) return false;
    // Starting can run the user's code, such as a predicate or a branch, and that can cancel this very task.
    return !runtime.active.troubled;
  }

  W wait_;
};

[[noreturn]] void refuse_miscompiled(std::source_location coroutine);

class PromiseBase : public Frame {
public:
  using Frame::Frame;

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
  /// GCC 12 lays a frame out wrongly if the coroutine has no locals and awaits in a condition. The handle then points
  /// short of the promise, at the frame's function pointers.
  struct Start : std::suspend_always {
    template <class P>
    void await_suspend(std::coroutine_handle<P> handle,
                       std::source_location where = std::source_location::current()) const noexcept {
      if (handle.promise().waiting()) [[unlikely]]
        refuse_miscompiled(where);
    }
  };
#else
  using Start = std::suspend_always;
#endif

  [[nodiscard]] static Start initial_suspend() noexcept { return {}; }

  std::suspend_never final_suspend() noexcept {
    runtime().finish(*this);
    return {};
  }

  void unhandled_exception() noexcept { runtime().fail(*this); }

  template <class A>
  auto await_transform(A&& awaited) {
    using Plain = std::remove_cvref_t<A>;
    static_assert(Awaitable<Plain>,
                  "A tw::Task can await only tasks and tickweave's waits. Await Asio through loop.use_task(), and "
                  "anything else by deriving from tw::Wait.");
    if constexpr (!Awaitable<Plain>) {
      return std::suspend_never{};
    } else if constexpr (std::is_lvalue_reference_v<A> && std::is_copy_constructible_v<Plain>) {
      Plain copy = awaited;
      return Awaiter<WaitOf<Plain>>{*this, copy};
    } else {
      return Awaiter<WaitOf<Plain>>{*this, awaited};
    }
  }
};

/// A result goes straight into the awaiter, so that the frame need not outlive its coroutine.
template <class T>
class Promise : public PromiseBase {
public:
  using PromiseBase::PromiseBase;

  void return_value(T value) {
    if (awaiter != nullptr) static_cast<TaskWait<T>*>(awaiter)->value.emplace(std::move(value));
  }
};

template <>
class Promise<void> : public PromiseBase {
public:
  using PromiseBase::PromiseBase;
  void return_void() {}
};

}  // namespace tickweave::detail
