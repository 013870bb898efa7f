#include "support/quests.hpp"

namespace {

using tw::Killed;
using tw::Talked;
using Exploration = tw::Exploration<Town>;

Exploration moves_among(const Trace& people) {
  Exploration exploration{.begin = [](TownGame& game) { game.quests.start("quest"); }};
  for (const std::string& person : people) exploration.moves.emplace_back(person, Talked{person});
  return exploration;
}

tw::Task<int> ask(Town& /*town*/, std::vector<std::string> /*texts*/) { co_return 0; }

// There are three ways to get stuck: kill the boss too soon, spend the toll, or take the vow.
tw::Quest<> flawed(Context& q) {
  co_await talk(q, "elder");
  co_await q.play("speech", [](Town&) { return tw::delay(1s); });
  co_await q.event<Killed>("boss", "boss");
  co_await q.until("toll", [](const Town& town) { return town.gold == 0; });
  const std::string answer = co_await q.choose("oath", ask).option("leave", "Leave").option("vow", "Take the vow");
  if (answer == "vow") co_await talk(q, "abbot");
  co_await q.race("road", talk(q, "home"), q.delay("night", 1min));
}

Exploration flawed_moves() {
  Exploration exploration = moves_among({"elder", "home"});
  const auto kill = [](TownGame& game) {
    game.world.boss_dead = true;
    game.log.emit(Killed{"boss"});
  };
  exploration.moves.emplace_back("kill", kill, [](const TownGame& game) { return !game.world.boss_dead; });
  exploration.moves.emplace_back("gamble", [](TownGame& game) { game.world.gold = -1; });
  return exploration;
}

template <int Count>
tw::Quest<> chores(Context& q) {
  const auto chore = [](Context& own, std::string name) -> tw::Quest<> {
    co_await talk(own, name);
    own.once("pay " + name, [](Town& town) { ++town.gold; });
  };
  std::vector<tw::Step<void>> all;
  all.reserve(Count);
  for (int at = 0; at < Count; ++at) all.push_back(q.sub("chore " + std::to_string(at), chore(q, std::to_string(at))));
  co_await q.all("chores", std::move(all));
}

Exploration doing_chores(int count) {
  Trace people;
  for (int at = 0; at < count; ++at) people.push_back(std::to_string(at));
  Exploration exploration = moves_among(people);
  exploration.exhaustive_states = 100;
  return exploration;
}

std::map<std::string, Trace> traces_by_step(const tw::ExploreReport& report) {
  std::map<std::string, Trace> traces;
  for (const tw::DeadEnd& end : report.dead_ends) traces[end.steps.at(0)] = end.trace;
  return traces;
}

template <int Version>
tw::Quest<> errand(Context& q) {
  co_await talk(q, "a");
  if (Version == 2) co_await talk(q, "ghost");
  pay(q, Version == 3 ? "fee" : "wage");
  co_await talk(q, "b");
  co_await talk(q, "c");
}

}  // namespace

TEST_CASE_METHOD(QuestRig, "the explorer finds each dead end, with the shortest way there and a save") {
  const tw::ExploreReport report = tw::explore(only(flawed), flawed_moves());
  INFO(report.text());
  CHECK(report.coverage == tw::Coverage::every_state);
  CHECK_FALSE(report.passed());
  CHECK(report.dead_ends.size() == 3);
  CHECK(traces_by_step(report) ==
        std::map<std::string, Trace>{{"boss", {"kill"}},
                                     {"toll", {"gamble"}},
                                     {"abbot", {"elder", "kill", "answer 'vow' to 'oath' of 'quest'"}}});
  load(only(flawed), must(tw::SaveGame::decode(report.dead_ends.back().save.encode())));
  CHECK(objectives() == Trace{"abbot"});
  CHECK(report.never_done == std::vector<tw::ScriptStep>{{"quest", "abbot"}});
}

TEST_CASE("the explorer lists what is never reached, and draws it dashed") {
  const Catalog catalog = only([](Context& q) -> tw::Quest<> {
                            const auto haunting = [](Context& part) -> tw::Quest<> {
                              co_await talk(part, "ghost");
                              pay(part, "<b>\"bones\"");
                            };
                            co_await q.race("night", talk(q, "a"), q.sub("haunting", haunting(q)));
                            if (q.once("rich", [](Town& town) { return town.gold > 0; })) pay(q, "tax");
                            const auto never = [](const Town&) { return false; };
                            const std::string way =
                                co_await q.choose("way", ask).option("walk", "Walk").option("fly", "Fly", never);
                            if (way == "fly") co_await talk(q, "cloud");
                          }).add("sequel", errand<1>);
  const tw::ExploreReport report = tw::explore(catalog, moves_among({"a"}));
  CHECK(report.dead_ends.empty());
  CHECK_FALSE(report.passed());
  Trace unreached;
  for (const tw::ScriptStep& step : report.never_reached) unreached.push_back(step.script + '/' + step.step);
  CHECK(unreached == Trace{"quest/way: fly", "quest/<b>\"bones\"", "quest/tax", "quest/cloud", "sequel/"});
  CHECK_THAT(report.mermaid, has("[[\"#60;b#62;#34;bones#34;\"]]") && has("-->|\"fly\"|") && has("stroke-dasharray"));
}

TEST_CASE("the explorer takes a goal, quests that never end, and a quest that throws") {
  const auto pace = [](Context& pass, int) -> tw::Quest<tw::Pass<int>> {
    co_await pass.play("pace", [](Town&) { return tw::delay(20ms); });
    co_return tw::again(0);
  };
  static constexpr auto patrol = +pace;
  const Catalog catalog = only([](Context& q) -> tw::Quest<> {
                            const Talked first = co_await q.event<Talked>("first");
                            if (first.person == "b") throw std::runtime_error{"no such line"};
                            if (first.person == "a") pay(q, "wage");
                          }).add("guard", [](Context& q) -> tw::Quest<> { co_await q.repeat("patrol", 0, patrol); });
  Exploration exploration = moves_among({"a", "b", "c"});
  exploration.begin = [](TownGame& game) { game.quests.start("quest") && game.quests.start("guard"); };
  exploration.endless = {"guard"};
  exploration.goal = [](const TownGame& game) { return !game.world.effects.empty(); };
  const tw::ExploreReport report = tw::explore(catalog, exploration);
  REQUIRE(report.dead_ends.size() == 2);
  CHECK(report.dead_ends[0].text() == "quest 'quest' is suspended (no such line), after: b");
  CHECK(report.dead_ends[1].text() == "the goal is out of reach, after: c");
}

TEST_CASE("a search that is cut off says so, and does not pass") {
  Exploration exploration = moves_among({"a", "b", "c"});
  exploration.moves.emplace_back("earn", [](TownGame& game) { ++game.world.gold; });
  exploration.most_states = GENERATE(30U, 80U);
  exploration.exhaustive_states = 50;
  const tw::ExploreReport report = tw::explore(only(errand<1>), exploration);
  CHECK_THAT(report.text(), has("cut off") && !has("dead end"));
  CHECK_FALSE(report.passed());

  exploration.state = [](const Town& town) { return tw::to_bytes(town.effects); };
  CHECK(tw::explore(only(errand<1>), exploration).passed());
}

TEST_CASE("twenty independent objectives take a few hundred states") {
  const tw::ExploreReport report = tw::explore(only(chores<20>), doing_chores(20));
  CHECK(report.passed());
  CHECK(report.coverage == tw::Coverage::reduced);
  CHECK(report.states < 300);
}

TEST_CASE("a reduced search finds a dead end that needs an objective to be put off") {
  Exploration exploration = doing_chores(8);
  exploration.moves[0].possible = [](const TownGame& game) { return !game.world.boss_dead; };
  exploration.moves.emplace_back("take the axe", [](TownGame& game) { game.world.effects = {"axe"}; });
  exploration.moves.emplace_back(
      "murder", [](TownGame& game) { game.world.boss_dead = true; },
      [](const TownGame& game) { return !game.world.effects.empty(); });
  const tw::ExploreReport report = tw::explore(only(chores<8>), exploration);
  INFO(report.text());
  CHECK(report.coverage == tw::Coverage::reduced);
  CHECK(report.dead_ends.size() == 1);
  CHECK(traces_by_step(report) == std::map<std::string, Trace>{{"0", {"take the axe", "murder"}}});
}

TEST_CASE("every save of an old build is checked against a new one") {
  const Exploration exploration = moves_among({"a", "b", "c"});
  const tw::EverySaveReport same = tw::check_every_save(only(errand<1>), only(errand<1>), exploration);
  CHECK(same.passed());
  CHECK(same.saves == 4);
  CHECK(same.findings.empty());

  const tw::EverySaveReport stuck = tw::check_every_save(only(errand<1>), only(errand<2>), exploration);
  CHECK_FALSE(stuck.passed());
  CHECK_THAT(stuck.text(), has("sent backwards; now waits for 'ghost'; did not reach 'b', after: a\n") &&
                               has("dead end: quest 'quest' is stuck at 'ghost'"));

  const tw::EverySaveReport twice = tw::check_every_save(only(errand<1>), only(errand<3>), exploration);
  CHECK_FALSE(twice.passed());
  CHECK(twice.findings.at(0).change.replaced == Trace{"wage"});
  CHECK(twice.findings.at(0).trace == Trace{"a"});
}

TEST_CASE("an effect that comes back under another name in another quest does not pass, unless it is declared gone") {
  Exploration exploration = moves_among({"a", "b", "c"});
  exploration.begin = [](TownGame& game) { game.quests.start("quest") && game.quests.start("other"); };
  const auto only_talk = [](Context& q) -> tw::Quest<> { co_await talk(q, "c"); };
  const auto paid = [](Context& q) -> tw::Quest<> {
    co_await talk(q, "c");
    pay(q, "fee");
  };
  const Catalog before = only(errand<1>).add("other", only_talk);
  const Catalog after = only(only_talk).add("other", paid);
  CHECK_FALSE(tw::check_every_save(before, after, exploration).passed());
  exploration.removed_effects = {"wage"};
  CHECK(tw::check_every_save(before, after, exploration).passed());
}

TEST_CASE("a quest that can only be abandoned does not pass") {
  Exploration exploration = moves_among({"a"});
  exploration.moves.emplace_back("give up", [](TownGame& game) { game.quests.abandon("quest"); });
  CHECK_THAT(tw::explore(only(errand<1>), exploration).text(), has("never reached: '(its end)' of quest 'quest'"));
}
