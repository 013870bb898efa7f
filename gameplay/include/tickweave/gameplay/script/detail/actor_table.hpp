#pragma once

#include <tickweave/core/archive.hpp>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/detail/ref.hpp>
#include <tickweave/gameplay/script/detail/chain.hpp>
#include <vector>

namespace tickweave::detail {

class Mind;
struct OnActor;

/// What holds one actor. Its behaviours keep it alive, so one that is running never loses its actor's memory.
struct ActorCell : Counted {
  explicit ActorCell(std::uint64_t named) : id(named) {}

  Chain<Mind, OnActor> minds;
  std::uint64_t id;
};

/// An actor, and its cell if it lives in a container.
struct ActorPlace {
  void* actor = nullptr;
  ActorCell* cell = nullptr;
};

/// The part of Actors that does not depend on their type.
///
/// An id is a serial number, which is never used again, above the number of a slot. A new actor takes the lowest free
/// slot, so the free list follows from the ids in a save, and a loaded game hands out the same ids as the saved one.
class ActorTable {
public:
  static constexpr unsigned slot_bits = 24;
  static constexpr std::size_t no_slot = ~std::size_t{};

  ActorTable() = default;
  ActorTable(ActorTable&& other) noexcept;
  ActorTable& operator=(ActorTable&& other) noexcept;
  ~ActorTable() { clear(); }

  /// For a copy, which must put() a cell for each id.
  [[nodiscard]] ActorTable without_actors() const;

  /// Reserves a slot, for put().
  [[nodiscard]] std::uint64_t take_id();
  void put(ActorCell& cell) {
    slots_[slot_of(cell.id)] = cell;
    ++size_;
  }

  bool remove(std::uint64_t id) noexcept;
  void clear() noexcept;

  [[nodiscard]] ActorCell* find(std::uint64_t id) const {
    ActorCell* const cell = slot_of(id) < slots_.size() ? in_slot(slot_of(id)) : nullptr;
    return cell != nullptr && cell->id == id ? cell : nullptr;
  }
  [[nodiscard]] ActorCell& at(std::uint64_t id) const;
  [[nodiscard]] ActorCell* in_slot(std::size_t slot) const { return slots_[slot].get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// The first slot from `slot` on that has an actor, or no_slot.
  [[nodiscard]] std::size_t used_from(std::size_t slot) const {
    while (slot < slots_.size() && !slots_[slot]) ++slot;
    return slot < slots_.size() ? slot : no_slot;
  }

  /// Saves or loads the actor with that id. To load it, it must first put() its cell.
  using SyncActor = void (*)(Archive& archive, ActorTable& table, std::uint64_t id);
  void sync(Archive& archive, SyncActor sync_actor);

private:
  static std::size_t slot_of(std::uint64_t id) { return static_cast<std::size_t>(id & ((1U << slot_bits) - 1)); }

  void stop_behaviours() noexcept;
  [[nodiscard]] std::vector<std::uint64_t> serials() const;
  void make_slots(Archive& archive, const std::vector<std::uint64_t>& serials);

  std::vector<Ref<ActorCell>> slots_;
  std::vector<std::uint32_t> free_;  // A heap, with the lowest on top.
  std::uint64_t added_ = 0;          // The latest serial number.
  std::size_t size_ = 0;
};

}  // namespace tickweave::detail
