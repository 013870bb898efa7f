#pragma once

// Looking into a running game, for tools such as the inspector. Each of these is called between ticks.

#include <tickweave/gameplay/game.hpp>
#include <tickweave/gameplay/save/save_view.hpp>

namespace tickweave {

/// The actors of a tw::Actors are named by their serial numbers, as in ActorView.
[[nodiscard]] SaveNode world_of(const GameBase& game);

/// A behaviour that is running. Its members are its arguments, if it has any, and the entries of its journal.
using BehaviourView = SaveNode;

struct ActorView {
  std::string type;          ///< Empty for the behaviours that have no actor.
  std::uint64_t serial = 0;  ///< It was the Nth to be added to its container. Zero if it lives in none.
  SaveNode fields{};
  std::vector<BehaviourView> behaviours{};
};

/// The actors that run a behaviour, in the order in which their first began.
[[nodiscard]] std::vector<ActorView> actors_of(const GameBase& game);

struct StepView {
  std::string name;
  std::string kind;   ///< Such as `count`.
  std::string state;  ///< Such as `under way` or `done`.
};

/// The steps that a quest has come to, in the order they began. Of a repeat it has only the current pass.
[[nodiscard]] std::vector<StepView> steps_of(const GameBase& game, std::string_view quest);

struct EventView {
  EntryId id = 0;
  Duration time{};
  SaveNode event;  ///< Its name is that of its type.
};

/// Those among the log's latest `count` entries that a save keeps, oldest first.
[[nodiscard]] std::vector<EventView> latest_events_of(const GameBase& game, std::size_t count);

}  // namespace tickweave
