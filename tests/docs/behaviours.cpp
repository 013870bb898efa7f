// The manual's examples of behaviours and rewinding, which have a world of their own.

#include <tickweave/engine.hpp>

#include "support/catch.hpp"

namespace swamp {

#include "behaviours-cpp-1"
#include "behaviours-cpp-2"
#include "behaviours-cpp-3"

TEST_CASE("the manual's slime springs at the hero, and can be rewound") {
  tw::Simulation simulation;
  simulation.set_rules(rules());
#include "rewind-cpp-2"
  CHECK((back && forth));
  CHECK((span.first == 0 && span.now == 91 && span.last == 91));
  for (int tick = 0; tick < 30; ++tick) simulation.step();
  CHECK(simulation.game<World>().world.foes.begin()->second.at.x < 10);
#include "rewind-cpp-1"
  CHECK(options.rewind->key == tw::Key::r);
}

TEST_CASE("the manual's patrol and mark go on after a load") {
  tw::Stage stage{{4, 4}};
  tw::Simulation simulation;
  const auto catalog = tw::QuestCatalog<World>{}.add("warn", warn, &World::foes).add("patrol", patrol, &World::foes);
  simulation.set_rules(tw::Rules<World>{catalog}, tw::Services{}.add(stage));
  simulation.new_game(1);
  tw::Game<World>& game = simulation.game<World>();
  const tw::Id<Foe> id = game.world.foes.add({});
  game.behaviours.start(warn, id);
  game.behaviours.start(patrol, id);
  for (int tick = 0; tick < 31; ++tick) simulation.step();
  must(simulation.reload());
  CHECK(simulation.game<World>().world.foes.at(id).at.rounded() == tw::Point{15, 0});
}

}  // namespace swamp
