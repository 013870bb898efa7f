#pragma once

#include <tickweave/gameplay/script/detail/behaviour_runner.hpp>

namespace tickweave::detail {

/// What a save says of a behaviour, other than its name, arguments and journal.
struct MindFacts {
  void sync(Archive& archive) {
    sync_unless_blank(archive, "actor", actor, "owner", owner, "watch", watch, "restarted", restarted);
    std::optional<Life> unusual = life != Life::starts_again ? std::optional{life} : std::nullopt;
    sync_unless_blank(archive, "life", unusual);
    life = unusual.value_or(Life::starts_again);
  }

  std::uint64_t actor = 0;
  std::uint32_t owner = 0;  // Its place in the save, counted from 1. It comes before those that it owns.
  std::uint64_t watch = 0;
  bool restarted = false;
  Life life = Life::starts_again;
};

/// The behaviours of a save, from when it is read until they are resumed.
struct SavedBehaviours {
  /// A part of `values`.
  struct Value {
    std::size_t start = 0;
    std::size_t size = 0;
  };

  struct One {
    std::string_view name;  // It lies in the game's NameTable.
    MindFacts facts;
    Value arguments;
    Value journal;
  };

  [[nodiscard]] std::string_view operator[](Value value) const {
    return std::string_view{values}.substr(value.start, value.size);
  }

  std::map<std::string, SavedLane> lanes;
  std::vector<One> running;
  Bytes values;
  std::vector<std::pair<const BehaviourScript*, std::uint64_t>> orphans;  // Actors that end with one which is gone.
};

}  // namespace tickweave::detail
