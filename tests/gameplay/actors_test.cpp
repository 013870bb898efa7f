#include <tickweave/gameplay/script/actors.hpp>
#include <unordered_set>

#include "support/behaviours.hpp"

TEST_CASE("an id never names another actor, and an actor never moves") {
  tw::Actors<Critter> critters;
  const tw::Id<Critter> first = critters.add({.health = 1});
  const tw::Id<Critter> second = critters.add({.health = 2});
  const Critter* const address = critters.find(second);
  CHECK(critters.remove(first));
  CHECK_FALSE(critters.remove(first));
  for (int more = 0; more < 1000; ++more) critters.add({});
  CHECK(critters.find(first) == nullptr);
  CHECK(critters.find(second) == address);
  CHECK(critters.find({}) == nullptr);
  CHECK_THROWS_WITH(critters.at(first), has("is gone"));

  critters = {};
  for (int more = 0; more < 3; ++more) critters.add({});
  CHECK_FALSE(critters.contains(second));
}

TEST_CASE("actors can be removed and added during a walk") {
  tw::Actors<Critter> critters;
  for (int health = 0; health < 6; ++health) critters.add({.health = health});
  for (const auto& [id, critter] : critters) {
    if (critter.health % 2 == 0) critters.remove(id);
  }
  std::vector<int> left;
  for (const auto& [id, critter] : critters) left.push_back(critter.health);
  CHECK(left == std::vector{1, 3, 5});
}

TEST_CASE("a container that is loaded or copied goes on as the original does") {
  tw::Random random{7};
  tw::Actors<Critter> original;
  tw::Actors<Critter> loaded;
  std::map<tw::Id<Critter>, int> model;
  std::unordered_set<tw::Id<Critter>> ever;
  for (int turn = 0; turn < 600; ++turn) {
    if (model.empty() || random.chance(0.55)) {
      const tw::Id<Critter> id = original.add({.health = turn});
      REQUIRE(loaded.add({.health = turn}) == id);
      REQUIRE(ever.insert(id).second);
      model[id] = turn;
    } else {
      const auto doomed = std::next(model.begin(), random.between<std::ptrdiff_t>(0, std::ssize(model) - 1));
      REQUIRE((original.remove(doomed->first) && loaded.remove(doomed->first)));
      model.erase(doomed);
    }
    REQUIRE(tw::to_bytes(loaded) == tw::to_bytes(original));
    const tw::Bytes bytes = turn % 2 == 0 ? tw::to_bytes(loaded) : tw::to_packed_bytes(loaded);
    loaded = turn % 3 == 0 ? tw::Actors<Critter>{loaded} : must(tw::from_bytes<tw::Actors<Critter>>(bytes));
  }
  CHECK(loaded.size() == model.size());
  for (const auto& [id, health] : model) CHECK(loaded.at(id).health == health);
}
