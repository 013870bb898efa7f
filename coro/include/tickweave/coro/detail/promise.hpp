#pragma once

#include <coroutine>
#include <optional>
#include <tickweave/coro/awaitable.hpp>
#include <tickweave/coro/detail/lifetime_checks.hpp>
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

protected:
  [[nodiscard]] W& wait() { return wait_; }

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

[[noreturn]] void end_for_throwing_destructor(std::source_location task);

class PromiseBase : public Frame {
public:
  using Frame::Frame;

  [[nodiscard]] static std::suspend_always initial_suspend() noexcept { return {}; }

  std::suspend_never final_suspend() noexcept {
    runtime().finish(*this);
    return {};
  }

  void unhandled_exception() noexcept {
    // GCC also comes here if a destructor throws while the task is being cancelled.
    if (dying()) end_for_throwing_destructor(site);
    runtime().fail(*this);
  }

  template <class A>
  auto await_transform(A&& awaited) {
    using Plain = std::remove_cvref_t<A>;
    static_assert(Awaitable<Plain>,
                  "A tw::Task can await only tasks and tickweave's waits. Await Asio through loop.use_task(), and "
                  "anything else by deriving from tw::Wait. To await the steps of a tw::Self, return a tw::Behaviour.");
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

/// Whether a parameter of this type may be an entity that holds its task's Job, and can be moved.
template <class Param>
inline constexpr bool may_hold_job = false;

template <class Entity>
  requires(!is_closure<std::remove_const_t<Entity>>() && requires { sizeof(Entity); })
inline constexpr bool may_hold_job<Entity&> =
    std::is_move_constructible_v<std::remove_const_t<Entity>> && !std::is_copy_constructible_v<Entity>;

/// Remembers the first and last such entities of its task, so that a Job which is moved out of one can tell.
class BorrowingPromise : public PromiseBase {
public:
  using PromiseBase::PromiseBase;

  [[nodiscard]] bool left_behind(const Job& from, const Job& to) const {
    return (first_.holds(from) && !first_.holds(to)) || (last_.holds(from) && !last_.holds(to));
  }

protected:
  template <class Param>
  void borrow([[maybe_unused]] const std::remove_reference_t<Param>& entity) {
    if constexpr (may_hold_job<Param>) {
      Extent& extent = borrowing() ? last_ : first_;
      extent = Extent{reinterpret_cast<std::uintptr_t>(std::addressof(entity)), sizeof entity};
      mark_borrowing();
    }
  }

private:
  struct Extent {
    std::uintptr_t begin = 0;
    std::size_t size = 0;
    [[nodiscard]] bool holds(const Job& job) const { return reinterpret_cast<std::uintptr_t>(&job) - begin < size; }
  };

  Extent first_;
  Extent last_;
};

/// A result goes straight into the awaiter, so that the frame need not outlive its coroutine.
template <class T, class Base = PromiseBase>
class Promise : public Base {
public:
  using Base::Base;

  void return_value(T value) {
    if (this->awaiter != nullptr) static_cast<TaskWait<T>*>(this->awaiter)->value.emplace(std::move(value));
  }
};

template <class Base>
class Promise<void, Base> : public Base {
public:
  using Base::Base;
  void return_void() {}
};

}  // namespace tickweave::detail
