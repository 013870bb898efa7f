#include <algorithm>
#include <tickweave/gameplay/script/detail/actor_table.hpp>
#include <tickweave/gameplay/script/detail/mind.hpp>

namespace tickweave::detail {
namespace {

constexpr std::size_t most_slots = std::size_t{1} << ActorTable::slot_bits;
constexpr std::uint64_t most_serials = std::uint64_t{1} << (63U - ActorTable::slot_bits);

void stop_behaviours_of(ActorCell& cell) noexcept {
  const Ref alive{cell};
  while (!cell.minds.empty()) cell.minds.first().stop();
}

}  // namespace

ActorTable::ActorTable(ActorTable&& other) noexcept { *this = std::move(other); }

// A behaviour finds its actor again through the world, so it cannot follow that into another container.
ActorTable& ActorTable::operator=(ActorTable&& other) noexcept {
  clear();
  other.stop_behaviours();
  slots_ = std::exchange(other.slots_, {});
  free_ = std::exchange(other.free_, {});
  size_ = std::exchange(other.size_, 0);
  added_ = std::max(added_, other.added_);
  return *this;
}

ActorTable ActorTable::without_actors() const {
  ActorTable copy;
  copy.slots_.resize(slots_.size());
  copy.free_ = free_;
  copy.added_ = added_;
  return copy;
}

std::uint64_t ActorTable::take_id() {
  if (free_.empty()) {
    if (slots_.size() == most_slots) throw Misuse{"a container holds at most 16,777,216 actors"};
    free_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  std::ranges::pop_heap(free_, std::greater{});
  const std::uint32_t slot = free_.back();
  free_.pop_back();
  return (++added_ << slot_bits) | slot;
}

ActorCell& ActorTable::at(std::uint64_t id) const {
  ActorCell* const cell = find(id);
  if (cell == nullptr) throw Misuse{"that actor is gone. If it may be, use find() in place of at()"};
  return *cell;
}

// The table is in order before any behaviour stops, since their destructors may use it.
bool ActorTable::remove(std::uint64_t id) noexcept {
  if (find(id) == nullptr) return false;
  const Ref<ActorCell> cell = std::move(slots_[slot_of(id)]);
  --size_;
  free_.push_back(static_cast<std::uint32_t>(slot_of(id)));
  std::ranges::push_heap(free_, std::greater{});
  stop_behaviours_of(*cell);
  return true;
}

void ActorTable::clear() noexcept {
  while (size_ > 0) {
    for (std::size_t slot = used_from(0); slot != no_slot; slot = used_from(slot + 1)) remove(slots_[slot]->id);
  }
  slots_.clear();
  free_.clear();
}

void ActorTable::stop_behaviours() noexcept {
  for (std::size_t slot = used_from(0); slot != no_slot; slot = used_from(slot + 1)) stop_behaviours_of(*slots_[slot]);
}

// For each slot up to the last in use. Zero stands for a free one.
std::vector<std::uint64_t> ActorTable::serials() const {
  std::vector<std::uint64_t> serials;
  serials.reserve(slots_.size());
  for (const Ref<ActorCell>& cell : slots_) serials.push_back(cell ? cell->id >> slot_bits : 0);
  while (!serials.empty() && serials.back() == 0) serials.pop_back();
  return serials;
}

void ActorTable::make_slots(Archive& archive, const std::vector<std::uint64_t>& serials) {
  const auto was_given = [this](std::uint64_t serial) { return serial <= added_; };
  if (added_ > most_serials || serials.size() > most_slots || !std::ranges::all_of(serials, was_given))
    return archive.refuse("its actors' ids are out of range");
  slots_.resize(serials.size());
  for (std::uint32_t slot = 0; slot != serials.size(); ++slot) {
    if (serials[slot] == 0) free_.push_back(slot);
  }
}

void ActorTable::sync(Archive& archive, SyncActor sync_actor) {
  if (archive.loading()) clear();
  std::vector<std::uint64_t> by_slot = serials();
  ByHand actors{[&](Wire& wire) {
    if (archive.loading()) make_slots(archive, by_slot);
    wire.fixed_count(Tag::list, slots_.size() - free_.size());
    for (std::size_t slot = 0, index = 0; slot != by_slot.size() && !wire.failed(); ++slot) {
      if (by_slot[slot] == 0) continue;
      sync_actor(archive, *this, (by_slot[slot] << slot_bits) | slot);
      if (wire.failed()) wire.failed_in_item(index);
      ++index;
    }
  }};
  archive("added", added_, "serials", by_slot, "actors", actors);
}

}  // namespace tickweave::detail
