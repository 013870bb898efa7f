#include <nlohmann/json.hpp>
#include <tickweave/gameplay/save/save_view.hpp>

#include "support/files.hpp"
#include "support/quests.hpp"

namespace {

struct Odds {
  std::string motto = "\"\x1b[2J\xc2\x9b é";
  std::string blob = "\xff";
  std::multimap<int, std::optional<float>> marks{{1, 0.1F}, {1, std::nullopt}};
  std::map<std::pair<int, int>, std::variant<int, tw::Killed>> cells{{{1, 2}, tw::Killed{"rat"}}};
  std::pair<std::chrono::minutes, double> rest{5min, HUGE_VAL};
  void sync(auto& archive) { archive("motto", motto, "blob", blob, "marks", marks, "cells", cells, "rest", rest); }
};

struct Crowd {
  int gold = 0;
  std::vector<tw::Point> few{2};
  std::vector<tw::Point> many{100};
  void sync(auto& archive) { archive("gold", gold, "few", few, "many", many); }
};

}  // namespace

TEST_CASE_METHOD(Rig, "a save is JSON without its game, and its text stays text") {
  const tw::Game<Odds> game{scheduler, {}};
  const std::string text = must(tw::to_json(game.save()));
  CHECK_THAT(text, !has("\x1b") && !has("\xc2\x9b"));
  CHECK(nlohmann::json::parse(text).at("world") ==
        nlohmann::json{{"motto", game.world.motto},
                       {"blob", "bytes: ff"},
                       {"marks", {{"1", 0.1}, {"1 (2)", nullptr}}},
                       {"cells", nlohmann::json::parse(R"([[[1, 2], {"killed": {"kind": "rat", "id": 0}}]])")},
                       {"rest", {"5 min", "inf"}}});
}

TEST_CASE("a save of format 1 shows its quests, and the game's own values as bytes") {
  const auto json = nlohmann::json::parse(must(tw::to_json(must(tw::read_save(fixture("format-1.twsave"))))));
  CHECK(json.at("/quests/quest/steps/advance/state"_json_pointer) == "done");
  CHECK_THAT(json.at("world").get<std::string>(), has("bytes of format 1: 01"));
}

TEST_CASE_METHOD(QuestRig, "two saves are compared field by field") {
  begin(only([](Context& q) -> tw::Quest<> { co_await q.count<tw::Killed>("rats", 5); }));
  const tw::SaveGame before = game->save();
  CHECK(must(tw::compare_saves(before, game->save())).empty());
  game->world.effects = {"rain"};
  happen(tw::Killed{"rat"});
  std::string lines;
  for (const tw::SaveDifference& difference : must(tw::compare_saves(before, game->save())))
    lines += difference.text() + '\n';
  CHECK_THAT(lines, has("world.effects: [], then absent\n") && has("world.effects[0]: absent, then \"rain\"\n") &&
                        has("quests.quest.steps.rats.progress.events.total: absent, then 1\n"));
}

TEST_CASE("a replay that diverges names the first field that differs") {
  const Scratch scratch;
  const auto play = [&](bool recording, const std::function<void(tw::Game<Crowd>&)>& meddle) {
    tw::Simulation simulation;
    simulation.set_rules(tw::Rules<Crowd>{});
    if (recording) must(simulation.record(scratch / "game", {}));
    if (!recording) simulation.replay(must(tw::Replay::load(scratch / "game")));
    for (int tick = 0; tick < 9; ++tick) {
      simulation.game<Crowd>().world.few[0].x = tick / 2;
      if (tick == 5 && meddle) meddle(simulation.game<Crowd>());
      simulation.step();
    }
    return error_of(simulation.finish());
  };
  play(true, {});
  CHECK(play(false, {}) == "(it succeeded)");
  CHECK(play(false, [](auto& game) { game.world.gold = game.world.few[1].y = 1; }) ==
        "the replay diverged in tick 6 of 9, first in world.gold");
  CHECK_THAT(play(false, [](auto& game) { game.world.few[1].y = 1; }), has("in world.few[1].y"));
  CHECK_THAT(play(false, [](auto& game) { game.world.many[70].x = 1; }), has("in world.many[*].x"));
  CHECK_THAT(play(false, [](auto& game) { game.world.few.pop_back(); }), has("in world.few"));
  CHECK_THAT(play(false, [](auto& game) { game.random.bits(); }), has("in random.state"));
}
