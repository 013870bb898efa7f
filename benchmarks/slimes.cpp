#include "slimes.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

constexpr tw::Vec2 squat{1.3, 0.6};
constexpr float sight = 64;

// About half of them see the hero, who stands at the origin.
tw::Vec2 place_of(tw::Random& random) {
  const int across = random.between(-80, 80);
  return {across, random.between(-80, 80)};
}

tw::Vec2 away(int across, int down) { return tw::Vec2{across, down}.unit() * 20; }

struct Slime {
  tw::Vec2 at;
  tw::Vec2 scale{1, 1};
  int health = 3;
  void sync(auto& archive) { archive("at", at, "scale", scale, "health", health); }
};

struct Swamp {
  tw::Vec2 hero;
  tw::Actors<Slime> slimes;
  void sync(auto& archive) { archive("hero", hero, "slimes", slimes); }
};

tw::Vec2 to_hero(const Swamp& swamp, const Slime& slime) { return swamp.hero - slime.at; }

void glide(Slime& slime, tw::Duration step, tw::Vec2 velocity) { slime.at += velocity * tw::to_seconds(step); }

tw::Behaviour<> slime(tw::Self<Swamp, Slime> self) {
  co_await self.delay(self.random(400ms, 1200ms));
  const tw::Vec2 way = self.read(to_hero);
  if (way.length() > sight) {
    const int across = self.random(-3, 3);
    co_return co_await self.during(600ms, glide, away(across, self.random(-3, 3)));
  }
  co_await self.tween(&Slime::scale, squat, 400ms);
  self.set(&Slime::scale, {1, 1});
  co_await self.during(300ms, glide, way.unit() * 110);
}

struct Machine : Slime {
  enum class State : std::uint8_t { resting, squatting, gliding };

  void rest(tw::Random& random) {
    state = State::resting;
    left = tw::Duration{random.between(tw::Duration{400ms}.count(), tw::Duration{1200ms}.count())};
  }

  void decide(tw::Vec2 way, tw::Random& random) {
    const bool sees = way.length() <= sight;
    const int across = sees ? 0 : random.between(-3, 3);
    velocity = sees ? way.unit() * 110 : away(across, random.between(-3, 3));
    state = sees ? State::squatting : State::gliding;
    left = sees ? 400ms : 600ms;
  }

  void update(tw::Duration step, tw::Vec2 hero, tw::Random& random) {
    const tw::Duration used = std::min(step, left);
    left -= used;
    switch (state) {
      case State::resting:
        if (left == 0s) decide(hero - at, random);
        break;
      case State::squatting:
        scale = left > 0s ? squat + ((tw::Vec2{1, 1} - squat) * (tw::to_seconds(left) * 2.5)) : tw::Vec2{1, 1};
        if (left > 0s) break;
        state = State::gliding;
        left = 300ms;
        break;
      case State::gliding:
        glide(*this, used, velocity);
        if (left == 0s) rest(random);
        break;
    }
  }

  void sync(auto& archive) {
    Slime::sync(archive);
    archive("state", state, "left", left, "velocity", velocity);
  }

  State state = State::resting;
  tw::Duration left{};
  tw::Vec2 velocity;
};

struct Factory {
  tw::Vec2 hero;
  std::vector<Machine> slimes;
  void sync(auto& archive) { archive("hero", hero, "slimes", slimes); }
};

tw::Task<> update_machines(tw::Game<Factory>& game) {
  for (;;) {
    const tw::Duration step = co_await tw::next_tick();
    for (Machine& machine : game.world.slimes) machine.update(step, game.world.hero, game.random);
  }
}

}  // namespace

void begin_behaviour_slimes(tw::Simulation& simulation, int slimes) {
  simulation.set_rules(tw::Rules<Swamp>{tw::QuestCatalog<Swamp>{}.add("slime", slime, &Swamp::slimes)});
  simulation.new_game(1);
  tw::Game<Swamp>& game = simulation.game<Swamp>();
  tw::Random places{2};
  for (int at = 0; at < slimes; ++at) game.behaviours.start(slime, game.world.slimes.add({place_of(places)}));
}

void begin_switch_slimes(tw::Simulation& simulation, int slimes) {
  simulation.set_rules(tw::Rules<Factory>{.play = update_machines});
  simulation.new_game(1);
  tw::Game<Factory>& game = simulation.game<Factory>();
  tw::Random places{2};
  for (int at = 0; at < slimes; ++at) {
    Machine& machine = game.world.slimes.emplace_back();
    machine.at = place_of(places);
    machine.rest(game.random);
  }
}

double distance_moved(const tw::Simulation& simulation, bool of_behaviours) {
  tw::Random places{2};
  double sum = 0;
  const auto add = [&](const Slime& moved) { sum += (moved.at - place_of(places)).length(); };
  if (of_behaviours) {
    for (const auto& [id, moved] : simulation.game<Swamp>().world.slimes) add(moved);
  } else {
    std::ranges::for_each(simulation.game<Factory>().world.slimes, add);
  }
  return sum;
}

}  // namespace bench
