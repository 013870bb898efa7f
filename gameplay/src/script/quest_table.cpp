#include <algorithm>
#include <tickweave/gameplay/log/detail/log_state.hpp>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_table.hpp>

namespace tickweave::detail {
namespace {

void add_former(std::vector<std::string>& former, const std::string& name) {
  if (std::ranges::find(former, name) == former.end()) former.push_back(name);
}

void rename(std::string& present, std::vector<std::string>& former, const std::string& name) {
  add_former(former, present);
  std::erase(former, name);
  present = name;
}

struct SavedRun {
  Ref<QuestRun> run;

  void sync(Archive& archive) {
    if (archive.loading()) run = make_ref<QuestRun>();
    for (LiveStep* const step : run->live) step->update_progress();
    run->sync(archive);
  }
};

/// An Archive saves it as a map, and keeps its order.
struct RunsById : std::vector<std::pair<std::string, SavedRun>> {
  using key_type = std::string;
  using mapped_type = SavedRun;
};

}  // namespace

QuestRun* QuestTable::find(std::string_view id) const {
  const auto found = places_.find(std::string{id});
  return found != places_.end() ? found->second->get() : nullptr;
}

QuestStatus QuestTable::status(std::string_view id) const {
  const QuestRun* const run = find(id);
  return run != nullptr && !run->forgotten ? run->status : QuestStatus::unstarted;
}

bool QuestTable::add(std::string id, const Ref<QuestRun>& run) {
  run->id = std::move(id);
  const auto place = runs_.insert(runs_.end(), run);
  return places_.try_emplace(run->id, place).second && std::ranges::all_of(run->former_ids, [&](const auto& former) {
           return places_.try_emplace(former, place).second;
         });
}

void QuestTable::name_after(QuestRun& run, const QuestScript& script) {
  const bool shares_name = run.id == run.script_name;
  if (run.script_name != script.name) rename(run.script_name, run.former_scripts, script.name);
  for (const std::string& name : script.former_names) add_former(run.former_scripts, name);
  if (!shares_name || run.former_scripts.empty()) return;

  // A quest whose id is its script's name is renamed with it, unless another has that id.
  const Runs::iterator place = places_.at(run.id);
  const auto take_id = [&](const std::string& id) { return places_.try_emplace(id, place).first->second == place; };
  if (run.id != script.name && take_id(script.name)) {
    rename(run.id, run.former_ids, script.name);
    run.ended_entry = 0;  // That entry has the old id, so nobody waits for it.
  }
  for (const std::string& name : script.former_names) {
    if (name != run.id && take_id(name)) add_former(run.former_ids, name);
  }
}

Ref<QuestRun> QuestTable::renew(const QuestRun& run) {
  drop_moved_steps(run);
  auto fresh = make_ref<QuestRun>();
  fresh->id = run.id;
  fresh->former_ids = run.former_ids;
  fresh->script_name = run.script_name;
  fresh->former_scripts = run.former_scripts;
  fresh->parameters = run.parameters;
  return *places_.at(run.id) = fresh;
}

void QuestTable::move_to_end(const QuestRun& run) { runs_.splice(runs_.end(), runs_, places_.at(run.id)); }

void QuestTable::forget(const QuestRun& run) {
  const Runs::iterator place = places_.at(run.id);
  places_.erase(run.id);
  for (const std::string& id : run.former_ids) places_.erase(id);
  runs_.erase(place);
}

// The quests that they came from have those records too.
void QuestTable::drop_moved_steps(const QuestRun& run) {
  const auto moved_here = [&](const auto& named) {
    const Sharing* const sharing = named.second.record->sharing.get();
    return sharing != nullptr && !sharing->quest.empty() && find(sharing->quest) == &run;
  };
  if (std::ranges::none_of(run.book.entries, moved_here)) return;
  for (const Ref<QuestRun>& other : runs_) {
    if (other.get() != &run) std::erase_if(other->book.entries, moved_here);
  }
}

void QuestTable::sync(Archive& archive) {
  RunsById saved;
  saved.reserve(runs_.size());
  for (const Ref<QuestRun>& run : runs_) saved.emplace_back(run->id, SavedRun{run});
  archive("quests", saved, "next_order", next_order, "next_sharing", next_sharing);
  if (!archive.loading() || archive.error()) return;

  if (next_order == 0 || std::max(next_order, next_sharing) > max_saved_counter)
    archive.refuse("its count of steps is out of range");
  std::map<std::uint64_t, Ref<StepRecord>> shared;
  places_.reserve(saved.size());
  for (auto& [id, loaded] : saved) {
    if (!add(std::move(id), loaded.run)) archive.refuse("two quests have the same id");
    if (next_sharing > 1) loaded.run->book.unite(shared);
  }
}

}  // namespace tickweave::detail
