#pragma once

// Each kind of step is an ordinary task: it reaches its record, and waits only if that is not done.

#include <span>
#include <tickweave/coro/combinators.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/quest.hpp>

namespace tickweave::detail {

using Spec = std::unique_ptr<StepSpec>;

/// Offers the step's events to `Rule`, which says when it is complete.
template <class E, class Rule>
class QuestEventWait final : public EventWaiter<E>, Restorable {
public:
  QuestEventWait(LiveStep* step, std::optional<KeyOf<E>> key, Rule rule)
      : EventWaiter<E>(step->runner().log.state().template topic<E>().quests, std::move(key)),
        step_(step),
        rule_(std::move(rule)) {}

  bool start() {
    if (!step_->restored() && rule_.met(*step_)) return true;
    step_->wait_with(*this);
    return false;
  }

  Rule result() { return std::move(rule_); }

  bool accept(const void* offered) override {
    const Entry<E>* const entry = this->matching(offered);
    return entry != nullptr && rule_.accept(*step_, *entry);
  }

private:
  void join() override {
    if (rule_.met(*step_)) {
      this->wake();
    } else {
      EventWaiter<E>::join();
    }
  }

  LiveStep* step_;
  Rule rule_;
};

template <class E>
struct FirstEvent {
  FirstEvent() {}  // NOLINT(modernize-use-equals-default): GCC 12 mishandles temporary aggregates
  static bool met(const LiveStep& /*step*/) { return false; }
  bool accept(LiveStep& /*step*/, const Entry<E>& entry) {
    event = entry.event;
    return true;
  }
  E event{};
};

struct EnoughEvents {
  static bool met(const LiveStep& step) { return step.progress<CountProgress>().events >= step.target(); }
  static bool accept(LiveStep& step, const auto& /*entry*/) {
    step.advance(step.progress<CountProgress>().events);
    return met(step);
  }
};

template <class E>
Task<E> event_step(Spec spec, std::optional<KeyOf<E>> key) {
  LiveStep step{*spec, StepKind::event};
  if (step.done()) co_return step.result<E>();
  auto first = co_await make_wait<QuestEventWait<E, FirstEvent<E>>>(&step, std::move(key), FirstEvent<E>{});
  co_return step.finish(std::move(first.event));
}

template <class E>
Task<> count_step(Spec spec, std::optional<KeyOf<E>> key, std::int64_t target) {
  LiveStep step{*spec, StepKind::count, target};
  if (step.done()) co_return;
  co_await make_wait<QuestEventWait<E, EnoughEvents>>(&step, std::move(key), EnoughEvents{});
  step.finish();
}

Task<> delay_step(Spec spec, Duration time);
Task<> until_step(Spec spec, std::function<bool()> holds);
Task<QuestStatus> outcome_step(Spec spec, std::string quest);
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

template <class T, class Start>
Task<T> play_step(Spec spec, Start start) {
  LiveStep step{*spec, StepKind::play};
  if (step.done()) co_return step.result<T>();
  if (step.runner().loading()) co_await next_tick();
  co_return co_await finish_with(step, as_task(start()));
}

template <class T>
Task<T> sub_step(Spec spec, Quest<T> quest) {
  LiveStep step{*spec, StepKind::sub};
  if (step.done()) co_return step.result<T>();
  const StepScope scope{&step.run(), spec->scope->records, spec->scope->prefix + spec->prefix};
  co_return co_await finish_with(step, std::move(quest).in(scope));
}

template <class... Ts>
Task<std::tuple<OrUnit<Ts>...>> all_step(Spec spec, Step<Ts>... branches) {
  LiveStep step{*spec, StepKind::all};
  auto results = co_await all(std::move(branches).in(*spec->scope)...);
  step.finish();
  co_return results;
}

/// What a race's saved steps say of one of its branches.
enum class Standing : std::uint8_t {
  open,
  beaten,
  may_hold_winner,
  beaten_if_winner_is_found,  // The winner is no longer a branch, but a new branch may hold it.
};

void rank_branches(const LiveStep& race, const StepScope& scope, std::span<const StepName> names,
                   std::span<Standing> standings);

void finish_race(LiveStep& race, const std::string& winner);

/// Notes whether the race's old winner has been reached, and never ends.
Task<> look_for_winner(const LiveStep& race, const StepScope& scope);

template <class T>
Task<T> patched_branch(Task<T> branch, Standing standing, const LiveStep& step, const StepScope& scope) {
  if (standing == Standing::beaten_if_winner_is_found) co_await next_tick();
  if (standing == Standing::beaten ||
      (standing != Standing::may_hold_winner && step.progress<RaceProgress>().winner_moved))
    co_await forever();
  auto ended = co_await race(std::move(branch), look_for_winner(step, scope));
  if constexpr (!std::is_void_v<T>) co_return std::get<0>(std::move(ended));
}

template <class... Ts>
Task<std::variant<OrUnit<Ts>...>> race_step(Spec spec, Step<Ts>... branches) {
  LiveStep step{*spec, StepKind::race};
  const std::array<StepName, sizeof...(Ts)> names{branches.name()...};
  std::array<Standing, sizeof...(Ts)> standings{};
  rank_branches(step, *spec->scope, names, standings);
  const auto enter = [&]<class T>(Step<T>& branch, Standing standing) {
    Task<T> task = std::move(branch).in(*spec->scope);
    return standing == Standing::open ? std::move(task) : patched_branch(std::move(task), standing, step, *spec->scope);
  };
  auto contest = [&]<std::size_t... I>(std::index_sequence<I...>) {
    return race(enter(branches, standings[I])...);
  }(std::index_sequence_for<Ts...>{});
  auto winner = co_await contest;
  finish_race(step, names[winner.index()].name);
  co_return winner;
}

/// Throws Misuse if a repeat makes pass after pass without ever waiting.
class SpinGuard {
public:
  void count_pass(const LiveStep& repeat);

private:
  std::pair<std::int64_t, EntryId> moment_;
  int passes_ = 0;
};

template <class State, class Body>
Task<State> repeat_step(Spec spec, State first, Body body) {
  LiveStep step{*spec, StepKind::repeat};
  StepRecord& record = step.record();
  auto& progress = step.progress<RepeatProgress>();
  if (record.result.bytes.empty()) record.result = SavedValue::of(first);
  for (SpinGuard guard; !record.done;) {
    guard.count_pass(step);
    if (!progress.pass) progress.pass = std::make_unique<StepRecords>();
    const StepScope scope{&step.run(), progress.pass.get(), {}};
    Task<Pass<State>> next = body(step.result<State>()).in(scope);
    const Pass<State> pass = co_await next;
    record.result = SavedValue::of(pass.state);
    progress.pass->clear();
    step.advance(progress.passes);
    if (pass.more) continue;
    progress.pass.reset();
    step.finish();
  }
  co_return step.result<State>();
}

}  // namespace tickweave::detail
