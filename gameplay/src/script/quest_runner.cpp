// Starting, running and ending quests. Taking them up after a load is in quest_resuming.cpp.

#include <algorithm>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/detail/review.hpp>

namespace tickweave::detail {

QuestRunner::QuestRunner(const Clock& game_clock, GameLog& game_log, std::shared_ptr<const QuestScripts> catalog,
                         void* of_game)
    : clock(game_clock.child_with({.turn = Turn::early})), log(game_log), scripts(std::move(catalog)), game(of_game) {}

QuestRunner::~QuestRunner() {
  // A destructor in a cutscene may start or forget another quest.
  const auto is_running = [](const Ref<QuestRun>& run) { return !run->job.done(); };
  while (std::ranges::any_of(table.runs(), is_running)) {
    std::vector<Ref<QuestRun>> running;
    std::ranges::copy_if(table.runs(), std::back_inserter(running), is_running);
    for (const Ref<QuestRun>& run : running) {
      run->unloading = true;
      run->job.cancel();
    }
  }
}

QuestRun& QuestRunner::find_or_add(std::string_view id) {
  if (QuestRun* const found = table.find(id)) return *found;
  if (QuestRun* const renamed = table.find(present_id(id))) return *renamed;
  const auto run = make_ref<QuestRun>();
  run->script_name = id;
  table.add(std::string{id}, run);
  find_script(*run);
  return *run;
}

std::string QuestRunner::present_id(std::string_view id) const {
  if (const QuestRun* const run = table.find(id)) return run->id;
  const QuestScript* const script = scripts->find(id);
  return script != nullptr ? script->name : std::string{id};
}

void QuestRunner::begin(std::string_view id, std::string_view script_name, std::vector<SavedValue> parameters) {
  const QuestScript* const script = scripts->find(script_name);
  if (script == nullptr) throw Misuse{"the catalog has no quest named '" + std::string{script_name} + "'"};
  if (const Result<> fit = script->check_parameters(parameters, names()); !fit)
    throw Misuse{"quest '" + script->name + "' cannot start: " + fit.error().message};
  QuestRun& known = find_or_add(id);
  QuestRun& run = known.forgotten ? renew(known) : known;
  if (run.script != script) {
    run.script_name = script->name;
    run.former_scripts = script->former_names;
  }
  run.parameters = std::move(parameters);
  table.move_to_end(run);
  start(run);
}

void QuestRunner::restart(QuestRun& ended) {
  if (ended.script == nullptr) throw Misuse{"the catalog has no quest named '" + ended.script_name + "'"};
  start(renew(ended));
}

// The records that its script does not reach although it runs to its end. A later build may have those steps, or
// another quest of this one, to which a patch has moved them.
StepBook::Entries QuestRunner::steps_of_other_builds(QuestRun& ended) {
  StepBook::Entries unknown;
  if (!was_loaded_ || ended.status != QuestStatus::done || ended.script == nullptr || ended.surveying) return unknown;
  if (review_quest(ended).stopped || !ended.partly_reviewed.empty()) return unknown;
  std::set<const StepRecord*> known;
  for (const auto& [name, entry] : ended.book.entries) {
    if (entry.claim != Claim::none) known.insert(entry.record.get());
  }
  std::ranges::copy_if(ended.book.entries, std::inserter(unknown, unknown.end()),
                       [&](const auto& named) { return !known.contains(named.second.record.get()); });
  return unknown;
}

QuestRun& QuestRunner::renew(QuestRun& ended) {
  const Ref alive{ended};
  StepBook::Entries kept = steps_of_other_builds(ended);
  QuestRun& fresh = *table.renew(ended);
  fresh.book.entries = std::move(kept);
  return fresh;
}

void QuestRunner::forget(QuestRun& ended) {
  ++edition;
  ended.forgotten = true;
  if (steps_of_other_builds(ended).empty()) table.forget(ended);
}

void QuestRunner::start(QuestRun& run) {
  const Ref alive{run};
  run.runner = this;
  run.script = scripts->find(run.script_name);
  run.status = QuestStatus::active;
  ++edition;
  log.emit(QuestChanged{run.id, QuestStatus::active});
  try {
    launch(run);
  } catch (...) {
    // The effect that started it must still finish.
    if (effects_running == 0) throw;
    clock.state().runtime->postpone_error();
  }
}

void QuestRunner::launch(QuestRun& run) {
  run.clock = clock;
  clock.spawn_into(run.job, supervise(run));
}

Task<> QuestRunner::supervise(Ref<QuestRun> run) {
  QuestRunner& runner = *run->runner;
  std::exception_ptr error;
  do {
    run->release_claims();
    try {
      co_await run->script->start(run->top, runner.game);
    } catch (const QuestHalt&) {  // NOLINT(bugprone-empty-catch): the run says why
    } catch (const StepFailed& failed) {
      error = note_failure(*run, failed);
    } catch (...) {
      if (!run->runs_again) run->note_problem(message_of(error = std::current_exception()));
    }
  } while (run->runs_again && run->problem.empty());

  if (!run->problem.empty()) {
    runner.suspend(*run);
  } else if (!runner.loading() || !run->may_have_lost_its_place()) {
    runner.end(*run, QuestStatus::done);
  }
  if (error) std::rethrow_exception(error);
}

// A failure that the quest did not catch has decided nothing, so the next load tries the step again. But an effect may
// have paid part.
std::exception_ptr QuestRunner::note_failure(QuestRun& run, const StepFailed& failed) {
  StepRecord& record = *failed.record_;
  if (record.kind == StepKind::once) {
    run.note_problem("the effect of step '" + failed.step + "' threw part way (" + record.failure +
                     "), so it is not run again; give it a new name if it should be");
    return failed.thrown_;
  }
  run.note_problem("step '" + failed.step + "' threw: " + record.failure);
  if (failed.thrown_) {
    record.state = StepState::under_way;
    record.failure.clear();
  }
  return failed.thrown_;
}

void QuestRunner::suspend(QuestRun& run) {
  if (has_ended(run.status)) return;  // One of its own effects ended it, and then threw.
  run.status = QuestStatus::suspended;
  run.left.clear();
  if (!probe.quiet) report(Error{"quest '" + run.id + "' is suspended: " + run.problem});
  ++edition;
  log.emit(QuestChanged{run.id, run.status});
}

void QuestRunner::end(QuestRun& run, QuestStatus status) {
  const Ref alive{run};
  if (has_ended(run.status)) return;  // One of its own effects ended it, and it ran on to its last line.
  for (LiveStep* const step : decltype(run.live){run.live}) {
    if (step->record().kind != StepKind::once) step->leave();
  }
  run.cancel_left();
  const bool again = std::ranges::find(run.endings, status) != run.endings.end();
  if (!again) run.endings.push_back(status);
  run.status = status;
  ++edition;
  run.problem.clear();
  run.ended_entry = log.emit(QuestChanged{run.id, status, again});
  run.job.cancel();
  if (run.script != nullptr && !again && !probe.dry) run.script->on_end(game, run.id, status);
}

}  // namespace tickweave::detail
