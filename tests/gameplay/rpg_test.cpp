// Parameters, journals, groups over lists and the rest of what a large game asks of its quests.

#include "support/quests.hpp"

namespace {

using tw::Killed;
using tw::Looted;
using tw::QuestStatus;
using tw::Talked;

tw::Quest<> bounty(Context& q, std::string beast, int count) {
  q.title("{0} of the {1}", count, tw::Phrase{beast});
  co_await q.count<Killed>("hunt", beast, count).text("Slay the {0}", tw::Phrase{beast}).payload(tw::Point{3, count});
  pay(q, beast);
}

std::vector<tw::Step<Talked>> talks(Context& q, const Trace& people) {
  std::vector<tw::Step<Talked>> steps;
  steps.reserve(people.size());
  for (const std::string& person : people) steps.push_back(talk(q, person).text(person));
  return steps;
}

tw::Quest<> council(Context& q) {
  const Trace people{"ann", "bob", "cy"};
  std::vector<tw::Step<Talked>> voters = talks(q, people);
  const auto votes = co_await q.some("votes", (voters.size() / 2) + 1, std::move(voters));
  for (const auto& vote : votes) pay(q, "vote of " + vote.value.person);
  co_await talk(q, "home");
}

tw::Task<int> unanswered(Town& /*town*/, std::vector<std::string> /*texts*/) {
  co_await tw::forever();
  co_return 0;
}

tw::Quest<> saga(Context& q) {
  co_await q.play("intro", [](Town&) { return tw::forever(); });
  pay(q, "advance");
  const auto way = co_await q.race("way", q.count<Killed>("fight", 9), talk(q, "bribe"));
  pay(q, "way " + std::to_string(way.index()));
  const std::string gift = co_await q.choose("gift", unanswered).option("axe", "Axe").option("bow", "Bow");
  pay(q, gift);
  co_await q.count<Killed>("boss", 1);
}

std::string in_french(std::string_view key) {
  const std::map<std::string_view, std::string> words{
      {"Slay the {0}", "{0} : à tuer"}, {"wolf", "loup"}, {"{0} of the {1}", "{1} × {0}"}};
  return words.contains(key) ? words.at(key) : std::string{key};
}

struct RpgRig : QuestRig {
  RpgRig() { game = std::make_unique<TownGame>(scheduler, catalog); }

  [[nodiscard]] Trace journal() const {
    Trace lines;
    for (const tw::Objective& line : game->quests.journal("quest"))
      lines.push_back(line.text + ": " +
                      std::string{saved_names(line.state).at(static_cast<std::size_t>(line.state)).second});
    return lines;
  }

  Catalog catalog = Catalog{}.add("bounty", bounty);
};

}  // namespace

TEST_CASE_METHOD(RpgRig, "a quest's parameters and its own title are saved") {
  game->quests.start("first", "bounty", "wolf", 2);
  game->quests.start("second", "bounty", std::string{"bear"}, 1L);
  happen(Killed{"wolf"});
  happen(Killed{"bear"});
  reload(catalog);
  CHECK(game->quests.info("second").title == "1 of the bear");
  CHECK(game->quests.restart("second"));
  happen(Killed{"wolf"});
  happen(Killed{"bear"});
  CHECK(effects() == Trace{"bear", "wolf", "bear"});
  CHECK_THROWS_WITH(game->quests.start("bounty"), has("takes 2 parameters, not 0"));
  CHECK_THROWS_WITH(game->quests.start("third", "bounty", 2, "wolf"), has("parameter 1"));
  CHECK(game->quests.list().size() == 2);
}

TEST_CASE_METHOD(RpgRig, "a patch can add a parameter, and one whose type changes suspends the quest") {
  game->quests.start("quest", "bounty", "wolf", 2);
  reload(Catalog{}.add("bounty", [](Context& q, int) -> tw::Quest<> { co_await talk(q, "home"); }));
  CHECK_THAT(game->quests.info("quest").problem, has("parameter 1: was saved as a string"));
  reload(Catalog{}.add("bounty", [](Context& q, std::string beast, int count, int bonus) -> tw::Quest<> {
    co_await q.count<Killed>("hunt", beast, count + bonus);
  }));
  CHECK(objectives() == Trace{"hunt 0/2"});
}

TEST_CASE_METHOD(RpgRig, "text is translated when it is shown, and the language does not reach the save") {
  TownGame french{scheduler, Catalog{}.add("bounty", bounty).translate_with(in_french)};
  for (TownGame* const each : {game.get(), &french}) each->quests.start("quest", "bounty", "wolf", 2);
  CHECK(french.quests.info("quest").title == "loup × 2");
  CHECK(french.quests.journal("quest").at(0).text == "loup : à tuer");
  CHECK(french.state_hash() == game->state_hash());

  CHECK(game->quests.info("quest").objectives.at(0).text == "Slay the wolf");
  const std::uint64_t edition = game->quests.edition();
  catalog.translate_with(in_french);
  CHECK(game->quests.edition() != edition);
  CHECK(game->quests.in_words(game->log.since<tw::ObjectiveChanged>(0s)[0].event.objective.phrase) == "loup : à tuer");
  CHECK(tw::Phrase{"{1} {0} {2} {", "{1}", "{0}"}.in_words() == "{0} {1} {2} {");
}

TEST_CASE_METHOD(RpgRig, "an objective and its events carry its payload") {
  game->quests.start("quest", "bounty", "wolf", 2);
  reload(catalog);
  const tw::Objective objective = game->quests.info("quest").objectives.at(0);
  CHECK(objective.payload<tw::Point>() == tw::Point{3, 2});
  CHECK_FALSE(objective.payload<std::string>());
  CHECK(game->log.since<tw::ObjectiveChanged>(0s)[0].event.objective.payload<tw::Point>() == tw::Point{3, 2});
}

TEST_CASE_METHOD(RpgRig, "a hidden quest is listed only on request, until it is revealed") {
  catalog.add("quest", council, {.hidden = true});
  game->quests.start("quest");
  CHECK(game->quests.list().empty());
  CHECK(game->quests.list(tw::QuestBook::Hidden::included).at(0).hidden);
  CHECK(game->quests.set_hidden("quest", false));
  reload(catalog);
  CHECK(game->quests.list().size() == 1);
}

TEST_CASE_METHOD(RpgRig, "one hook hears of any ending, and a forgotten quest takes no room") {
  catalog.add("chore", bounty, {.on_end = [](TownGame& own, const std::string& id, QuestStatus status) {
                own.quests.forget(id);
                own.world.effects = {id + ' ' + std::string{to_text(status)}};
              }});
  const auto size_after = [&](int chores) {
    for (int chore = 0; chore < chores; ++chore) {
      game->quests.start("again", "chore", "rat", 1);
      happen(Killed{"rat"});
    }
    return game->save().state.size();
  };
  const std::size_t size = size_after(200);
  CHECK(size_after(200) == size);
  CHECK(effects() == Trace{"again done"});
  game->quests.start("quest", "chore", "rat", 1);
  CHECK_FALSE(game->quests.forget("quest"));
  game->quests.abandon("quest");
  CHECK(effects() == Trace{"quest abandoned"});
  CHECK(game->quests.list().empty());
}

TEST_CASE_METHOD(RpgRig, "some of a list finish, the rest are cancelled, and the journal keeps them all") {
  begin(only(council));
  const auto heard = game->log.listen<tw::ObjectiveChanged>([&](const tw::ObjectiveChanged& change) {
    if (change.objective.state == tw::ObjectiveState::cancelled) trace.push_back(change.objective.step);
  });
  happen(Talked{"cy"});
  CHECK(journal() == Trace{"ann: under way", "bob: under way", "cy: done"});
  happen(Talked{"ann"});
  CHECK(trace == Trace{"bob"});
  reload(only(council));
  happen(Talked{"bob"});
  happen(Talked{"home"});
  reload(Catalog{});
  CHECK(journal() == Trace{"ann: done", "bob: cancelled", "cy: done"});
  CHECK(effects() == Trace{"vote of ann", "vote of cy"});
}

TEST_CASE_METHOD(RpgRig, "abandoning a quest cancels its objectives, and unloading it does not") {
  begin(only(council));
  reload(only(council));
  CHECK(game->log.since<tw::ObjectiveChanged>(0s).size() == 3);
  game->quests.abandon("quest");
  CHECK(game->log.since<tw::ObjectiveChanged>(0s).size() == 6);
  CHECK(journal() == Trace{"ann: cancelled", "bob: cancelled", "cy: cancelled"});
}

TEST_CASE_METHOD(RpgRig, "all and race take lists") {
  begin(only([](Context& q) -> tw::Quest<> {
    const Trace first{"ann", "bob"};
    const Trace second{"cy", "di"};
    const std::vector<Talked> everyone = co_await q.all("everyone", talks(q, first));
    const tw::Winner<Talked> anyone = co_await q.race("anyone", talks(q, second));
    co_await q.all("nobody", talks(q, Trace()));
    pay(q, everyone.at(0).person + std::to_string(anyone.index));
    co_await q.some("too many", 1, talks(q, Trace()));
  }));
  happen(Talked{"bob"});
  happen(Talked{"ann"});
  CHECK_THROWS_WITH(happen(Talked{"di"}), has("waits for 1 of 0 steps"));
  CHECK(effects() == Trace{"ann1"});
}

TEST_CASE_METHOD(RpgRig, "an all does not wait for an optional step, and says whether it was done") {
  const Catalog heist = only([](Context& q) -> tw::Quest<> {
    const auto [vault, gem] = co_await q.all("heist", talk(q, "vault"), q.count<Looted>("gem", 1).optional());
    co_await talk(q, "home");
    pay(q, gem ? "bonus" : "no bonus");
  });
  begin(heist);
  CHECK(game->quests.info("quest").objectives.at(1).optional);
  const bool in_time = GENERATE(true, false);
  if (in_time) happen(Looted{"gem"});
  happen(Talked{"vault"});
  reload(heist);
  happen(Looted{"gem"});
  happen(Talked{"home"});
  CHECK(effects() == Trace{in_time ? "bonus" : "no bonus"});
}

TEST_CASE_METHOD(RpgRig, "a count can weigh its events, or pass some over") {
  begin(only([](Context& q) -> tw::Quest<> {
    const auto above = [](const Killed& killed, int rank) { return killed.id > rank; };
    co_await q.all("both", q.count<Looted>("herbs", "herb", 9, &Looted::count),
                   q.count<Killed>("elites", 2, above, 100));
  }));
  happen(Looted{"herb", 5});
  happen(Looted{"gold", 50});
  happen(Killed{"rat", 100});
  happen(Killed{"rat", 101});
  CHECK(objectives() == Trace{"herbs 5/9", "elites 1/2"});
  happen(Looted{"herb", -7});
  CHECK(objectives().at(0) == "herbs 0/9");
}

TEST_CASE_METHOD(RpgRig, "skipping to a step runs the effects on the way, and no scene") {
  begin(only(saga));
  SECTION("by the first way") {
    must(game->quests.skip_to("quest", "boss"));
    CHECK(effects() == Trace{"advance", "way 0", "axe"});
  }
  SECTION("by a way that is named") {
    must(game->quests.skip_to("quest", "boss", {"bribe", "bow"}));
    CHECK(effects() == Trace{"advance", "way 1", "bow"});
  }
  reload(only(saga));
  CHECK(objectives() == Trace{"boss 0/1"});
  CHECK_THAT(error_of(game->quests.skip_to("quest", "nonesuch")), has("'nonesuch': it is done"));
}

TEST_CASE_METHOD(RpgRig, "a load keeps the title that was given last") {
  const Catalog titled = only([](Context& q) -> tw::Quest<> {
    q.title("Before");
    co_await q.repeat("rounds", 0, [](Context& pass, int) -> tw::Quest<tw::Pass<int>> {
      co_await talk(pass, "miller");
      pass.title("After");
      co_return tw::again(0);
    });
  });
  begin(titled);
  happen(Talked{"miller"});
  reload(titled);
  CHECK(game->quests.info("quest").title == "After");
}
