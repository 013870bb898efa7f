#include "checks/load_changes.hpp"

#include <algorithm>

#include "save/game_state.hpp"

namespace tickweave::detail {
namespace {

// Steps are told apart by when they began, which neither a rename nor a move changes.
struct NamedRecord {
  std::vector<std::string> names;
  const StepRecord* record = nullptr;
  bool claimed = false;
};

std::map<std::uint64_t, NamedRecord> by_order(QuestRun& run) {
  std::map<std::uint64_t, NamedRecord> records;
  run.book.each([&](const std::string& name, const StepBook::Entry& entry) {
    NamedRecord& named = records[entry.record->order];
    named.names.insert(entry.claim == Claim::as_own_name ? named.names.begin() : named.names.end(), name);
    named.record = entry.record.get();
    const bool moved = entry.record->sharing && !entry.record->sharing->quest.empty();
    named.claimed = named.claimed || entry.claim != Claim::none || moved;
  });
  return records;
}

}  // namespace

WatchedLoad::WatchedLoad(const Build& build) : trial(build, {.reviews_all = true, .quiet = true}) {
  trial.probe.on_step = [this](const LiveStep& step) { note(step); };
}

Result<std::vector<QuestChange>> WatchedLoad::load(const SaveGame& save, const KnownSteps& known) {
  done.clear();
  return trial.load(save).map([&] { return compare(save, trial.runner(), known); });
}

void LoadChanges::note(const LiveStep& step) {
  if (step.done()) done.push_back({step.run().id, step.name(), step.record().kind == StepKind::once});
}

std::vector<QuestChange> LoadChanges::compare(const SaveGame& save, const QuestRunner& loaded,
                                              const KnownSteps& known) {
  loaded_ = &loaded;
  saved_ = {};
  under_way_.clear();
  NameTable names;
  read_state(save, saved_, names).value();
  for (const Ref<QuestRun>& run : saved_.runs()) {
    run->book.each([this](const std::string&, const StepBook::Entry& entry) {
      if (entry.record->state == StepState::under_way) under_way_.insert(entry.record->order);
    });
  }
  std::vector<QuestChange> changes;
  for (const Ref<QuestRun>& run : loaded.table.runs()) changes.push_back(change_of(*run, known));
  return changes;
}

QuestRun* LoadChanges::saved_as(const QuestRun& run) const {
  QuestRun* saved = saved_.find(run.id);
  for (const std::string& id : run.former_ids) saved = saved != nullptr ? saved : saved_.find(id);
  return saved;
}

QuestChange LoadChanges::change_of(QuestRun& run, const KnownSteps& known) const {
  QuestChange change{.quest = run.id,
                     .status = run.status,
                     .problem = run.problem,
                     .skipped = run.notes.skipped,
                     .restarted = run.notes.restarted};
  for (const Done& step : done) {
    if (step.quest == run.id) change.ran.push_back(step.step);
  }
  if (has_ended(run.status) && run.script == nullptr)
    change.problem = "this build has no quest named '" + run.script_name + "'; if it was renamed, it can be done again";
  if (run.status == QuestStatus::done && run.steps_lost && run.script != nullptr && run.script->reopens)
    change.problem = "it cannot reopen, since format 1 did not keep the steps of a quest that had ended";
  if (run.status == QuestStatus::suspended) return change;

  const auto steps = known.find(run.script_name);
  const auto is_known = [&](const std::string& name) { return steps->second.contains(name); };
  bool left_ahead = false;
  for (const auto& [order, named] : by_order(run)) {
    const StepRecord& record = *named.record;
    const bool runs_here =
        std::ranges::any_of(run.live, [&](const LiveStep* step) { return &step->record() == &record; });
    const bool was_under_way = under_way_.contains(order);
    if (runs_here && !was_under_way) change.now_waits_for.push_back(named.names.front());
    const bool lost = was_under_way && !record.running && !record.done();
    if (lost) change.not_reached.push_back(named.names.front());
    // Without knowing which steps are left, any that the player was at or had passed may lie ahead.
    const bool passed = lost || (record.done() && !named.claimed);
    left_ahead = left_ahead || (passed && (steps == known.end() || std::ranges::any_of(named.names, is_known)));
  }
  change.sent_backwards = left_ahead && !change.now_waits_for.empty();
  if (run.has_run && !change.sent_backwards && run.partly_reviewed.empty() && run.notes.skipped.empty() &&
      std::ranges::any_of(done, &Done::is_effect))
    change.replaced = effects_left_behind(run);
  return change;
}

bool LoadChanges::is_news(const QuestChange& change) const {
  const QuestRun* const run = loaded_->table.find(change.quest);
  const QuestRun* const saved = run != nullptr ? saved_as(*run) : nullptr;
  const auto lists = {&change.ran,       &change.now_waits_for, &change.not_reached, &change.skipped,
                      &change.restarted, &change.replaced,      &change.ran_later,   &change.missed};
  return change.status != (saved != nullptr ? saved->status : QuestStatus::unstarted) || !change.problem.empty() ||
         change.stuck || std::ranges::any_of(lists, [](const auto* list) { return !list->empty(); });
}

std::vector<std::string> LoadChanges::effects_left_behind(const QuestRun& run) const {
  std::vector<std::string> effects;
  for (const auto& [order, named] : by_order(const_cast<QuestRun&>(run))) {
    if (named.record->kind == StepKind::once && named.record->done() && !named.claimed && order < saved_.next_order)
      effects.push_back(named.names.front());
  }
  return effects;
}

}  // namespace tickweave::detail
