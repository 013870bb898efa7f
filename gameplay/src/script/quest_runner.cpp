#include <algorithm>
#include <tickweave/core/finally.hpp>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>

namespace tickweave::detail {

QuestRunner::QuestRunner(const Clock& game_clock, GameLog& game_log, std::shared_ptr<const QuestScripts> scripts,
                         void* game)
    : clock(game_clock.child_with({.turn = Turn::early})), log(game_log), scripts_(std::move(scripts)), game_(game) {}

QuestRunner::~QuestRunner() {
  // By index, since a destructor in a cutscene may start another quest.
  for (std::size_t at = 0; at < table.runs().size(); ++at) {  // NOLINT(modernize-loop-convert)
    const Ref<QuestRun> run = table.runs()[at];
    run->job.cancel();
  }
}

const QuestScript* QuestRunner::script_named(std::string_view name) const {
  const auto found = scripts_->find(name);
  return found != scripts_->end() ? &found->second : nullptr;
}

void QuestRunner::begin(std::string id, std::string script) {
  const QuestScript* const found = script_named(script);
  if (found == nullptr) throw Misuse{"the catalog has no quest named '" + script + "'"};
  const Ref<QuestRun> run = table.add(std::move(id), std::move(script));
  run->runner = this;
  run->script = found;
  ++edition;
  log.emit(QuestChanged{run->id, QuestStatus::active});
  try {
    launch(*run);
  } catch (...) {
    // The effect that started it must still finish.
    if (effects_running == 0) throw;
    clock.state().runtime->postpone_error();
  }
}

void QuestRunner::launch(QuestRun& run) {
  run.clock = clock;
  clock.spawn_into(run.job, supervise(run, run.script->start(run, game_)));
}

Task<> QuestRunner::supervise(Ref<QuestRun> run, Task<> script) {
  // The steps' frames are gone by the time this runs.
  const Finally forget{[&run] {
    if (has_ended(run->status)) run->records.clear();
  }};
  std::exception_ptr error;
  try {
    co_await script;
  } catch (const QuestFault&) {  // NOLINT(bugprone-empty-catch): it has noted its cause
  } catch (...) {
    error = std::current_exception();
    run->note_problem(message_of(error));
  }
  if (run->problem.empty()) {
    run->runner->end(*run, QuestStatus::done);
  } else {
    run->runner->suspend(*run);
  }
  if (error) std::rethrow_exception(error);
}

void QuestRunner::suspend(QuestRun& run) {
  run.status = QuestStatus::suspended;
  report(Error{"quest '" + run.id + "' is suspended: " + run.problem});
  ++edition;
  log.emit(QuestChanged{run.id, run.status});
}

void QuestRunner::end(QuestRun& run, QuestStatus status) {
  const Ref alive{run};
  run.status = status;
  ++edition;
  run.problem.clear();
  run.ended_entry = log.emit(QuestChanged{run.id, status});
  run.job.cancel();
  if (run.script != nullptr && status == QuestStatus::failed) run.script->on_fail(game_);
  if (run.script != nullptr && status == QuestStatus::abandoned) run.script->on_abandon(game_);
}

void QuestRunner::resume() {
  // A step that is new may start or end other quests, so all know their scripts before any runs.
  const std::vector<Ref<QuestRun>> loaded = table.runs();
  for (const auto& run : loaded) {
    run->runner = this;
    run->script = script_named(run->script_name);
  }
  loading_ = true;
  for (const auto& run : loaded) {
    if (run->status != QuestStatus::active) continue;
    if (run->script == nullptr) {
      run->note_problem("this build has no quest named '" + run->script_name + "'");
      suspend(*run);
      continue;
    }
    try {
      launch(*run);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the scheduler has reported it, and only that quest is suspended
    }
  }
  loading_ = false;
  join_in_saved_order();
}

// Quests are resumed one after another, but their waits must stand in their queues as they did before the save.
void QuestRunner::join_in_saved_order() const {
  std::vector<std::pair<std::uint64_t, LiveStep*>> steps;
  for (const auto& run : table.runs()) {
    for (LiveStep* const step : run->live) {
      if (step->held_back()) steps.emplace_back(step->record().order, step);
    }
  }
  std::ranges::sort(steps, {}, [](const auto& step) { return step.first; });
  for (const auto& [order, step] : steps) step->join_held_back();
}

}  // namespace tickweave::detail
