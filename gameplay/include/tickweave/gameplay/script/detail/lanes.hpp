#pragma once

#include <deque>
#include <tickweave/gameplay/log/game_log.hpp>

namespace tickweave::detail {

/// An event that a behaviour would have taken, had it not been paused.
struct HeldEvent {
  std::string type;
  EntryId id = 0;
  Encoded event;
  void sync(Archive& archive) { archive("type", type, "id", id, "event", event); }
};

/// What is saved of a lane.
struct SavedLane {
  ClockReading reading;
  std::deque<HeldEvent> held;
  void sync(Archive& archive);
};

/// One of a game's clocks, and the behaviours that live by it.
struct Lane {
  Lane(std::string called, const Clock& of_game);

  std::string name;  // Empty for the game's own clock.
  Clock clock;
  Clock behaviours_clock;  // It has the same time, and its turn comes after that of quests and before that of tasks.
  std::deque<HeldEvent> held;

  // Whether the latest entry that was offered here is held. It is decided once, even if a behaviour then pauses.
  EntryId latest = 0;
  bool holds_latest = false;
};

/// A game's lanes. In the first tick after a pause, it offers each lane the events that it held, in order.
class Lanes final : public Source {
public:
  Lanes(Clock game_clock, LogState& log);

  /// Makes those that it lacks.
  void add(const std::vector<std::string>& names);

  [[nodiscard]] Lane& operator[](std::size_t index) { return lanes_[index]; }

  /// Throws Misuse if there is none of that name.
  [[nodiscard]] Lane& named(std::string_view name);

  [[nodiscard]] Lane& of(const ClockState& behaviours_clock);

  /// Whether the behaviours of `lane` may take this entry now. If they must wait, it is kept for them.
  template <class E>
  [[nodiscard]] bool admits(Lane& lane, const Entry<E>& entry) {
    if (catching_up_ != nullptr) return catching_up_ == &lane;
    if (std::exchange(lane.latest, entry.id) == entry.id) return !lane.holds_latest;
    lane.holds_latest = lane.clock.paused() || !lane.held.empty();
    if (lane.holds_latest) lane.held.push_back({std::string{E::name}, entry.id, {encode(entry.event, log_->names)}});
    return !lane.holds_latest;
  }

  bool deliver() override;

  /// The game's own clock is left out, unless it holds events.
  [[nodiscard]] std::map<std::string, SavedLane> save() const;

  /// Only for lanes that have not been used, once the game's own clock has its time.
  void load(std::map<std::string, SavedLane> saved);

private:
  Clock game_clock_;
  Ref<LogState> log_;
  std::deque<Lane> lanes_;
  Lane* catching_up_ = nullptr;
};

}  // namespace tickweave::detail
