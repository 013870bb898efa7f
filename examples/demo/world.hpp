#pragma once

#include <map>
#include <set>
#include <tickweave/gameplay.hpp>

namespace demo {

namespace tw = tickweave;
using namespace std::chrono_literals;

struct App;
struct Assets;

// The saves of 0.1.0 have no names, and only the fields that come before each `unnamed()`.

struct Hero {
  tw::Vec2 at;  ///< Of the feet, as for everyone.
  tw::Vec2 facing{0, 1};
  int health = 4;
  int hearts = 4;
  int damage = 1;
  bool walking = false;
  tw::Duration safe_for{};  ///< After he is hurt.

  void sync(auto& archive) {
    archive("at", at, "facing", facing, "health", health, "hearts", hearts, "damage", damage);
    if (!archive.unnamed()) archive("walking", walking, "safe_for", safe_for);
  }
};

struct Foe {
  std::string kind;
  tw::Vec2 at;
  int health = 0;
  int number = 0;  ///< In its map.
  tw::Vec2 scale{1, 1};
  tw::Color tint = tw::colors::white;
  int phase = 0;  ///< Of the king: the latest that he has announced.

  void sync(auto& archive) {
    archive("kind", kind, "at", at, "health", health);
    if (!archive.unnamed()) archive("number", number, "scale", scale, "tint", tint, "phase", phase);
  }
};

struct Spark {
  tw::Vec2 at;

  void sync(auto& archive) { archive("at", at); }
};

struct Person {
  std::string name;
  std::string area;
  tw::Vec2 at;

  void sync(auto& archive) { archive("name", name, "area", area, "at", at); }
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

/// All that is saved of the game, other than its quests and behaviours.
struct World {
  static constexpr std::string_view name = "the dark lantern";

  [[nodiscard]] int held(const std::string& item) const { return bag.contains(item) ? bag.at(item) : 0; }

  void sync(tw::Archive& archive);

  bool at_title = false;
  std::string area = "village";
  float fade = 0;  ///< To black, between areas.
  Hero hero;
  tw::Actors<Foe> foes;  ///< Those of this area. They come back when it is entered again.
  tw::Actors<Spark> sparks;
  tw::Actors<Person> people;  ///< Of every area.
  std::map<int, Item> items;
  int next_item = 0;
  std::map<std::string, int> bag;
  int king_health = king_full_health;  ///< His wounds last.
  bool lantern_lit = false;
};

using Game = tw::Game<World>;
using Catalog = tw::QuestCatalog<World>;

[[nodiscard]] Catalog quest_catalog();

/// Puts it in the bag, and logs that.
void give(Game& game, const std::string& item, int count = 1);

void drop(World& world, Item item);

/// Moves the hero to a named point of an area, and brings out its foes.
void enter(World& world, const Assets& assets, const std::string& area, const std::string& arrival);

}  // namespace demo
