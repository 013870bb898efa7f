#pragma once

// The precompiled header of a live build. Nothing here is ever called. Clang instantiates the templates that it uses
// once, into the header, and so spares each file of the game that work. GCC would do it again for every file.

#include <tickweave/engine.hpp>

#ifdef __clang__
namespace tickweave::detail::precompiled {

using namespace std::chrono_literals;

// Each length of a string literal is a type, which the standard library tests anew for being a range.
template <std::size_t... Length>
void use_literals(std::index_sequence<Length...> /*lengths*/) {
  // NOLINTNEXTLINE(*-avoid-c-arrays)
  const auto use = []<std::size_t N>(const char (*literal)[N]) {
    return std::pair{std::string(*literal), Phrase(*literal)};
  };
  (use(static_cast<const char (*)[Length + 1]>(nullptr)), ...);  // NOLINT(*-avoid-c-arrays)
}

struct Actor {
  void sync(auto& archive) {
    archive("at", at, "health", health, "name", name, "tint", tint, "time", time, "done", done);
  }

  Vec2 at;
  int health = 0;
  std::string name;
  Color tint;
  Duration time{};
  bool done = false;
};

struct World {
  void sync(auto& archive) { archive("actors", actors, "counts", counts); }

  Actors<Actor> actors;
  std::map<std::string, int> counts;
};

inline Task<> task(const Input& input, float* value) {
  co_await race(delay(1s), input.pressed(Key::a), forever());
  co_await all(next_tick(), tween(*value, 1, 100ms));
  co_await tick_end();
  co_await late();
}

inline Task<int> choice(std::vector<std::string> /*options*/) { co_return 0; }

inline Behaviour<> behaviour(Self<World, Actor> self) {
  float local = 0;
  const auto read = [](const Actor& actor) { return actor.at; };
  co_await self.delay(self.random(1ms, 1s));
  co_await self.tween(&Actor::at, self.read(read), 1s);
  co_await self.tween(&Actor::tint, colors::white, 1s);
  co_await self.tween(local, self.random(0.0F, 1.0F), 1s);
  self.set(&Actor::health, self.random(0, 1));
  self.set(&Actor::done, self.read(&Actor::done));
  self.set(&Actor::name, self.read(&Actor::name));
  co_await self.event<Talked>();
  co_await self.race(behaviour(self), self.next_tick());
}

inline Quest<> quest(QuestContext<World>& q) {
  co_await q.event<Talked>("", "").text("");
  co_await q.race("", q.count<Killed>("", "", 1).text(""), q.delay("", 1min));
  co_await q.all("", q.count<Looted>("", "", 1), q.outcome("", ""));
  co_await q.play("", [](World&) -> Task<> { return as_task(forever()); });
  co_await q.choose("", [](World&, std::vector<std::string> options) { return choice(options); }).option("", "");
  q.once("", [](World& world) { return world.counts.contains("") ? world.counts.at("") : world.counts[""]; });
}

inline void use_all(Game<World>& game) {
  constexpr std::size_t longest_literal = 160;
  use_literals(std::make_index_sequence<longest_literal>{});
  game.log.emit(Killed{});
  game.log.emit(Looted{});
  game.log.emit(Talked{});
  game.behaviours.start(behaviour, game.world.actors.add({}));
  static_cast<void>(QuestCatalog<World>{}.add("", quest).add("", behaviour, &World::actors));
}

}  // namespace tickweave::detail::precompiled
#endif
