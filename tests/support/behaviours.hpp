#pragma once

#include <tickweave/gameplay.hpp>

#include "support/tasks.hpp"

struct Critter {
  float x = 0;
  int health = 3;
  void sync(auto& archive) { archive("x", x, "health", health); }
};

struct Meadow {
  Critter hero;
  tw::Actors<Critter> critters;
  int score = 0;
  Trace effects;
  void sync(auto& archive) { archive("hero", hero, "critters", critters, "score", score, "effects", effects); }
};

using MeadowGame = tw::Game<Meadow>;
using Behaviours = tw::QuestCatalog<Meadow>;
using Me = tw::Self<Meadow, Critter>;
using Nobody = tw::Self<Meadow>;

inline void say(Meadow& meadow, const std::string& effect) { meadow.effects.push_back(effect); }

/// A simulation of 100 ticks a second, whose catalog can be changed under a game.
struct MeadowRig {
  MeadowRig() {
    simulation.scheduler().on_failure([this](const tw::TaskFailure& failure) { failures.push_back(failure.text()); });
  }

  void begin(const Behaviours& catalog) {
    simulation.set_rules(tw::Rules<Meadow>{catalog});
    simulation.new_game(1);
  }

  void patch(const Behaviours& catalog) {
    simulation.set_rules(tw::Rules<Meadow>{catalog});
    must(simulation.restore(must(tw::SaveGame::decode(simulation.snapshot().encode()))));
  }

  /// With `reloading`, the game is replaced by its snapshot after each tick.
  void run(int ticks, const std::vector<tw::InputEvent>& first_input = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      simulation.step(tick == 0 ? first_input : std::vector<tw::InputEvent>{});
      if (reloading) must(simulation.reload());
    }
  }

  [[nodiscard]] MeadowGame& game() const { return simulation.game<Meadow>(); }
  [[nodiscard]] Meadow& world() const { return game().world; }
  [[nodiscard]] const Trace& effects() const { return world().effects; }

  Trace failures;
  tw::Simulation simulation{100};
  bool reloading = false;
};
