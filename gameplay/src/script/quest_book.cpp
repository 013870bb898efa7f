#include <algorithm>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/quest_book.hpp>

namespace tickweave {

using detail::LiveStep;
using detail::QuestRun;

std::string_view to_text(QuestStatus status) {
  constexpr std::array names{"unstarted", "active", "done", "failed", "abandoned", "suspended"};
  const auto place = static_cast<std::size_t>(status);
  return place < names.size() ? names[place] : "unknown";
}

bool QuestBook::start(std::string_view id, std::string_view script) {
  if (status(id) != QuestStatus::unstarted) return false;
  runner_->begin(std::string{id}, std::string{script});
  return true;
}

bool QuestBook::restart(std::string_view id) {
  if (!has_ended(status(id))) return false;
  runner_->begin(std::string{id}, runner_->table.find(id)->script_name);
  return true;
}

bool QuestBook::abandon(std::string_view id) {
  const QuestStatus now = status(id);
  if (now != QuestStatus::active && now != QuestStatus::suspended) return false;
  runner_->end(*runner_->table.find(id), QuestStatus::abandoned);
  return true;
}

QuestStatus QuestBook::status(std::string_view id) const { return runner_->table.status(id); }

QuestInfo QuestBook::info(std::string_view id) const {
  const QuestRun* const run = runner_->table.find(id);
  const detail::QuestScript* const script = runner_->script_named(run != nullptr ? run->script_name : id);
  QuestInfo info{std::string{id}, script != nullptr ? script->title : std::string{id}, QuestStatus::unstarted, {}, {}};
  if (run != nullptr) info.status = run->status;
  if (run == nullptr || has_ended(run->status)) return info;
  info.problem = run->problem;
  std::vector<LiveStep*> steps = run->live;
  std::ranges::sort(steps, {}, [](const LiveStep* step) { return step->record().order; });
  for (const LiveStep* const step : steps) {
    if (step->is_objective()) info.objectives.push_back(step->objective());
  }
  return info;
}

std::vector<QuestInfo> QuestBook::list() const {
  std::vector<QuestInfo> quests;
  quests.reserve(runner_->table.runs().size());
  for (const auto& run : runner_->table.runs()) quests.push_back(info(run->id));
  return quests;
}

bool QuestBook::playing() const {
  const auto is_play = [](const LiveStep* step) { return step->record().kind == detail::StepKind::play; };
  return std::ranges::any_of(runner_->table.runs(),
                             [&](const auto& run) { return std::ranges::any_of(run->live, is_play); });
}

}  // namespace tickweave
