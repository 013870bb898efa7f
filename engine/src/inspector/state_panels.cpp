// The panels that show a part of the game's state as a tree.

#include <format>
#include <ranges>
#include <tickweave/gameplay/inspection.hpp>

#include "inspector/panel.hpp"
#include "inspector/tree_view.hpp"

namespace tickweave::detail {
namespace {

using Rows = std::vector<TreeRow>;

class StatePanel final : public Panel {
public:
  StatePanel(std::string name, Simulation& simulation, Rows (*rows_of)(const GameBase&))
      : Panel(std::move(name)), simulation_(&simulation), rows_of_(rows_of) {}

  void refresh() override { tree_.set_rows(simulation_->has_game() ? rows_of_(simulation_->any_game()) : Rows{}); }
  void draw() override { tree_.draw(); }
  void sync(Archive& archive) override { archive(tree_); }

private:
  Simulation* simulation_;
  Rows (*rows_of_)(const GameBase&);
  TreeView tree_{0};
};

Rows world_rows(const GameBase& game) {
  const SaveNode world = world_of(game);
  Rows rows;
  for (const SaveNode& field : world.members.empty() ? std::span{&world, 1} : std::span{world.members})
    add_rows(rows, field, 0);
  return rows;
}

Rows actor_rows(const GameBase& game) {
  Rows rows;
  for (const ActorView& actor : actors_of(game)) {
    std::string running;
    for (const BehaviourView& behaviour : actor.behaviours) running += (running.empty() ? "" : ", ") + behaviour.name;
    const std::string name = actor.serial != 0 ? std::format("{} {}", actor.type, actor.serial) : actor.type;
    rows.push_back({0, name.empty() ? "(no actor)" : name, running});
    if (!actor.fields.name.empty()) add_rows(rows, actor.fields, 1);
    for (const BehaviourView& behaviour : actor.behaviours) {
      rows.push_back({1, behaviour.name, behaviour.members.empty() ? "" : behaviour.members.back().name});
      for (const SaveNode& entry : behaviour.members) add_rows(rows, entry, 2);
    }
  }
  return rows;
}

Rows log_rows(const GameBase& game) {
  constexpr std::size_t most_events = 1000;
  Rows rows;
  for (EventView& entry : latest_events_of(game, most_events) | std::views::reverse) {
    entry.event.name = std::format("{:.2f} s {}", to_seconds(entry.time), entry.event.name);
    add_rows(rows, entry.event, 0);
  }
  return rows;
}

}  // namespace

std::unique_ptr<Panel> world_panel(Simulation& simulation) {
  return std::make_unique<StatePanel>("World", simulation, world_rows);
}

std::unique_ptr<Panel> actors_panel(Simulation& simulation) {
  return std::make_unique<StatePanel>("Actors", simulation, actor_rows);
}

std::unique_ptr<Panel> log_panel(Simulation& simulation) {
  return std::make_unique<StatePanel>("Log", simulation, log_rows);
}

}  // namespace tickweave::detail
