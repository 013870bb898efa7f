#pragma once

#include <tickweave/gameplay.hpp>
#include <tickweave/gameplay/quest_checks.hpp>

#include "support/tasks.hpp"

struct Town {
  static constexpr std::string_view name = "town";

  int gold = 0;
  bool boss_dead = false;
  Trace effects;

  void sync(auto& archive) { archive("gold", gold, "boss_dead", boss_dead, "effects", effects); }
};

using Context = tw::QuestContext<Town>;
using Catalog = tw::QuestCatalog<Town>;
using TownGame = tw::Game<Town>;

/// A step that adds its name to the world's effects.
inline void pay(Context& q, tw::StepName name) {
  const std::string label = name.name;
  q.once(std::move(name), [](Town& town, const std::string& effect) { town.effects.push_back(effect); }, label);
}

/// A step that has the name of the person whom it waits for.
inline tw::Step<tw::Talked> talk(Context& q, const std::string& person) { return q.event<tw::Talked>(person, person); }

inline Catalog only(Catalog::Script script) { return Catalog{}.add("quest", script); }

/// A game with one quest, which can be saved and loaded into another version of that quest.
struct QuestRig : Rig {
  void begin(const Catalog& catalog) {
    game = std::make_unique<TownGame>(scheduler, catalog);
    game->quests.start("quest");
  }

  void load(const Catalog& catalog, const tw::SaveGame& save) { game = must(TownGame::load(scheduler, catalog, save)); }
  void reload(const Catalog& catalog) { load(catalog, must(tw::SaveGame::decode(game->save().encode()))); }

  template <class E>
  void happen(E event, int times = 1) {
    for (int time = 0; time < times; ++time) game->log.emit(event);
    run(1);
  }

  [[nodiscard]] tw::QuestStatus status() const { return game->quests.status("quest"); }
  [[nodiscard]] const Trace& effects() const { return game->world.effects; }

  /// Such as `rats 2/5`.
  [[nodiscard]] Trace objectives() const {
    Trace lines;
    for (const tw::Objective& each : game->quests.info("quest").objectives) {
      lines.push_back(each.step +
                      (each.target > 0 ? ' ' + std::to_string(each.progress) + '/' + std::to_string(each.target) : ""));
    }
    return lines;
  }

  std::unique_ptr<TownGame> game;
};
