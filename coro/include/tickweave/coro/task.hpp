#pragma once

#include <tickweave/coro/detail/promise.hpp>

namespace tickweave {

namespace detail {
[[noreturn]] void refuse_spent_task();
}

/// A coroutine that has not started yet. Awaiting or spawning it starts it and leaves this object spent; doing either
/// again throws Misuse. Its parameters are copied into its frame. What a reference among them refers to must outlive
/// it, so the kinds that temporaries ordinarily bind to are compile errors.
template <class T = void>
class [[nodiscard("a task does nothing until it is awaited or spawned")]] Task {
  static_assert(!std::is_reference_v<T>, "A task cannot return a reference. Return a pointer or a value.");

public:
  Task() = default;
  explicit Task(detail::Frame& frame) : frame_(&frame) {}
  Task(Task&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  Task& operator=(Task other) noexcept {
    std::swap(frame_, other.frame_);
    return *this;
  }
  ~Task() {
    if (frame_ != nullptr) frame_->destroy();
  }

  [[nodiscard]] bool spent() const { return frame_ == nullptr; }

  detail::TaskWait<T> make() && { return detail::TaskWait<T>{std::move(*this).release()}; }

  /// Hands the frame to the scheduler.
  [[nodiscard]] detail::Frame& release() && {
    if (frame_ == nullptr) [[unlikely]]
      detail::refuse_spent_task();
    return *std::exchange(frame_, nullptr);
  }

private:
  detail::Frame* frame_ = nullptr;
};

namespace detail {

template <class... Params>
inline constexpr bool lives_in_movable = (may_hold_job<Params> || ...);

template <class T, class... Params>
using PromiseFor = Promise<T, std::conditional_t<lives_in_movable<Params...>, BorrowingPromise, PromiseBase>>;

template <class T, class... Params>
class TaskPromise : public PromiseFor<T, Params...> {
public:
  TaskPromise(std::source_location origin = std::source_location::current()) : PromiseFor<T, Params...>(origin) {}

  TaskPromise(Params&... params, std::source_location origin = std::source_location::current())
    requires lives_in_movable<Params...>
      : PromiseFor<T, Params...>(origin) {
    (this->template borrow<Params>(params), ...);
  }

  // The checks are here because a closure is still incomplete where coroutine_traits is instantiated.
  Task<T> get_return_object() {
    static_assert(!borrows_captures<Params...>,
                  "The captures of a coroutine lambda die before the task does. Pass them as parameters instead.");
    static_assert(!(std::is_rvalue_reference_v<Params> || ...),
                  "An rvalue reference parameter dangles once the task is suspended. Take it by value instead.");
    static_assert(!(binds_temporaries<Params> || ...),
                  "A temporary would bind to this const reference, and be gone before the task reads it. Take it by "
                  "value. To watch something that outlives the task, take a pointer or a plain reference.");
    static_assert(!(views_temporaries<Params> || ...),
                  "A view can be of a temporary, which is gone before the task reads it. Take a std::string or a "
                  "std::vector by value.");
    return Task<T>{*this};
  }
};

}  // namespace detail

/// A task that awaits `awaitable`, for where only a Task will do.
template <Awaitable A>
Task<ResultOf<A>> as_task(A awaitable);

}  // namespace tickweave

template <class T, class... Params>
struct std::coroutine_traits<tickweave::Task<T>, Params...> {
  using promise_type = tickweave::detail::TaskPromise<T, Params...>;
};

template <tickweave::Awaitable A>
tickweave::Task<tickweave::ResultOf<A>> tickweave::as_task(A awaitable) {
  co_return co_await std::move(awaitable);
}
