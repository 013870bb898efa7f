#pragma once

// The steps of a behaviour that hold others, or an ordinary task. Each runs as a child.

#include <tickweave/core/finally.hpp>
#include <tickweave/coro/combinators.hpp>
#include <tickweave/gameplay/script/behaviour.hpp>

namespace tickweave::detail {

/// Gives each branch of a group its journal, for as long as the group runs.
template <std::size_t Count>
class Fork {
public:
  explicit Fork(Mind& mind) : mind_(&mind), stem_(mind.journal) { stem_->branches = branches; }
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;
  ~Fork() {
    stem_->branches = {};
    mind_->journal = stem_;
  }

  std::array<Journal, Count> branches;

private:
  Mind* mind_;
  Journal* stem_;
};

template <class Step>
Behaviour<typename Step::Result> alone(OwnSelf /*self*/, Step step) {
  co_return co_await std::move(step);
}

// A branch that has ended keeps its result in its journal, until the whole group ends.
template <class Step>
Behaviour<typename Step::Result> branch(OwnSelf self, Journal* journal, Step step) {
  Mind& mind = self.mind();
  mind.journal = journal;
  if (mind.mode == Mind::Mode::rerun) {
    mind.recall_mark<Deed::branch, void, Progress::under_way>();
  } else {
    mind.write_mark<Deed::branch, void, Progress::under_way>();
  }
  co_return co_await std::move(step);
}

template <class Step>
void pass_over(Step& step) {
  if constexpr (Step::writes_local) std::move(step).pass_over();
}

/// A race or an `all`.
template <Deed What, class... Steps>
class [[nodiscard("a step does nothing until it is awaited")]] GroupStep {
public:
  using Result = std::conditional_t<What == Deed::race, std::variant<OrUnit<typename Steps::Result>...>,
                                    std::tuple<OrUnit<typename Steps::Result>...>>;
  static constexpr bool writes_local = (Steps::writes_local || ...);

  static_assert(What != Deed::race || !writes_local,
                "A load cannot tell how far a local got before it lost a race. Move the local and its tween or "
                "animation into a behaviour of their own, and race that.");

  explicit GroupStep(Steps... steps) : steps_(std::move(steps)...) {}

  [[nodiscard]] ChildAwaiter<What, Result> awaiter(Frame& frame, Mind& mind) && {
    if (writes_local && mind.mode == Mind::Mode::rerun && mind.has_saved(label<What, Result>))
      std::move(*this).pass_over();
    return {frame, run(&mind, std::move(steps_)), mind};
  }

  void pass_over() && {
    std::apply([](Steps&... steps) { (detail::pass_over(steps), ...); }, steps_);
  }

private:
  template <std::size_t... I>
  static auto group_of(Mind& mind, std::span<Journal> journals, std::tuple<Steps...>& steps,
                       std::index_sequence<I...> /*branches*/) {
    if constexpr (What == Deed::race) {
      return tickweave::race(branch(OwnSelf{mind}, &journals[I], std::move(std::get<I>(steps))).task(mind)...);
    } else {
      return tickweave::all(branch(OwnSelf{mind}, &journals[I], std::move(std::get<I>(steps))).task(mind)...);
    }
  }

  static Task<Result> run(Mind* mind, std::tuple<Steps...> steps) {
    Fork<sizeof...(Steps)> fork{*mind};
    auto group = group_of(*mind, fork.branches, steps, std::index_sequence_for<Steps...>{});
    co_return co_await std::move(group);
  }

  std::tuple<Steps...> steps_;
};

/// A step that lives by another of the game's clocks.
template <class Step>
class [[nodiscard("a step does nothing until it is awaited")]] OnStep {
public:
  using Result = typename Step::Result;
  static constexpr bool writes_local = Step::writes_local;

  OnStep(Lane& lane, Step step) : lane_(&lane), step_(std::move(step)) {}

  [[nodiscard]] ChildAwaiter<Deed::on, Result> awaiter(Frame& frame, Mind& mind) && {
    if (writes_local && mind.mode == Mind::Mode::rerun && mind.has_saved(label<Deed::on, Result>))
      std::move(*this).pass_over();
    return {frame, on(lane_->behaviours_clock, alone(OwnSelf{mind}, std::move(step_)).task(mind)), mind};
  }

  void pass_over() && { detail::pass_over(step_); }

private:
  Lane* lane_;
  Step step_;
};

/// Stands for an ordinary task in a journal. It waits only after a load, when the task starts again in the next tick.
class SceneStep : public Wait, public StepBasics<Deed::play> {
public:
  static bool begin(Mind& /*mind*/) { return true; }
  void join() { clock().join(&ClockState::next_tick, *this); }
  void result() {}
  [[nodiscard]] std::string describe() const override { return "its scene to start again"; }
};

/// For as long as it lives, a save of the current journal says that a scene is under way.
class Playing {
public:
  /// `before` is where the journal stood before its SceneStep.
  Playing(Mind& mind, Journal::Mark before);
  Playing(const Playing&) = delete;
  Playing& operator=(const Playing&) = delete;
  ~Playing();

private:
  Mind* mind_;
  Journal* journal_;
  std::int64_t began_in_;
};

template <class Start>
class [[nodiscard("a step does nothing until it is awaited")]] PlayStep {
public:
  using Result = ResultOf<std::invoke_result_t<Start&>>;
  static constexpr bool writes_local = false;

  explicit PlayStep(Start start) : start_(std::move(start)) {}

  [[nodiscard]] ChildAwaiter<Deed::play, Result> awaiter(Frame& frame, Mind& mind) && {
    return {frame, run(&mind, std::move(start_)), mind};
  }

private:
  static Task<Result> run(Mind* mind, Start start) {
    ++mind->runner->scenes;
    const Finally ended{[mind] { --mind->runner->scenes; }};
    const Journal::Mark before = mind->journal->mark();
    co_await make_wait<Journaled<SceneStep>>(mind);
    const Playing playing{*mind, before};
    Task<Result> scene = as_task(start());
    co_return co_await scene;
  }

  Start start_;
};

/// Throws Misuse if a repeat makes pass after pass without ever waiting.
class RepeatGuard {
public:
  void count_pass(const Mind& mind);

private:
  std::uint32_t wakes_ = 0;
  int passes_ = 0;
};

// Its journal is its state, and then the pass under way.
template <class State, class Body, class S>
Behaviour<State> repeat_passes(OwnSelf own, S self, State first, Boxed<Body> body) {
  Mind& mind = own.mind();
  const Journal::Mark empty = mind.journal->mark();
  State state = mind.result_of<Deed::state>([&first] { return std::move(first); });
  for (RepeatGuard guard;;) {
    guard.count_pass(mind);
    Pass<State> pass = co_await body.function(self, std::move(state));
    if (!pass.more) co_return std::move(pass.state);
    state = std::move(pass.state);
    mind.journal->cut_back(empty);
    mind.write<Deed::state>(state);
  }
}

}  // namespace tickweave::detail
