#include "scenes.hpp"

namespace demo {
namespace {

using Context = tw::QuestContext<World>;
using tw::Killed;
using tw::Talked;

bool holds(const World& world, const std::string& item, int count) { return world.held(item) >= count; }

void add_heart(Game& game) {
  game.world.hero.health = ++game.world.hero.hearts;
  game.log.emit(tw::Looted{"heart"});
}

tw::Step<Talked> visit(Context& q, const char* step, const std::string& person) {
  return q.event<Talked>(step, person).payload(Target{person == "woodcutter" ? "woods" : "village", person});
}

tw::Step<void> gather(Context& q, const char* step, const std::string& item, int count, const std::string& area) {
  return q.until(step, holds, item, count).payload(Target{area, item});
}

tw::Quest<> dark_lantern(Context& q) {
  co_await q.event<Arrived>("arrive");
  co_await q.play("intro", intro);
  co_await visit(q, "meet", "elder").text("Talk to the elder");
  co_await q.play("plea", speech, "Elder",
                  "The Hollow King took our ember to his crypt. I have its key, but I will not send you there unready. "
                  "Help the smith, the healer and the cook. Each has something that you will need.");
  q.once("errands", [](Game& game) {
    for (const char* errand : {"slimes", "remedy", "soup"}) game.quests.start(errand);
  });
  co_await q.all("help", q.outcome("smith", "slimes"), q.outcome("healer", "remedy"), q.outcome("cook", "soup"));
  co_await visit(q, "return", "elder").text("Return to the elder");
  co_await q.play("blessing", speech, "Elder",
                  "The whole village speaks of you. Take the key. The crypt lies in the north-east of the woods.");
  q.once("key", give, "crypt key", 1);
}

tw::Quest<> slime_trouble(Context& q) {
  co_await visit(q, "meet", "smith").text("Talk to the smith");
  const std::string wish =
      co_await q
          .choose("offer", question, "Smith",
                  "Slimes have gummed up the road east. Clear six, and I will forge you something. What will it be?")
          .option("blade", "A keen blade (double damage)")
          .option("mail", "A coat of mail (one more heart)")
          .option("both", "Both? I did run the soup", [](const World& world) { return world.held("swift boots") > 0; })
          .converted([](int index) { return index == 0 ? "blade" : "mail"; });  // As 0.1.0 saved it.
  co_await q.count<Killed>("slimes", "slime", 6).text("Defeat slimes in the woods").payload(Target{"woods", "slime"});
  co_await visit(q, "return", "smith").text("Return to the smith");
  co_await q.play("thanks", speech, "Smith", "My ore cart rolls again! Here, as promised. It is still warm.");
  if (wish != "blade") q.once("mail", add_heart);
  if (wish != "mail") {
    q.once("blade", [](Game& game) {
      game.world.hero.damage = 2;
      give(game, "keen blade");
    });
  }
}

tw::Quest<> moonpetal_tea(Context& q) {
  co_await visit(q, "meet", "healer").text("Talk to the healer");
  co_await q.play("recipe", speech, "Healer",
                  "I can brew a tea that makes the heart stout. Bring me three moonpetals from the corners "
                  "of the woods, and two bat wings. Do not ask about the taste.");
  co_await q.all("gather", gather(q, "petals", "moonpetal", 3, "woods").text("Pick three moonpetals"),
                 gather(q, "wings", "bat wing", 2, "woods").text("Collect two bat wings"));
  co_await visit(q, "return", "healer").text("Return to the healer");
  co_await q.play("tea", speech, "Healer", "Drink it all. There! I did tell you not to ask.");
  q.once("drink", [](Game& game) {
    game.world.bag["moonpetal"] -= 3;
    game.world.bag["bat wing"] -= 2;
    add_heart(game);
  });
}

tw::Quest<tw::Pass<bool>> one_bowl(Context& q, bool spilled) {
  co_await visit(q, "fetch", "cook").text(!spilled ? "Talk to the cook" : "Get more soup from the cook");
  co_await q.play(
      "order", speech, "Cook",
      !spilled
          ? "Soup for the woodcutter! Follow the road east, then take the south fork to its end. Run, before it cools!"
          : "Cold? My soup? Take another bowl, and this time do not admire the trees.");
  const auto run = co_await q.race("run", visit(q, "deliver", "woodcutter").text("Take soup to the woodcutter"),
                                   q.delay("cools", 40s).text("It is cold in"));
  if (run.index() == 0) co_return tw::stop(spilled);
  co_await q.play("cold", speech, "", "The soup has gone cold.");
  co_return tw::again(true);
}

tw::Quest<> hot_soup(Context& q) {
  co_await q.repeat("bowls", false, one_bowl).converted([](int spills) { return spills > 0; });  // As 0.1.0 saved it.
  co_await q.play("lunch", speech, "Woodcutter",
                  "Still steaming! Have my boots for your trouble. You will outrun anything in them.");
  q.once("boots", give, "swift boots", 1);
}

tw::Quest<> hollow_king(Context& q) {
  co_await q.outcome("unlock", "lantern");
  co_await q.until("crypt", [](const World& world) { return world.area == "crypt"; })
      .text("Enter the crypt in the woods")
      .payload(Target{"crypt", ""});
  co_await q.until("king", [](const World& world) { return world.king_health <= 0; })
      .text("Defeat the Hollow King")
      .payload(Target{"crypt", "king"});
  co_await gather(q, "ember", "ember", 1, "crypt").text("Take the ember");
  co_await visit(q, "return", "elder").text("Bring the ember to the elder");
  co_await q.play("procession", procession);
  q.once("light", [](World& world) { world.lantern_lit = true; });
  co_await q.play("ending", ending);
}

}  // namespace

tw::QuestCatalog<World> quest_catalog() {
  return tw::QuestCatalog<World>{}
      .add("lantern", dark_lantern, {.title = "The Dark Lantern"})
      .add("slimes", slime_trouble, {.title = "Slime Trouble"})
      .add("remedy", moonpetal_tea, {.title = "Moonpetal Tea"})
      .add("soup", hot_soup, {.title = "Hot Soup"})
      .add("king", hollow_king, {.title = "The Hollow King"});
}

}  // namespace demo
