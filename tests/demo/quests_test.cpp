// The demo's quests, explored. The moves are what its hero can do, without the walking and the fighting.

#include <tickweave/core/files.hpp>
#include <tickweave/gameplay/quest_checks.hpp>

#include "demo/world.hpp"
#include "support/catch.hpp"

namespace {

using demo::Game;
using Move = tw::Move<demo::World>;

Move::Condition in(const std::string& area) {
  return [area](const Game& game) { return game.world.area == area; };
}

Move walk(const std::string& from, const std::string& to) {
  const auto open = [from, to](const Game& game) {
    return game.world.area == from && (to != "crypt" || game.world.held("crypt key") > 0);
  };
  return {"walk from the " + from + " to the " + to, [to](Game& game) { game.world.area = to; }, open};
}

Move pick_up(const std::string& kind) {
  const auto find = [kind](const demo::World& world) {
    return std::ranges::find_if(
        world.items, [&](const auto& item) { return item.second.kind == kind && item.second.area == world.area; });
  };
  const auto take = [kind, find](Game& game) {
    game.world.items.erase(find(game.world));
    demo::give(game, kind);
  };
  return {"pick up " + kind, take, [find](const Game& game) { return find(game.world) != game.world.items.end(); }};
}

tw::Exploration<demo::World> the_game() {
  tw::Exploration<demo::World> game{.goal = [](const Game& any) { return any.world.lantern_lit; },
                                    .skips_scenes = true};
  game.begin = [](Game& fresh) {
    for (int petal = 0; petal < 3; ++petal) demo::drop(fresh.world, {"moonpetal", "woods", {}});
    fresh.quests.start("lantern");
    fresh.quests.start("king");
    fresh.log.emit(demo::Arrived{});
  };
  game.moves = {walk("village", "woods"), walk("woods", "village"), walk("woods", "crypt"),
                walk("crypt", "woods"),   pick_up("moonpetal"),     pick_up("ember")};
  for (const std::string person : {"elder", "smith", "healer", "cook", "woodcutter"})
    game.moves.emplace_back("talk to the " + person, tw::Talked{person},
                            in(person == "woodcutter" ? "woods" : "village"));
  game.moves.emplace_back("kill a slime", tw::Killed{"slime"}, in("woods"));
  game.moves.emplace_back(
      "take a bat's wing", [](Game& any) { demo::give(any, "bat wing"); },
      [](const Game& any) { return any.world.area == "woods" && any.world.held("bat wing") < 2; });
  game.moves.emplace_back(
      "defeat the king",
      [](Game& any) {
        any.world.king_health = 0;
        demo::drop(any.world, {"ember", "crypt", {}});
      },
      [](const Game& any) { return any.world.area == "crypt" && any.world.king_health > 0; });
  return game;
}

}  // namespace

TEST_CASE("the demo has no dead end in any order of play, and the manual shows its quests as they are") {
  tw::Exploration<demo::World> game = the_game();
  game.exhaustive_states = game.most_states = 100'000;
  const tw::ExploreReport report = tw::explore(demo::quest_catalog(), game);
  INFO(report.text() + report.mermaid);
  CHECK(report.passed());
  CHECK(report.coverage == tw::Coverage::every_state);
  CHECK(report.never_done.empty());
  CHECK(must(tw::read_file(TICKWEAVE_DOCS "/testing-quests.md")).find(report.mermaid) != std::string::npos);
}
