#pragma once

// Each kind of step is an ordinary task: it reaches its record, and waits only if that is not done.

#include <tickweave/gameplay/script/detail/event_steps.hpp>
#include <tickweave/gameplay/script/detail/group_steps.hpp>
#include <tickweave/gameplay/script/detail/review.hpp>

namespace tickweave::detail {

Task<> delay_step(Spec spec, Duration time);
Task<> until_step(Spec spec, std::function<bool()> holds);
Task<> fail_step(Spec spec);
bool reached_step(const StepSpec& spec, const StepName& other);

/// Awaits `task`, and finishes the step with its result.
template <class T>
Task<T> finish_with(LiveStep& step, Task<T> task) {
  if constexpr (std::is_void_v<T>) {
    co_await task;
    step.finish();
  } else {
    co_return step.finish(co_await task);
  }
}

/// A scene that was under way in a save starts in the tick after the load.
Task<> before_scene(const LiveStep& step);

template <class T, class Start>
Task<T> play_step(Spec spec, Start start) {
  LiveStep step{*spec, StepKind::play, stand_in_for<T>()};
  if (step.done()) co_return step.result<T>();
  co_await before_scene(step);
  try {
    co_return co_await finish_with(step, as_task(start()));
  } catch (...) {
    step.fail();
  }
}

/// `ask` is given the texts of the options that are on offer, and gives the index of one.
Task<std::string> choice_step(Spec spec, std::function<Task<int>(const std::vector<std::string>&)> ask);

/// Those of a choice whose conditions hold.
[[nodiscard]] std::vector<const ChoiceOption*> on_offer(const StepSpec& choice);

template <class T>
Task<> without_result(Task<T> task) {
  co_await task;
}

template <class T>
Task<T> sub_step(Spec spec, Quest<T> quest) {
  LiveStep step{*spec, StepKind::sub};
  StepScope scope = step.inner_scope();
  if (!step.done() || spec->reopens) co_return co_await finish_with(step, std::move(quest).in(scope));
  co_await review_sub_quest(step, scope, without_result(std::move(quest).in(scope)));
  co_return step.result<T>();
}

/// Throws Misuse if a repeat makes pass after pass without ever waiting.
class SpinGuard {
public:
  void count_pass(const LiveStep& repeat);

private:
  std::pair<std::int64_t, EntryId> moment_;
  int passes_ = 0;
};

/// The scope of a repeat's current pass.
[[nodiscard]] StepScope scope_of_pass(LiveStep& repeat);

/// A review goes no further than the pass that was saved.
void check_pass_may_end(const StepScope& pass);

template <class State, class Body>
Task<State> repeat_step(Spec spec, State first, Body body) {
  LiveStep step{*spec, StepKind::repeat, stand_in_for<State>()};
  auto& progress = step.progress<RepeatProgress>();
  if (progress.state.empty()) progress.state = SavedValue::of(first, step.names());
  for (SpinGuard guard; !step.done();) {
    guard.count_pass(step);
    const StepScope scope = scope_of_pass(step);
    Task<Pass<State>> next = body(step.read<State>(progress.state)).in(scope);
    const Pass<State> pass = co_await next;
    check_pass_may_end(scope);
    progress.state = SavedValue::of(pass.state, step.names());
    progress.pass.reset();
    step.advance(progress.passes);
    if (!pass.more) step.finish();
  }
  co_return step.read<State>(progress.state);
}

}  // namespace tickweave::detail
