#pragma once

#include <map>
#include <set>
#include <tickweave/gameplay.hpp>

namespace demo {

namespace tw = tickweave;
using namespace std::chrono_literals;

struct App;
struct Assets;

struct Hero {
  tw::Vec2 at;  ///< Of the feet, as for everyone.
  tw::Vec2 facing{0, 1};
  int health = 4;
  int hearts = 4;
  int damage = 1;

  void sync(auto& archive) {
    archive("at", at, "facing", facing, "health", health, "hearts", hearts, "damage", damage);
  }
};

struct Foe {
  std::string kind;
  tw::Vec2 at;
  int health = 0;

  void sync(auto& archive) { archive("kind", kind, "at", at, "health", health); }
};

struct Item {
  std::string kind;
  std::string area;
  tw::Vec2 at;

  void sync(auto& archive) { archive("kind", kind, "area", area, "at", at); }
};

/// Logged when play begins in an area.
struct Arrived {
  static constexpr std::string_view name = "arrived";
  void sync(auto& /*archive*/) {}
};

/// The payload of an objective: a foe, item or person of this name in this area. With no name, the area itself.
struct Target {
  Target() = default;
  Target(std::string in, std::string what) : area(std::move(in)), name(std::move(what)) {}

  void sync(auto& archive) { archive("area", area, "name", name); }

  std::string area;
  std::string name;
};

inline constexpr int king_full_health = 60;

/// All that is saved of the game, other than its quests.
struct World {
  static constexpr std::string_view name = "the dark lantern";

  [[nodiscard]] int held(const std::string& item) const { return bag.contains(item) ? bag.at(item) : 0; }

  void sync(auto& archive) {
    archive("area", area, "hero", hero, "foes", foes, "items", items, "next_item", next_item, "bag", bag, "king_health",
            king_health, "lantern_lit", lantern_lit);
    if (!archive.unnamed()) archive("at_title", at_title);  // The saves of 0.1.0 have neither it nor names.
  }

  bool at_title = false;
  std::string area = "village";
  Hero hero;
  std::map<int, Foe> foes;  ///< Those of this area. They come back when it is entered again.
  std::map<int, Item> items;
  int next_item = 0;
  std::map<std::string, int> bag;
  int king_health = king_full_health;  ///< His wounds last.
  bool lantern_lit = false;
};

using Game = tw::Game<World>;

[[nodiscard]] tw::QuestCatalog<World> quest_catalog();

/// Puts it in the bag, and logs that.
void give(Game& game, const std::string& item, int count = 1);

void drop(World& world, Item item);

/// Moves the hero to a named point of an area, and brings out its foes.
void enter(World& world, const Assets& assets, const std::string& area, const std::string& arrival);

}  // namespace demo
