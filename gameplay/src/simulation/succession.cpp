// Handing a Simulation over to another process, which may be of another build.

#include "checks/load_changes.hpp"
#include "simulation/outside_calls.hpp"
#include "simulation/rewinder.hpp"

namespace tickweave {
namespace detail {
namespace {

/// Lets an archive reach something that must not be copied.
template <class T>
struct InPlace {
  void sync(Archive& archive) const { value->sync(archive); }
  T* value;
};

struct Present {
  void sync(Archive& archive) {
    SharedPages shared;
    checkpoint.sync(archive, shared);
  }
  Checkpoint checkpoint;
};

/// Syncs the size of a list, and then each item through `sync_item`.
template <class List, class SyncItem>
void sync_each(Archive& archive, List& list, const SyncItem& sync_item) {
  std::uint64_t size = list.size();
  archive(size);
  for (std::size_t at = 0; at != size && !archive.error(); ++at)
    sync_item(archive.loading() ? list.emplace_back() : list[at]);
}

/// Whether there is a value, which it makes in loading.
template <class T>
bool sync_presence(Archive& archive, std::optional<T>& value) {
  bool present = value.has_value();
  archive(present);
  if (present && archive.loading()) value.emplace();
  return present;
}

std::vector<std::string> changes_in(const GameBase& game, const SaveGame& save, LoadChanges& changes) {
  std::vector<std::string> lines;
  for (const QuestChange& change : changes.compare(save, game.quest_runner())) {
    if (changes.is_news(change)) lines.push_back(change.text());
  }
  for (const BehaviourChange& change : game.behaviour_runner().changes) lines.push_back(change.text());
  return lines;
}

}  // namespace

void Checkpoint::sync(Archive& archive, SharedPages& shared) {
  archive(tick, start.seed, surroundings, time, first_call, exact);
  std::optional<SaveGame>& kept = begun ? begun : start.save;
  if (!sync_presence(archive, kept)) return;
  SaveGame& save = *kept;
  archive(save.info, save.names, save.state);
  sync_each(archive, save.history.sections, [&](SavedHistory::Section& section) {
    archive(section.name);
    section.entries.sync_sharing(archive, shared);
  });
}

void Timeline::sync(Archive& archive, SharedPages& shared) {
  archive(now, latest_added_);
  sync_each(archive, checkpoints_, [&](Checkpoint& checkpoint) { checkpoint.sync(archive, shared); });
  sync_each(archive, hashes_, [&](std::uint64_t& hash) { archive(hash); });
  sync_each(archive, input_, [&](auto& event) { archive(event); });
  sync_each(archive, results_, [&](Result& result) { archive(result); });
  if (!archive.loading()) return;
  for (const Checkpoint& checkpoint : checkpoints_) count_memory(checkpoint, 1);
  for (Result& result : std::exchange(results_, {})) keep(std::move(result));
  inherited_to = last();
}

void Rewinder::sync(Archive& archive) {
  SharedPages shared;
  timeline_.sync(archive, shared);
  if (!sync_presence(archive, looping_)) return;
  archive(looping_->moment);
  looping_->start.sync(archive, shared);
  looping_->present.sync(archive, shared);
}

}  // namespace detail

Bytes Simulation::hand_over_present() const {
  if (rewinder_) return to_packed_bytes(detail::Present{rewinder_->present()});
  return to_packed_bytes(detail::Present{{.tick = tick_,
                                          .start = {seed_, current().base().save()},
                                          .surroundings = surroundings(),
                                          .time = time(),
                                          .exact = true}});
}

Bytes Simulation::hand_over_past() const {
  Bytes past;
  if (!rewinder_) return past;
  past.reserve(rewinder_->span().bytes);
  detail::save_with(Archive::packing_to(past), detail::InPlace{rewinder_.get()});
  return past;
}

Result<std::vector<std::string>> Simulation::take_over(std::string_view present, std::string_view past) {
  if (game_ || recorder_ || replayer_)
    throw Misuse{"a simulation takes over before it has a game, a recording or a replay"};
  Result<detail::Present> read = from_bytes<detail::Present>(present);
  if (!read || !read->checkpoint.start.save) return fail("what was handed over is damaged");
  detail::Checkpoint& checkpoint = read->checkpoint;

  detail::LoadChanges changes;
  const auto note = [&changes](const detail::LiveStep& step) { changes.note(step); };
  Result<std::unique_ptr<detail::AnyGame>> game = make(checkpoint.start, {.on_step = note, .quiet = true});
  if (!game) return fail(game.error());
  std::vector<std::string> lines = detail::changes_in((*game)->base(), *checkpoint.start.save, changes);

  if (!rewinder_) {
    undone_ = scheduler().now() - checkpoint.time;
    put_in_place(std::move(*game), checkpoint.start, &checkpoint.surroundings, Restoring::everything);
    return lines;
  }
  tick_ = checkpoint.tick;  // From which a new timeline counts.
  rewinder_ = std::make_unique<detail::Rewinder>(*this, rewinder_->options());
  if (!past.empty() && !from_bytes(past, detail::InPlace{rewinder_.get()})) {
    lines.emplace_back("the timeline is damaged, and begins afresh");
    rewinder_ = std::make_unique<detail::Rewinder>(*this, rewinder_->options());
  }
  rewinder_->go_on_from(std::move(*game), std::move(checkpoint));
  if (const Result<> looping = rewinder_->loop_on(); !looping) lines.push_back(looping.error().message);
  return lines;
}

}  // namespace tickweave
