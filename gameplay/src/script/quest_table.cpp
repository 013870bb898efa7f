#include <tickweave/gameplay/log/detail/log_state.hpp>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_table.hpp>

namespace tickweave::detail {

void QuestRun::sync(Archive& archive) {
  for (LiveStep* const step : live) step->update_progress();
  // A suspended quest is saved as active, so that a build which can run it does.
  QuestStatus saved = has_ended(status) ? status : QuestStatus::active;
  archive(id, script_name, saved, ended_entry);
  if (!has_ended(saved) && saved != QuestStatus::active) archive.refuse("a quest's status is out of range");
  if (!has_ended(saved)) archive(records);
  if (archive.loading()) status = saved;
}

QuestRun* QuestTable::find(std::string_view id) const {
  const auto found = places_.find(std::string{id});
  return found != places_.end() ? runs_[found->second].get() : nullptr;
}

QuestStatus QuestTable::status(std::string_view id) const {
  const QuestRun* const run = find(id);
  return run != nullptr ? run->status : QuestStatus::unstarted;
}

Ref<QuestRun> QuestTable::add(std::string id, std::string script) {
  auto run = make_ref<QuestRun>();
  run->id = std::move(id);
  run->script_name = std::move(script);
  const auto [place, is_new] = places_.try_emplace(run->id, runs_.size());
  (is_new ? runs_.emplace_back() : runs_[place->second]) = run;
  return run;
}

void QuestTable::sync(Archive& archive) {
  auto count = static_cast<std::uint32_t>(runs_.size());
  archive(next_order, count);
  if (archive.loading() && next_order > max_saved_counter) archive.refuse("its count of steps is out of range");
  for (std::size_t at = 0; at < count && !archive.error(); ++at) {
    if (archive.loading()) runs_.push_back(make_ref<QuestRun>());
    archive(*runs_[at]);
    if (archive.loading() && !places_.try_emplace(runs_[at]->id, at).second)
      archive.refuse("two quests have the same id");
  }
}

}  // namespace tickweave::detail
