#include <nlohmann/json.hpp>
#include <tickweave/gameplay.hpp>
#include <tickweave/gameplay/save/save_view.hpp>

#include "fuzz.hpp"

namespace {

namespace tw = tickweave;
using namespace std::chrono_literals;

struct Rat {
  tw::Vec2 at;
  void sync(auto& archive) { archive("at", at); }
};

// It and the scripts fit tests/fixtures/format-1.twsave, and the saves in seeds/saves.
struct Town {
  int gold = 0;
  bool boss_dead = false;
  std::vector<std::string> effects;
  tw::Actors<Rat> rats;
  void sync(auto& archive) {
    archive("gold", gold, "boss_dead", boss_dead, "effects", effects);
    if (!archive.unnamed()) archive("rats", rats);
  }
};

tw::Behaviour<> squeak(tw::Self<Town, Rat> self, std::string sound) {
  co_await self.event<tw::Talked>(sound);
  self.remove();
}

tw::Behaviour<int> sniff(tw::Self<Town, Rat> self) {
  co_await self.delay(self.random(1s, 2s));
  co_return self.read([](const Town& town) { return town.gold; });
}

tw::Behaviour<> scurry(tw::Self<Town, Rat> self, tw::Vec2 hole) {
  self.spawn_actor(squeak, {self.read(&Rat::at)}, "miller");
  const auto run = [](Rat& rat, tw::Duration, tw::Vec2 way) { rat.at += way; };
  co_await self.all(self.tween(&Rat::at, hole, 1s), self.race(sniff(self), self.during(3s, run, hole)));
  co_await self.delay(5s);
}

tw::Quest<tw::Pass<int>> round(tw::QuestContext<Town>& q, int number) {
  co_await q.race("hunt", q.count<tw::Killed>("rats", "rat", 3).text("Rats"), q.delay("dusk", 1min).text("Dusk"));
  co_return tw::Pass{number < 1 ? 1 : number, number < 1};
}

tw::Quest<> quest(tw::QuestContext<Town>& q) {
  co_await q.event<tw::Talked>("accept", "miller");
  q.once("advance", [](tw::Game<Town>& game) { return game.random.between(0, 9); });
  co_await q.repeat("rounds", 0, round);
  co_await q.all("rest", q.until("boss", [](const Town& town) { return town.boss_dead; }), q.outcome("other", "quest"),
                 q.play("scene", [](Town&) { return tw::delay(1s); }));
}

tw::Quest<> prologue(tw::QuestContext<Town>& q) {
  co_await q.event<tw::Talked>("meet", "miller").was("greet").text("Meet {0}", "him");
  q.once(tw::StepName{"fee"}.was_in("quest"), [](Town&) {});
}

tw::Quest<> bounty(tw::QuestContext<Town>& q, std::string beast) {
  q.title(beast);
  co_await q.sub("prologue", prologue(q));
  const bool past = q.reached("past", "pick");
  if (!past) co_await q.delay("pause", 1ms);
  const auto first = [](Town&, std::vector<std::string>) -> tw::Task<int> { co_return 0; };
  co_await q.choose("pick", first).option("a", "A").converted([](int) { return "a"; });
  std::vector<tw::Step<void>> hunts;
  for (const char* name : {"x", "y", "z"})
    hunts.push_back(q.count<tw::Killed>(name, beast, 2, &tw::Killed::id).payload(1));
  co_await q.some("hunts", 2, std::move(hunts));
}

tw::QuestCatalog<Town> quests() {
  return tw::QuestCatalog<Town>{}
      .add("quest", quest)
      .add("bounty", bounty, {.was = {"hunt"}, .reopen = true})
      .add("scurry", scurry, &Town::rats, {.clock = "vermin"})
      .add("squeak", squeak, &Town::rats);
}

}  // namespace

// A save that loads must print as JSON, play on, and be saved and loaded again.
void fuzz(std::string_view input) {
  const tw::Result<tw::SaveGame> save = tw::SaveGame::decode(resealed(input, 1));
  if (!save) return;
  if (const tw::Result<std::string> json = tw::to_json(*save)) require(nlohmann::json::accept(*json));
  static_cast<void>(tw::compare_saves(*save, *save));
  const tw::QuestCatalog<Town> catalog = quests();
  tw::Scheduler scheduler;
  scheduler.on_failure({});  // Records that contradict the script can make it throw, which suspends its quest.
  const auto loaded = tw::Game<Town>::load(scheduler, catalog, *save);
  if (!loaded) return;
  tw::Game<Town>& game = **loaded;
  for (const tw::Duration step : {tw::Duration{}, tw::Duration{16ms}, tw::Duration{2min}}) {
    game.log.emit(tw::Killed{"rat"});
    game.log.emit(tw::Talked{"miller"});
    try {
      scheduler.tick(step);
    } catch (const tw::Misuse&) {  // NOLINT(bugprone-empty-catch)
    }
    for (const tw::QuestInfo& info : game.quests.list()) require(game.quests.journal(info.id).size() <= input.size());
    require(game.log.since<tw::Killed>(0s).size() <= input.size() && game.quests.list().size() <= input.size());
    require(tw::Game<Town>::load(scheduler, catalog, game.save()).has_value());
  }
}
