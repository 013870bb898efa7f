#include <algorithm>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/quest_book.hpp>

namespace tickweave {

using detail::LiveStep;
using detail::QuestRun;

bool QuestBook::restart(std::string_view id) {
  if (!has_ended(status(id))) return false;
  const detail::Ref ended{*runner_->table.find(id)};
  runner_->restart(*ended);
  return true;
}

bool QuestBook::abandon(std::string_view id) {
  const QuestStatus now = status(id);
  if (now != QuestStatus::active && now != QuestStatus::suspended) return false;
  runner_->end(*runner_->table.find(id), QuestStatus::abandoned);
  return true;
}

bool QuestBook::forget(std::string_view id) {
  if (!has_ended(status(id))) return false;
  runner_->forget(*runner_->table.find(id));
  return true;
}

bool QuestBook::set_hidden(std::string_view id, bool hidden) {
  if (status(id) == QuestStatus::unstarted) return false;
  runner_->table.find(id)->hidden = hidden;
  ++runner_->edition;
  return true;
}

QuestStatus QuestBook::status(std::string_view id) const { return runner_->table.status(id); }

std::string QuestBook::in_words(const Phrase& phrase) const { return phrase.in_words(runner_->scripts->translate); }

Objective QuestBook::translated(Objective objective) const {
  if (runner_->scripts->translate) objective.text = in_words(objective.phrase);
  return objective;
}

QuestInfo QuestBook::info(std::string_view id) const {
  if (const QuestRun* const run = runner_->table.find(id); run != nullptr && !run->forgotten) return info_of(*run);
  const detail::QuestScript* const script = runner_->scripts->find(id);
  if (script == nullptr) return {std::string{id}, std::string{id}};
  return {.id = std::string{id}, .title = in_words(script->title), .hidden = script->hidden};
}

QuestInfo QuestBook::info_of(const QuestRun& run) const {
  const Phrase* const title = run.title ? run.title.get() : (run.script != nullptr ? &run.script->title : nullptr);
  QuestInfo info{.id = run.id,
                 .title = title != nullptr ? in_words(*title) : run.id,
                 .status = run.status,
                 .problem = has_ended(run.status) ? std::string{} : run.problem,
                 .hidden = run.hidden.value_or(run.script != nullptr && run.script->hidden),
                 .skipped = run.notes.skipped};
  if (has_ended(run.status)) return info;
  auto steps = run.live;
  std::erase_if(steps, [](const LiveStep* step) { return !step->is_objective(); });
  std::ranges::sort(steps, {}, [](const LiveStep* step) { return step->record().order; });
  info.objectives.reserve(steps.size());
  for (const LiveStep* const step : steps) info.objectives.push_back(translated(step->objective()));
  return info;
}

std::vector<QuestInfo> QuestBook::list(Hidden hidden) const {
  std::vector<QuestInfo> quests;
  quests.reserve(runner_->table.runs().size());
  for (const auto& run : runner_->table.runs()) {
    if (run->status == QuestStatus::unstarted || run->forgotten) continue;
    if (quests.emplace_back(info_of(*run)).hidden && hidden == Hidden::left_out) quests.pop_back();
  }
  return quests;
}

std::vector<Objective> QuestBook::journal(std::string_view id) const {
  QuestRun* const run = runner_->table.find(id);
  if (run == nullptr || run->forgotten) return {};
  std::map<std::uint64_t, Objective> by_order;
  run->book.each([&](const std::string& name, const detail::StepBook::Entry& entry) {
    const detail::StepRecord& record = *entry.record;
    const bool moved_away =
        record.sharing && !record.sharing->quest.empty() && runner_->table.find(record.sharing->quest) != run;
    if (!record.listing || moved_away) return;
    const auto [place, is_new] = by_order.try_emplace(record.order);
    if (is_new || entry.claim == detail::Claim::as_own_name) place->second = record.objective(name);
    if (has_ended(run->status) && !record.done()) place->second.state = ObjectiveState::cancelled;
  });
  for (const LiveStep* const step : run->live) {
    if (!step->spec().text.empty()) by_order[step->record().order] = step->objective();
  }
  std::vector<Objective> journal;
  journal.reserve(by_order.size());
  for (auto& [order, objective] : by_order) journal.push_back(translated(std::move(objective)));
  return journal;
}

bool QuestBook::playing() const {
  return std::ranges::any_of(runner_->table.runs(), [](const auto& run) { return run->playing(); });
}

}  // namespace tickweave
