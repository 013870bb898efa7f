#include <algorithm>
#include <tickweave/gameplay/script/detail/steps.hpp>

namespace tickweave::detail {
namespace {

class QuestDelayWait final : public DelayWait, Restorable {
public:
  explicit QuestDelayWait(LiveStep* step) : DelayWait({}), step_(step) {}
  void start() { step_->wait_with(*this); }

private:
  void join() override {
    time_ = Duration{step_->target()} - step_->progress<DelayProgress>().passed;
    DelayWait::start();
  }

  LiveStep* step_;
};

class QuestUntilWait final : public Condition, Restorable {
public:
  QuestUntilWait(LiveStep* step, const std::function<bool()>* predicate) : step_(step), predicate_(predicate) {}

  bool start() {
    if (!step_->restored() && holds()) return true;
    step_->wait_with(*this);
    return false;
  }

  void result() {}
  bool holds() override { return (*predicate_)(); }
  [[nodiscard]] std::string describe() const override { return "condition '" + step_->objective().step + "'"; }

private:
  void join() override { poll_from_now(); }

  LiveStep* step_;
  const std::function<bool()>* predicate_;
};

struct QuestEnded {
  bool met(const LiveStep& step) {
    const QuestRunner& runner = step.runner();
    const QuestRun* const other = runner.table.find(*quest);
    if (other == nullptr || !has_ended(other->status)) return false;
    status = other->status;
    // A restored step must see an end that is still on its way in the log, as it would have without the load.
    const bool on_its_way = other->ended_entry >= std::max(runner.log.state().first_undelivered, first_entry(step));
    return !(step.restored() && on_its_way);
  }

  bool accept(const LiveStep& step, const Entry<QuestChanged>& entry) {
    status = entry.event.status;
    return has_ended(status) && entry.id >= first_entry(step);
  }

  static EntryId first_entry(const LiveStep& step) { return step.progress<OutcomeProgress>().first_entry; }

  const std::string* quest;
  QuestStatus status = QuestStatus::active;
};

const StepRecord* record_of(const StepScope& scope, const StepName& name) {
  auto found = scope.records->find(scope.prefix + name.name);
  for (const std::string& former : name.former) {
    if (found == scope.records->end()) found = scope.records->find(scope.prefix + former);
  }
  return found != scope.records->end() ? &found->second : nullptr;
}

}  // namespace

void rank_branches(const LiveStep& race, const StepScope& scope, std::span<const StepName> names,
                   std::span<Standing> standings) {
  auto winner = std::ranges::find_if(
      names, [&](const StepName& name) { return race.done() && name.matches(race.record().result.bytes); });
  if (winner == names.end()) {
    // A step that was finished before a patch moved it into this race has won it.
    winner = std::ranges::find_if(names, [&](const StepName& name) {
      const StepRecord* const record = record_of(scope, name);
      return record != nullptr && record->done;
    });
  }
  if (winner != names.end()) {
    std::ranges::fill(standings, Standing::beaten);
    standings[static_cast<std::size_t>(winner - names.begin())] = Standing::open;
    return;
  }
  const auto lost = [&](const StepName& name) {
    const StepRecord* const record = record_of(scope, name);
    return record != nullptr && record->order < race.progress<RaceProgress>().won_at;
  };
  if (!race.done() || std::ranges::all_of(names, lost)) return;
  std::ranges::transform(names, standings.begin(), [&](const StepName& name) {
    return lost(name) ? Standing::beaten_if_winner_is_found : Standing::may_hold_winner;
  });
}

void finish_race(LiveStep& race, const std::string& winner) {
  auto& progress = race.progress<RaceProgress>();
  if (std::exchange(race.record().result.bytes, winner) != winner) progress.won_at = race.runner().table.next_order;
  progress.winner_moved = false;
  race.finish();
}

Task<> look_for_winner(const LiveStep& race, const StepScope& scope) {
  const StepRecord* const winner = record_of(scope, race.record().result.bytes);
  if (winner != nullptr && winner->reached) race.progress<RaceProgress>().winner_moved = true;
  co_await forever();
}

void SpinGuard::count_pass(const LiveStep& repeat) {
  constexpr int most_passes = 10'000;
  const QuestRun& run = repeat.run();
  const std::pair now{run.runner->clock.state().runtime->ticks, run.runner->log.state().first_undelivered};
  passes_ = std::exchange(moment_, now) == now ? passes_ + 1 : 0;
  if (passes_ < most_passes) return;
  throw Misuse{"step '" + repeat.objective().step + "' of quest '" + run.id + "' made 10,000 passes without waiting"};
}

Task<> delay_step(Spec spec, Duration time) {
  LiveStep step{*spec, StepKind::delay, std::max(time, Duration{}).count()};
  if (step.done()) co_return;
  co_await make_wait<QuestDelayWait>(&step);
  step.finish();
}

Task<> until_step(Spec spec, std::function<bool()> holds) {
  LiveStep step{*spec, StepKind::until};
  if (step.done()) co_return;
  co_await make_wait<QuestUntilWait>(&step, &holds);
  step.finish();
}

Task<QuestStatus> outcome_step(Spec spec, std::string quest) {
  LiveStep step{*spec, StepKind::outcome};
  if (step.done()) co_return step.result<QuestStatus>();
  if (!step.restored()) step.progress<OutcomeProgress>().first_entry = step.runner().log.next_id();
  const QuestEnded rule{&quest};
  const QuestEnded ended = co_await make_wait<QuestEventWait<QuestChanged, QuestEnded>>(&step, quest, rule);
  co_return step.finish(ended.status);
}

Task<> fail_step(Spec spec) {
  QuestRun& run = *spec->scope->run;
  if (!run.problem.empty()) throw QuestFault{};
  run.runner->end(run, QuestStatus::failed);
  co_await forever();
}

bool reached_step(const StepSpec& spec, const StepName& other) {
  LiveStep step{spec, StepKind::reached};
  if (step.done()) return step.result<bool>();
  return step.finish(record_of(*spec.scope, other) != nullptr);
}

}  // namespace tickweave::detail
