#pragma once

#include <optional>
#include <tickweave/core/controls.hpp>

namespace tickweave {

/// How a Simulation keeps its past.
struct TimelineOptions {
  /// Above this, old snapshots are thinned out, and then the oldest ticks are forgotten.
  std::uint64_t most_bytes = std::uint64_t{32} << 20U;

  /// While it is down, each step goes back by `speed` ticks, and the game sees no input.
  std::optional<Control> key{};
  int speed = 2;

  /// Whether a seek may start from the nearest snapshot, which starts `play` afresh, rather than from where the game
  /// was begun or loaded. By default it may if the catalog has a behaviour, until a snapshot leads to a wrong hash.
  /// A game without behaviours may well keep in the locals of its tasks what no hash can see.
  std::optional<bool> from_snapshots{};

  /// Whether I/O that is awaited without recorded() ends the timeline, rather than throwing Misuse.
  bool gives_way = false;

  friend bool operator==(const TimelineOptions&, const TimelineOptions&) = default;
  void sync(auto& archive) {
    archive("most_bytes", most_bytes, "key", key, "speed", speed, "from_snapshots", from_snapshots);
  }
};

/// A stretch of a timeline: from before tick `from` to before tick `to`.
struct Moment {
  std::int64_t from = 0;
  std::int64_t to = 0;

  friend bool operator==(const Moment&, const Moment&) = default;
  void sync(auto& archive) { archive("from", from, "to", to); }
};

/// The ticks that a timeline can go to. It counts as Simulation::tick() does, but goes on counting across a load.
struct TimelineSpan {
  std::int64_t first = 0;
  std::int64_t now = 0;
  std::int64_t last = 0;  ///< After a seek, it lies ahead until the game plays on.
  std::size_t snapshots = 0;
  std::uint64_t bytes = 0;
  std::optional<Moment> looped{};  ///< While there is one, `now` runs through it.
};

}  // namespace tickweave
