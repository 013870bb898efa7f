// Taking quests up from their records: after a load, and for the tools that skip steps.

#include <algorithm>
#include <tickweave/core/finally.hpp>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/detail/review.hpp>

namespace tickweave::detail {
namespace {

// A step that the player was in the middle of, and that no script has reached.
bool has_stray_step(const Ref<QuestRun>& run) {
  bool found = false;
  run->book.each([&found](const std::string&, const StepBook::Entry& entry) {
    found = found || (entry.record->unfinished() && !entry.record->running);
  });
  return found;
}

// A failure stands, unless it came of a race that the player had already won in another build.
bool has_race_run_again(const QuestRun& run) {
  return std::ranges::any_of(run.book.entries, [](const auto& named) {
    const StepRecord& record = *named.second.record;
    return record.kind == StepKind::race && std::get<RaceProgress>(record.progress).winners.size() > 1;
  });
}

}  // namespace

void QuestRunner::find_script(QuestRun& run) {
  run.runner = this;
  run.script = scripts->find(run.script_name);
  for (const std::string& former : run.former_scripts) {
    if (run.script == nullptr) run.script = scripts->find(former);
  }
  if (run.script != nullptr) table.name_after(run, *run.script);
}

void QuestRunner::resume() {
  // A step that is new may start or end other quests, so all know their scripts before any runs.
  std::vector<Ref<QuestRun>> active;
  std::vector<Ref<QuestRun>> others;
  for (const Ref<QuestRun>& run : table.runs()) {
    find_script(*run);
    (run->status == QuestStatus::active ? active : others).push_back(run);
  }
  loading_ = resuming_ = was_loaded_ = true;
  std::vector<Ref<QuestRun>> astray;  // Each is looked at while it is still in the cache.
  for (const Ref<QuestRun>& run : active) {
    resume(*run);
    if (has_stray_step(run)) astray.push_back(run);
  }
  const bool any_stray = std::ranges::any_of(astray, has_stray_step) || std::ranges::any_of(others, has_stray_step);
  for (const Ref<QuestRun>& run : others) {
    if (table.find(run->id) != run.get() || !should_reopen(*run, any_stray)) continue;
    run->status = QuestStatus::active;
    run->forgotten = false;
    log.emit(QuestChanged{run->id, run->status, true});
    resume(*astray.emplace_back(run));
  }
  loading_ = resuming_ = false;
  for (const Ref<QuestRun>& run : astray) mark_unreached(*run, StepState::set_aside);
  join_in_saved_order();
}

void QuestRunner::resume(QuestRun& run) {
  if (run.status != QuestStatus::active) return;
  run.unchanged_by_load = true;
  try {
    take_up(run);
  } catch (...) {  // NOLINT(bugprone-empty-catch): the scheduler has reported it, and only that quest is suspended
  }
  run.unchanged_by_load = false;
}

// A build that lacks a quest's later steps ends it, as after a rollback. One that has them takes the player back in.
// So does one that has moved the player's step into it from another quest.
bool QuestRunner::should_reopen(QuestRun& run, bool any_stray) {
  const bool done = run.status == QuestStatus::done;
  const bool may_reopen = done || (run.status == QuestStatus::failed && has_race_run_again(run));
  if (!may_reopen || run.script == nullptr || run.steps_lost) return false;
  const bool takes_new_steps = done && run.script->reopens && !run.forgotten;
  if (!any_stray && !takes_new_steps && !probe.reviews_all) return false;

  Review review = review_quest(run);
  const bool may_hide_stray = done && review.stopped && has_stray_step(run);
  if (review.found_unfinished || (review.found_new && (takes_new_steps || may_hide_stray))) return true;
  if (done) run.notes.skipped = std::move(review.skipped);
  return false;
}

void QuestRunner::take_up(QuestRun& run) {
  if (run.script == nullptr) {
    run.note_problem("this build has no quest named '" + run.script_name + "'");
    return suspend(run);
  }
  launch(run);
  // The step that the player was at may lie in a finished sub-quest, behind a new one that its review could not pass.
  while (run.status == QuestStatus::active && run.may_have_lost_its_place()) {
    for (const Ref<StepRecord>& sub : run.partly_reviewed) {
      sub->state = StepState::set_aside;
      run.searched.push_back(sub);
    }
    launch(run);
  }
}

void QuestRunner::mark_unreached(QuestRun& run, StepState state) {
  run.book.each([&](const std::string& name, const StepBook::Entry& entry) {
    StepRecord& record = *entry.record;
    if (record.state != StepState::under_way || record.running) return;
    if (auto* const events = std::get_if<EventProgress>(&record.progress)) {
      std::map<EntryId, Encoded> missed = log.state().undelivered(events->tally.event);
      missed.insert(events->missed.begin(), events->missed.end());
      events->missed.assign(missed.begin(), missed.end());
    }
    if (run.status == QuestStatus::suspended) return;
    record.state = state;
    if (record.listing) log.emit(ObjectiveChanged{run.id, record.objective(name), false});
  });
}

// Quests are resumed one after another, but their waits must stand in their queues as they did before the save.
void QuestRunner::join_in_saved_order() const {
  if (probe.holds_waits) return;
  std::vector<std::pair<std::uint64_t, LiveStep*>> steps;
  for (const auto& run : table.runs()) {
    for (LiveStep* const step : run->live) {
      if (step->held_back()) steps.emplace_back(step->record().order, step);
    }
  }
  std::ranges::sort(steps, {}, [](const auto& step) { return step.first; });
  for (const auto& [order, step] : steps) step->join_held_back();
}

void QuestRunner::relaunch(QuestRun& run) {
  const Ref alive{run};
  loading_ = true;
  const Finally loaded{[&] {
    loading_ = false;
    mark_unreached(run, StepState::cancelled);
    join_in_saved_order();
  }};
  take_up(run);
}

void QuestRunner::complete(LiveStep& step, SavedValue result) {
  step.record().result = std::move(result);
  step.finish();
  relaunch(step.run());
}

}  // namespace tickweave::detail
