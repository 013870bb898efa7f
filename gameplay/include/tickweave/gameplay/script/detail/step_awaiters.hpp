#pragma once

// What `co_await` works on in a behaviour: a step that waits, or a child that has steps of its own.

#include <tickweave/gameplay/script/detail/behaviour_waits.hpp>

namespace tickweave::detail {

template <class A>
concept BehaviourAwaitable = requires(A step, Frame& frame, Mind& mind) { std::move(step).awaiter(frame, mind); };

template <class Step>
class JournaledAwaiter : public Awaiter<Journaled<Step>> {
public:
  using Awaiter<Journaled<Step>>::Awaiter;

  WaitResult<Step> await_resume() {
    return this->wait().mind().guarded([this] { return Awaiter<Journaled<Step>>::await_resume(); });
  }
};

/// The arguments from which a step is built when it is awaited.
template <class Step, class... Args>
class [[nodiscard("a step does nothing until it is awaited")]] PendingStep {
public:
  using Result = WaitResult<Step>;
  static constexpr bool writes_local = Step::writes_local;

  explicit PendingStep(Mind* mind, Args... args) : wait_(mind, std::move(args)...) {}

  [[nodiscard]] JournaledAwaiter<Step> awaiter(Frame& frame, Mind& /*mind*/) && { return {frame, wait_}; }
  void pass_over() && { std::move(wait_).make().pass_over(); }

private:
  Pending<Journaled<Step>, Mind*, Args...> wait_;
};

template <class Step, class... Args>
PendingStep<Step, Args...> make_step(Mind* mind, Args... args) {
  return PendingStep<Step, Args...>{mind, std::move(args)...};
}

/// Runs a task whose steps write to the current journal, and replaces all that they wrote with its result.
/// A load that finds that result does not run the task at all.
template <Deed What, class T>
class ChildAwaiter : public Awaiter<TaskWait<T>> {
public:
  ChildAwaiter(Frame& frame, Task<T> task, Mind& mind)
      : Awaiter<TaskWait<T>>(frame, task), mind_(&mind), journal_(mind.journal), mark_(journal_->mark()) {}

  bool await_ready() {
    if (mind_->mode != Mind::Mode::rerun) [[likely]] {
      mind_->guarded([this] { mind_->write_mark<What, T, Progress::under_way>(); });
      return false;
    }
    if (mind_->has_saved(label<What, T>)) return true;
    mind_->recall_mark<What, T, Progress::under_way>();
    return false;
  }

  T await_resume() {
    mind_->journal = journal_;
    return mind_->guarded([this]() -> T {
      Runtime::rethrow_if_failed(this->wait());
      if (mind_->mode == Mind::Mode::rerun) [[unlikely]]
        return recalled();
      journal_->cut_back(mark_);
      if constexpr (std::is_void_v<T>) {
        mind_->write_mark<What>();
      } else {
        T value = this->wait().result();
        mind_->write<What>(value);
        return value;
      }
    });
  }

private:
  T recalled() {
    if (journal_->mark().entries != mark_.entries) mind_->misfit("a part of it now ends before the step under way");
    return mind_->recall<What, T>();
  }

  Mind* mind_;
  Journal* journal_;
  Journal::Mark mark_;
};

}  // namespace tickweave::detail
