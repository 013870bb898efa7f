#pragma once

#include <coroutine>
#include <cstdint>
#include <source_location>
#include <tickweave/coro/detail/clock_state.hpp>
#include <tickweave/coro/detail/job_table.hpp>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/wait.hpp>

// Live tasks form trees. A Job owns a root Frame, a suspended Frame holds one Wait, a TaskLink is a Wait that owns a
// child Frame, and a Group is a Wait that holds other Waits.

namespace tickweave::detail {

/// The part of a promise that the scheduler works with. A frame frees itself when its coroutine ends.
class Frame : public Link, public Parent {
public:
  explicit Frame(std::source_location origin) : Link(Role::frame), site(origin) {}

  // Always inline, since they differ between compilers whose code may be linked together.
  // NOLINTNEXTLINE(misc-new-delete-overloads): the sized delete is its match
  [[gnu::always_inline]] static void* operator new(std::size_t bytes) { return Pool::take(padded(bytes)); }
  [[gnu::always_inline]] static void operator delete(void* memory, std::size_t bytes) noexcept {
    Pool::give(memory, padded(bytes));
  }

  void resume() { std::coroutine_handle<Frame>::from_promise(*this).resume(); }
  void destroy() noexcept {
    dying_ = 1;
    if (index_ != behind_wait) WaitQueue::remove(*this);
    std::coroutine_handle<Frame>::from_promise(*this).destroy();
  }
  [[nodiscard]] Runtime& runtime() const { return *clock->runtime; }

  /// Says of a root, before it is launched, that its owner is a ScopedJob.
  void mark_scoped() { scoped_ = 1; }

  void mark_borrowing() { borrowing_ = 1; }
  [[nodiscard]] bool borrowing() const { return borrowing_; }
  [[nodiscard]] bool dying() const { return dying_; }

  void adopt(Wait& awaited) { awaited.parent_ = this; }

  /// The frame that adopted `awaited`.
  [[nodiscard]] static Frame& of(const Wait& awaited) { return *static_cast<Frame*>(awaited.parent_); }

  /// Notes where and when a wait begins.
  void note(std::source_location where) {
    site = where;
    since = *clock->stamp;
  }

  void suspend_on(Wait& awaited, std::source_location where) {
    place_ = &awaited;
    index_ = behind_wait;
    note(where);
  }

  void end_wait() { place_ = nullptr; }

  /// False before it starts and while it runs.
  [[nodiscard]] bool waiting() const { return place_ != nullptr; }

  /// Null unless it is waiting, and also if it is in a queue itself.
  [[nodiscard]] Wait* wait() const { return index_ == behind_wait ? static_cast<Wait*>(place_) : nullptr; }

  std::source_location site;
  ClockState* clock = nullptr;  // A root holds a reference on it.
  JobId job = 0;
  std::uint32_t since = 0;
  TaskLink* awaiter = nullptr;  // Null in a root.

private:
  static constexpr std::uint32_t behind_wait = ~std::uint32_t{};

  // The pool aligns a block as far as its size does. GCC pads a frame to its alignment, and Clang does not.
  [[gnu::always_inline]] static constexpr std::size_t padded(std::size_t bytes) {
#if defined(__GNUC__) && !defined(__clang__)
    return bytes;
#else
    return (bytes + alignof(std::max_align_t) - 1) & ~(alignof(std::max_align_t) - 1);
#endif
  }
};

/// A wait for a child task.
class TaskLink : public Wait {
public:
  static constexpr bool runs_tasks = true;

  explicit TaskLink(Frame& frame) : Wait(Role::task), child(&frame) {}
  ~TaskLink() override {
    if (child != nullptr) destroy_child();
  }

  [[nodiscard]] std::string describe() const override;

  /// As run_under(), for a branch of a group.
  bool start() { return run_under(frame()); }

  /// Runs the child at once where the stack allows, and otherwise asks the runtime to run it next.
  /// True if it has finished and `parent` may go on.
  bool run_under(Frame& parent);

  Frame* child;  // Null once it has ended.

private:
  friend Runtime;

  static bool holds_frames(const Wait* wait) { return wait != nullptr && wait->role_ != Role::leaf; }

  void destroy_child() noexcept;

  /// Destroys every frame below, innermost first, without recursion.
  void unwind() noexcept;

  // Its two moves. Each gives the wait to go down to, or null to go back up.
  enum class Way : std::uint8_t { down, up };
  static Wait* next_branch(Group& group, Way way) noexcept;
  Wait* enter_or_destroy_child(Way way) noexcept;
};

/// A wait for some or all of several others.
class Group : public Wait, public Parent {
public:
  /// Null once that branch has been destroyed.
  [[nodiscard]] virtual Wait* branch(std::size_t index) = 0;
  [[nodiscard]] virtual std::size_t branch_count() const = 0;

protected:
  Group() : Wait(Role::group) {}

  /// Starts the branches from next_ on, until one needs the runtime to run a task. True if the group is complete.
  virtual bool start_rest() = 0;

  /// True if that completes the group.
  virtual bool on_branch_done(Wait& done) = 0;

  void adopt(Wait& wait) {
    wait.parent_ = this;
    wait.grouped_ = 1;
  }

  /// Marks a branch as done. If it failed, so does the group, and this returns false.
  bool succeeded(Wait& done) {
    done.done_ = 1;
    failed_ = done.failed_;
    return !failed_;
  }

  std::uint32_t next_ = 0;

private:
  friend Runtime;
  friend TaskLink;

  Group* outer_ = nullptr;  // The next group up that is still starting its branches.
};

}  // namespace tickweave::detail

namespace tickweave {

inline detail::Group& Wait::group() const { return *static_cast<detail::Group*>(parent_); }

inline detail::Frame& Wait::frame() const {
  const Wait* top = this;
  while (top->grouped_) top = &top->group();
  return *static_cast<detail::Frame*>(top->parent_);
}

inline detail::ClockState& Wait::clock() const { return *frame().clock; }

}  // namespace tickweave
