#pragma once

namespace tickweave {

namespace detail {
class Frame;
class Runtime;
}  // namespace detail

/// Owns a spawned task. Dropping it, or assigning to it, cancels that task.
///
/// If a Job is a member of the object that its task takes by reference, as with a member coroutine, moving that object
/// cancels the task, and Misuse comes out of the tick.
class [[nodiscard("dropping a Job cancels its task; use a Scope to fire and forget")]] Job {
public:
  Job() = default;
  Job(Job&& other) noexcept;
  Job& operator=(Job&& other) noexcept;
  ~Job() { cancel(); }

  /// Unlike std::swap, it is not taken for a move of the object that holds them.
  void swap(Job& other) noexcept;

  /// True once the task has finished, failed or been cancelled, and for an empty Job.
  [[nodiscard]] bool done() const { return root_ == nullptr; }

  /// Destroys the task's frames at once, innermost first. If one of them is running, that happens at its next co_await.
  void cancel() noexcept {
    if (root_ != nullptr) cancel_root();
  }

private:
  friend detail::Runtime;

  void take(Job& other) noexcept;
  void check_moved_from(const Job& source) noexcept;
  void cancel_root() noexcept;

  detail::Frame* root_ = nullptr;
};

}  // namespace tickweave
