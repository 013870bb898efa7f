#include <algorithm>
#include <tickweave/gameplay/script/detail/steps.hpp>

#include "script/step_lookup.hpp"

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
    if (step_->may_pass_at_once() && holds()) return true;
    step_->wait_with(*this);
    return false;
  }

  void result() {}
  bool holds() override { return (*predicate_)(); }
  [[nodiscard]] std::string describe() const override { return "condition '" + step_->name() + "'"; }

private:
  void join() override { poll_from_now(); }

  LiveStep* step_;
  const std::function<bool()>* predicate_;
};

// Under the names that the guard gives for it.
const StepRecord* record_named(const StepScope& scope, const StepName& name) {
  const StepBook::Entry* entry = entry_named(scope, name.name);
  for (const StepName::Former& former : name.former) {
    if (entry == nullptr && former.quest.empty()) entry = entry_named(scope, former.step);
  }
  return entry != nullptr ? entry->record.get() : peek_record(scope, name);
}

// The guard let the player in, and then a build that lacked the guarded step took them past it.
bool was_bypassed(const StepScope& scope, const StepRecord& guard, const StepRecord& other) {
  return std::ranges::any_of(scope.book->entries, [&](const auto& named) {
    const StepRecord& step = *named.second.record;
    return step.state == StepState::set_aside && guard.order < step.order && step.order < other.order;
  });
}

// In an old save, the step that a guard names may have another name, or have been skipped by a guard of its own. Only
// the rest of the script can say.
bool found_by_survey(QuestRun& run, const std::string& guard) {
  if (!run.runner->was_loaded()) return false;
  static_cast<void>(survey(run));
  return run.guards.past.contains(guard);
}

}  // namespace

void SpinGuard::count_pass(const LiveStep& repeat) {
  constexpr int most_passes = 10'000;
  const QuestRun& run = repeat.run();
  const std::pair now{run.runner->clock.state().runtime->ticks, run.runner->log.state().first_undelivered};
  passes_ = std::exchange(moment_, now) == now ? passes_ + 1 : 0;
  if (passes_ < most_passes) return;
  throw Misuse{"step '" + repeat.name() + "' of quest '" + run.id + "' made 10,000 passes without waiting"};
}

Task<> delay_step(Spec spec, Duration time) {
  LiveStep step{*spec, StepKind::delay, nullptr, std::max(time, Duration{}).count()};
  if (step.done()) co_return;
  co_await make_wait<QuestDelayWait>(&step);
  step.finish();
}

Task<> until_step(Spec spec, std::function<bool()> holds) {
  LiveStep step{*spec, StepKind::until};
  if (step.done()) co_return;
  try {
    co_await make_wait<QuestUntilWait>(&step, &holds);
  } catch (...) {
    step.fail();
  }
  step.finish();
}

Task<> before_scene(const LiveStep& step) {
  const QuestRunner& runner = step.runner();
  if (runner.probe.dry || (runner.probe.holds_scene && runner.probe.holds_scene(step))) co_await forever();
  if (runner.loading()) co_await next_tick();
}

std::vector<const ChoiceOption*> on_offer(const StepSpec& choice) {
  std::vector<const ChoiceOption*> offered;
  for (const ChoiceOption& option : choice.options) {
    if (!option.offered || option.offered()) offered.push_back(&option);
  }
  return offered;
}

Task<std::string> choice_step(Spec spec, std::function<Task<int>(const std::vector<std::string>&)> ask) {
  LiveStep step{*spec, StepKind::play, stand_in_for<std::string>()};
  const auto is_option = [&](const std::string& id) -> Result<> {
    if (std::ranges::find(spec->options, id, &ChoiceOption::id) != spec->options.end()) return {};
    return fail("'" + id + "' is not one of its options. List it with .retired(), or convert it");
  };
  if (step.done()) co_return step.read<std::string>(step.record().result, is_option);
  co_await before_scene(step);
  try {
    const std::vector<const ChoiceOption*> offered = on_offer(*spec);
    if (offered.empty()) throw Misuse{"choice '" + step.name() + "' has no option on offer"};
    std::vector<std::string> texts;
    texts.reserve(offered.size());
    for (const ChoiceOption* const option : offered)
      texts.push_back(option->text.in_words(step.runner().scripts->translate));
    const auto answer = static_cast<std::size_t>(co_await ask(texts));
    if (answer >= offered.size()) throw Misuse{"the scene of choice '" + step.name() + "' gave no option's index"};
    co_return step.finish(offered[answer]->id);
  } catch (...) {
    step.fail();
  }
}

StepScope scope_of_pass(LiveStep& repeat) {
  std::unique_ptr<StepBook>& pass = repeat.progress<RepeatProgress>().pass;
  Review* const review = repeat.scope().review;
  if (!pass && review != nullptr) review->stop();
  if (!pass) pass = std::make_unique<StepBook>();
  return {.run = &repeat.run(), .book = pass.get(), .owner = &repeat, .review = review};
}

void check_pass_may_end(const StepScope& pass) {
  check_may_go_on(pass);
  if (pass.review != nullptr) pass.review->stop();
}

Task<> fail_step(Spec spec) {
  const StepScope& scope = *spec->scope;
  check_may_go_on(scope);
  if (scope.review != nullptr) scope.review->stop();
  scope.run->runner->end(*scope.run, QuestStatus::failed);
  co_await forever();
}

bool reached_step(const StepSpec& spec, const StepName& other) {
  const StepScope& scope = *spec.scope;
  QuestRun& run = *scope.run;
  check_may_go_on(scope);
  const std::string name = scope.prefix + spec.name.name;
  const StepRecord* const own = peek_record(scope, spec.name);
  const StepRecord* const named = record_named(scope, other);
  if (own == nullptr && named == nullptr && scope.review != nullptr) {
    if (run.surveying) run.guards.open.push_back({name, scope.prefix + other.name});
    return true;
  }
  bool past = named != nullptr || (own == nullptr && found_by_survey(run, name));
  if (own != nullptr || scope.review == nullptr) {
    LiveStep step{spec, StepKind::reached, stand_in_for<bool>()};
    past = step.done() ? step.result<bool>() || (named != nullptr && was_bypassed(scope, *own, *named))
                       : step.finish(past);
  }
  for (GuardSurvey::Doubt& doubt : run.guards.open) {
    if (std::exchange(doubt.nothing_between, false) && past) run.guards.past.insert(doubt.guard);
  }
  return past;
}

}  // namespace tickweave::detail
