#include <algorithm>
#include <deque>

#include "play.hpp"

namespace demo {
namespace {

// Wings come from bats.
Target goal_for(const World& world, Target target) {
  const bool wing_lies_about = std::ranges::any_of(
      world.items, [](const auto& item) { return item.second.kind == "bat wing" && item.second.area == "woods"; });
  if (target.name == "bat wing" && !wing_lies_about) target.name = "bat";
  return target;
}

// The soup will not wait. Otherwise, what is in this area comes first.
std::optional<Target> choose_goal(const Game& game) {
  std::optional<Target> best;
  for (const tw::QuestInfo& quest : game.quests.list()) {
    for (const tw::Objective& objective : quest.objectives) {
      const std::optional<Target> target = objective.payload<Target>();
      if (!target) continue;
      Target goal = goal_for(game.world, *target);
      if (objective.step == "deliver") return goal;
      if (!best || (goal.area == game.world.area && best->area != game.world.area)) best = goal;
    }
  }
  return best;
}

tw::Vec2 place_of(const App& app, const Target& goal) {
  const World& world = app.world();
  const tw::TileMap& map = app.area().view.map();
  std::vector<tw::Vec2> places;
  for (const auto& [id, foe] : world.foes) {
    if (foe.kind == goal.name) places.push_back(foe.at);
  }
  for (const auto& [id, item] : world.items) {
    if (item.kind == goal.name && item.area == world.area) places.push_back(item.at);
  }
  for (const auto& [id, person] : world.people) {
    if (person.name == goal.name) places.push_back(person.at);
  }
  // The first rather than the nearest, so that it does not dither between two.
  if (goal.area == world.area && !places.empty()) return places.front();

  // Foes come back once the area has been left.
  const std::string next = world.area != "woods" ? "woods" : (goal.area == "crypt" ? "crypt" : "village");
  return tw::bounds_of(*map.object(next)).centre();
}

/// The middle of the next cell on a shortest way to `to`, or `to` itself once it is in this cell.
tw::Vec2 next_waypoint(const App& app, tw::Vec2 to) {
  const tw::Solids& solids = app.area().solids;
  const tw::Point start = solids.cell_at(app.world().hero.at.rounded() - tw::Point{0, 2});
  const tw::Point end = solids.cell_at(to.rounded() - tw::Point{0, 2});
  std::set<std::pair<int, int>> seen{{end.x, end.y}};
  for (std::deque<tw::Point> open{end}; start != end && !open.empty(); open.pop_front()) {
    for (const tw::Point way : {tw::Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const tw::Point cell = open.front() + way;
      if (cell == start) return (open.front() * 16) + tw::Point{8, 10};
      if (!solids.solid(cell) && seen.emplace(cell.x, cell.y).second) open.push_back(cell);
    }
  }
  return to;
}

class Hands {
public:
  explicit Hands(App& app) : app_(&app) {}

  void hold(tw::Key key, bool down) const {
    if (down != app_->hotkeys.held(key))
      app_->engine.inject(down ? tw::InputEvent::press(key) : tw::InputEvent::release(key));
  }

  void tap(tw::Key key, bool wanted) const { hold(key, wanted && !app_->hotkeys.held(key)); }

  void steer(tw::Vec2 way, float slack) const {
    hold(tw::Key::left, way.x < -slack);
    hold(tw::Key::right, way.x > slack);
    hold(tw::Key::up, way.y < -slack);
    hold(tw::Key::down, way.y > slack);
  }

private:
  App* app_;
};

void decide(App& app) {
  const Hands hands{app};
  const World& world = app.world();
  const std::optional<Target> goal = choose_goal(app.game());
  if (app.ui.open() || app.action().paused() || !goal) {
    hands.steer({}, 0);
    hands.tap(tw::Key::space, app.ui.open());
    return;
  }
  const Person* const person = person_near(world);
  for (const auto& [id, foe] : world.foes) {
    const tw::Vec2 way = foe.at - world.hero.at;
    if (way.length() > (foe.kind == "king" ? 26.0F : 21.0F) || person != nullptr) continue;
    const tw::Vec2 turn = way.unit() - world.hero.facing.unit();
    hands.steer(turn.length() > 0.6F ? way.unit() : tw::Vec2{}, 0.38F);
    hands.tap(tw::Key::space, true);
    return;
  }
  const bool arrived = person != nullptr && person->name == goal->name;
  const auto slack = static_cast<float>(std::clamp(45 / app.engine.options().rate.per_second(), 1.0, 4.0));
  hands.steer(arrived ? tw::Vec2{} : next_waypoint(app, place_of(app, *goal)) - world.hero.at, slack);
  hands.tap(tw::Key::space, arrived);
}

}  // namespace

tw::Task<> autoplay(App& app) {
  while (app.game().quests.status("king") != tw::QuestStatus::done) {
    decide(app);
    co_await tw::tick_end();
  }
}

}  // namespace demo
