#include <algorithm>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>

namespace tickweave::detail {

void QuestScripts::add(QuestScript script) {
  const auto added = std::make_shared<const QuestScript>(std::move(script));
  std::vector<std::string> names = added->former_names;
  names.push_back(added->name);
  for (const std::string& name : names) {
    if (by_name.contains(name)) throw Misuse{"two quests are named '" + name + "'"};
  }
  for (const std::string& name : names) by_name.emplace(name, added);
}

const QuestScript* QuestScripts::find(std::string_view name) const {
  const auto found = by_name.find(name);
  return found != by_name.end() ? found->second.get() : nullptr;
}

void QuestRecord::sync(Archive& archive) {
  // A suspended quest is saved as active, so that a build which can run it does.
  QuestStatus saved = status == QuestStatus::suspended ? QuestStatus::active : status;
  archive("script", script_name, "status", saved, "steps", book.entries);
  sync_unless_blank(archive, "parameters", parameters, "title", title, "hidden", hidden, "former_ids", former_ids,
                    "former_scripts", former_scripts, "endings", endings, "ended_entry", ended_entry, "steps_lost",
                    steps_lost, "forgotten", forgotten);
  if (!archive.loading()) return;
  if (saved >= QuestStatus::suspended || !std::ranges::all_of(endings, has_ended))
    archive.refuse("a quest's status is out of range");
  status = saved;
}

void QuestRun::cancel_left() {
  if (left.empty()) return;
  std::ranges::sort(left, {}, [](const Left& step) { return step.record->order; });
  for (Left& step : left) {
    if (step.record->state == StepState::under_way) step.record->state = StepState::cancelled;
    if (!step.objective) continue;
    step.objective->state = ObjectiveState::cancelled;
    runner->log.emit(ObjectiveChanged{id, std::move(*step.objective), false});
  }
  left.clear();
  ++runner->edition;
}

void QuestRun::release_claims() {
  runs_again = false;
  left.clear();
  if (!std::exchange(has_run, true)) return;
  book.each([](const std::string&, StepBook::Entry& entry) { entry.claim = Claim::none; });
  partly_reviewed.clear();
  notes.skipped.clear();
}

bool QuestRun::playing() const {
  return std::ranges::any_of(live, [](const LiveStep* step) { return step->record().kind == StepKind::play; });
}

bool QuestRun::may_have_lost_its_place() {
  const auto was_searched = [this](const Ref<StepRecord>& sub) {
    return std::ranges::count(searched, sub.get(), &Ref<StepRecord>::get) > 0;
  };
  if (std::ranges::all_of(partly_reviewed, was_searched)) return false;
  bool lost = false;
  book.each([&lost](const std::string&, const StepBook::Entry& entry) {
    lost = lost || (entry.record->state == StepState::under_way && !entry.record->running);
  });
  return lost;
}

}  // namespace tickweave::detail
