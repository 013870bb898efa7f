#pragma once

#include <coroutine>
#include <cstdint>
#include <source_location>
#include <tickweave/coro/detail/clock_state.hpp>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/wait.hpp>

// Live tasks form trees. A Job owns a root Frame, a suspended Frame holds one Wait, a TaskLink is a Wait that owns a
// child Frame, and a Group is a Wait that holds other Waits.

namespace tickweave::detail {

using JobId = std::uint32_t;

/// The part of a promise that the scheduler works with. A frame frees itself when its coroutine ends.
class Frame : public Link, public Parent {
public:
  explicit Frame(std::source_location origin) : Link(Role::frame), site(origin) {}

  // NOLINTNEXTLINE(misc-new-delete-overloads): the sized delete is its match
  static void* operator new(std::size_t bytes) { return Pool::take(bytes); }
  static void operator delete(void* memory, std::size_t bytes) noexcept { Pool::give(memory, bytes); }

  void resume() { std::coroutine_handle<Frame>::from_promise(*this).resume(); }
  void destroy() {
    WaitQueue::remove(*this);
    std::coroutine_handle<Frame>::from_promise(*this).destroy();
  }
  [[nodiscard]] Runtime& runtime() const { return *clock->runtime; }

  void adopt(Wait& awaited) { awaited.parent_ = this; }

  /// The frame that adopted `awaited`.
  [[nodiscard]] static Frame& of(const Wait& awaited) { return *static_cast<Frame*>(awaited.parent_); }

  void suspend_on(Wait& awaited, std::source_location where) {
    wait = &awaited;
    site = where;
    since = clock->stamp;
  }

  Wait* wait = nullptr;  // Null before it starts, while it runs, and while it is queued itself.
  std::source_location site;
  ClockState* clock = nullptr;  // A root holds a reference on it.
  JobId job = 0;
  std::uint32_t since = 0;
  TaskLink* awaiter = nullptr;  // Null in a root.
};

/// A wait for a child task.
class TaskLink : public Wait {
public:
  static constexpr bool runs_tasks = true;

  explicit TaskLink(Frame& frame) : Wait(Role::task), child(&frame) {}
  ~TaskLink() override {
    if (child != nullptr) unwind();
  }

  [[nodiscard]] std::string describe() const override;

  /// Asks the runtime to run the child next.
  void start();

  /// Runs the child at once where the stack allows. True if it has finished and `parent` may go on.
  bool run_under(Frame& parent);

  Frame* child;  // Null once it has ended.

private:
  void attach(const Frame& parent) {
    child->awaiter = this;
    child->clock = parent.clock;
    child->job = parent.job;
  }

  /// Destroys every frame below, innermost first, without recursion.
  void unwind() noexcept;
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
    wait.grouped_ = true;
  }

  /// Marks a branch as done. If it failed, so does the group, and this returns false.
  bool succeeded(Wait& done) {
    done.done_ = true;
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
