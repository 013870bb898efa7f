#pragma once

#include <array>
#include <map>
#include <tickweave/gameplay/log/detail/topic.hpp>
#include <vector>

namespace tickweave::detail {

/// A saved counter above this is refused, so that counting on from it never wraps.
inline constexpr std::uint64_t max_saved_counter = std::uint64_t{1} << 62U;

/// What is saved of a log, other than its history.
struct LogPosition {
  EntryId next_id = 1;
  EntryId first_undelivered = 1;
  Duration retention{};
  void sync(auto& archive) {
    archive("next_id", next_id, "first_undelivered", first_undelivered, "retention", retention);
  }
};

/// The state behind a GameLog.
class LogState final : public Source {
public:
  explicit LogState(ClockState& timing);
  ~LogState() override;

  template <class E>
  EventTopic<E>& topic() {
    const Tagged& recent = recent_for(&type_tag<E>);
    if (recent.tag == &type_tag<E>) [[likely]]
      return static_cast<EventTopic<E>&>(*recent.topic);
    const Factory make = []() -> Topic& { return *new EventTopic<E>; };
    return static_cast<EventTopic<E>&>(find_or_add(&type_tag<E>, TypeId::of<E>, make));
  }

  template <class E>
  EntryId emit(E event) {
    EventTopic<E>& to = topic<E>();
    const auto [from, entry, hash, id] = to.add(next_id, clock->now, std::move(event));
    if constexpr (KeyedEvent<E>) prefetch(&to.tasks->queue_of(hash));
    // Member by member: GCC would build the whole on the stack, and stall in copying it.
    Undelivered& added = pending_.emplace_back();
    added.topic = from;
    added.entry = entry;
    added.hash = hash;
    added.id = id;
    return next_id++;
  }

  bool deliver() override;
  void tidy() override;

  /// From now on each tick encodes its own entries, so that no save has a whole history to encode.
  void prepare_for_saves() { encodes_each_tick_ = true; }

  [[nodiscard]] LogPosition position() const;

  // These two throw what an event's sync() does.
  [[nodiscard]] SavedHistory history();
  [[nodiscard]] std::uint64_t history_digest();

  /// Only for a log that has not been used.
  [[nodiscard]] Result<> restore(const LogPosition& position, const SavedHistory& history);

  /// The encoded entries of that type which were loaded and are still to be delivered.
  [[nodiscard]] std::map<EntryId, Encoded> undelivered(std::string_view event) const;

  /// Offers the behaviours an entry that they had to put off.
  void offer_again(std::string_view event, const SavedEntry& entry);

  /// The loaded types that the game has not used, so that nobody knows whether their entries decode.
  [[nodiscard]] std::vector<std::string> unread() const;

  NameTable names;  // Of all that its game saves.
  Ref<ClockState> clock;
  EntryId next_id = 1;
  EntryId first_undelivered = 1;
  Duration retention = std::chrono::seconds{60};
  std::vector<std::string> problems;

private:
  using Factory = Topic& (*)();

  struct Tagged {
    const void* tag = nullptr;
    Topic* topic = nullptr;
  };

  struct Typed {
    TypeId type;
    Topic* topic;
  };

  Tagged& recent_for(const void* tag) { return recent_[reinterpret_cast<std::uintptr_t>(tag) % recent_.size()]; }
  Topic& find_or_add(const void* tag, TypeId (*type)(), Factory make);
  Topic& add_topic(TypeId type, Factory make);
  void adopt_loaded(Topic& loaded, Topic& typed);

  // A type's tag is a quick way to its topic. Each shared library has its own tag for a type, and the TypeId is what
  // leads them all to one topic.
  std::array<Tagged, 64> recent_{};
  std::vector<Tagged> tagged_;  // Sorted by tag.
  std::vector<Typed> typed_;
  std::vector<Ref<Topic>> topics_;
  std::vector<Topic*> loaded_;  // Those whose type has not been used yet.
  bool encodes_each_tick_ = false;
  std::vector<Undelivered> pending_;  // By id. Those below first_undelivered stay until the end of deliver().
};

}  // namespace tickweave::detail
