#pragma once

#include <algorithm>
#include <tickweave/core/archive.hpp>
#include <tickweave/gameplay/script/detail/actor_table.hpp>

namespace tickweave {

/// Names one actor of a container for good: after a removal it names no other. It can be saved, and be an event's key.
template <class T>
class Id {
public:
  static constexpr bool pass_by_value = true;

  /// It names nobody.
  Id() = default;
  explicit Id(std::uint64_t number) : number_(number) {}

  [[nodiscard]] std::uint64_t number() const { return number_; }
  explicit operator bool() const { return number_ != 0; }

  /// Of two actors, the older comes first.
  friend auto operator<=>(Id, Id) = default;
  void sync(Archive& archive) { archive("id", number_); }

private:
  std::uint64_t number_ = 0;
};

/// The characters, shots or doors of one kind, as a member of your world. Walk it as you would a map:
///
///     for (auto& [id, foe] : world.foes)
///
/// An actor never moves in memory. Adding and removing are safe during such a walk, which may or may not meet those
/// that were added. Removing an actor stops its behaviours, and so does moving or assigning to the container.
/// A copy has the same actors under the same ids, and no behaviours.
template <class T>
class Actors {
public:
  using value_type = std::pair<const Id<T>, T>;

  template <class Value>
  class Iterator {
  public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Actors::value_type;
    using difference_type = std::ptrdiff_t;
    using pointer = Value*;
    using reference = Value&;

    Iterator() = default;
    explicit Iterator(const detail::ActorTable& table) : table_(&table), slot_(table.used_from(0)) {}

    reference operator*() const { return static_cast<Cell*>(table_->in_slot(slot_))->entry; }
    pointer operator->() const { return &**this; }
    Iterator& operator++() {
      slot_ = table_->used_from(slot_ + 1);
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, std::next(*this)); }
    friend bool operator==(Iterator a, Iterator b) { return a.slot_ == b.slot_; }

  private:
    const detail::ActorTable* table_ = nullptr;
    std::size_t slot_ = detail::ActorTable::no_slot;
  };

  Actors() = default;
  Actors(Actors&&) noexcept = default;
  Actors(const Actors& other)
    requires std::is_copy_constructible_v<T>
      : table_(other.table_.without_actors()) {
    for (const auto& [id, actor] : other) put(id, actor);
  }
  Actors& operator=(Actors other) noexcept {
    table_ = std::move(other.table_);
    return *this;
  }
  ~Actors() = default;

  /// Throws Misuse if there are 16 million already.
  Id<T> add(T actor) {
    const Id<T> id{table_.take_id()};
    put(id, std::move(actor));
    return id;
  }

  /// False if it was gone. A behaviour that removes its own actor can use that until its next co_await.
  bool remove(Id<T> id) { return table_.remove(id.number()); }
  void clear() { table_.clear(); }

  /// Null if it is gone.
  [[nodiscard]] T* find(Id<T> id) { return actor_in(table_.find(id.number())); }
  [[nodiscard]] const T* find(Id<T> id) const { return actor_in(table_.find(id.number())); }
  [[nodiscard]] bool contains(Id<T> id) const { return find(id) != nullptr; }

  /// Throws Misuse if it is gone.
  [[nodiscard]] T& at(Id<T> id) { return *actor_in(&table_.at(id.number())); }
  [[nodiscard]] const T& at(Id<T> id) const { return *actor_in(&table_.at(id.number())); }

  [[nodiscard]] std::size_t size() const { return table_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  [[nodiscard]] auto begin() { return Iterator<value_type>{table_}; }
  [[nodiscard]] auto end() { return Iterator<value_type>{}; }
  [[nodiscard]] auto begin() const { return Iterator<const value_type>{table_}; }
  [[nodiscard]] auto end() const { return Iterator<const value_type>{}; }

  void sync(Archive& archive) {
    table_.sync(archive, [](Archive& own, detail::ActorTable& table, std::uint64_t id) {
      if (own.loading()) table.put(*new Cell{Id<T>{id}});
      detail::Values::any(own, *actor_in(table.find(id)));
    });
  }

  /// For the behaviours' runner.
  [[nodiscard]] detail::ActorPlace place_of(Id<T> id) const {
    detail::ActorCell* const cell = table_.find(id.number());
    return {actor_in(cell), cell};
  }

private:
  static_assert(alignof(T) <= alignof(std::max_align_t), "An actor cannot be over-aligned.");

  struct Cell final : detail::ActorCell, detail::Pooled<Cell> {
    explicit Cell(Id<T> named, T actor = T()) : ActorCell(named.number()), entry(named, std::move(actor)) {}
    value_type entry;
  };

  static T* actor_in(detail::ActorCell* cell) {
    return cell != nullptr ? &static_cast<Cell*>(cell)->entry.second : nullptr;
  }

  void put(Id<T> id, T actor) { table_.put(*new Cell{id, std::move(actor)}); }

  detail::ActorTable table_;
};

}  // namespace tickweave

template <class T>
struct std::hash<tickweave::Id<T>> {  // NOLINT(bugprone-std-namespace-modification): it is for a type of ours
  std::size_t operator()(tickweave::Id<T> id) const {
    return static_cast<std::size_t>(id.number() >> tickweave::detail::ActorTable::slot_bits);
  }
};
