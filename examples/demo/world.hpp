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

  void sync(auto& archive) { archive(at, facing, health, hearts, damage); }
};

struct Foe {
  std::string kind;
  tw::Vec2 at;
  int health = 0;

  void sync(auto& archive) { archive(kind, at, health); }
};

struct Item {
  std::string kind;
  std::string area;
  tw::Vec2 at;

  void sync(auto& archive) { archive(kind, area, at); }
};

/// Logged when play begins in an area.
struct Arrived {
  static constexpr std::string_view name = "arrived";
  void sync(auto& /*archive*/) {}
};

inline constexpr int king_full_health = 60;

/// All that is saved of the game, other than its quests.
struct World {
  static constexpr std::string_view name = "the dark lantern";
  static constexpr int version = 2;

  [[nodiscard]] int held(const std::string& item) const { return bag.contains(item) ? bag.at(item) : 0; }

  void sync(auto& archive) {
    archive(area, hero, foes, items, next_item, bag, king_health, lantern_lit);
    if (archive.version() >= 2) archive(at_title);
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

/// Whom the objective sends the hero to, or nothing: its text ends with that person.
[[nodiscard]] std::string_view person_in(const tw::Objective& objective);

/// Puts it in the bag, and logs that.
void give(Game& game, const std::string& item, int count = 1);

void drop(World& world, Item item);

/// Moves the hero to a named point of an area, and brings out its foes.
void enter(World& world, const Assets& assets, const std::string& area, const std::string& arrival);

}  // namespace demo
