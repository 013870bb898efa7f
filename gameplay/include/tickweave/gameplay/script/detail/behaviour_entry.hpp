#pragma once

// Makes a catalog's entry for a behaviour, which forgets the types of its world, actor and parameters.

#include <tickweave/gameplay/script/behaviour_book.hpp>

namespace tickweave {

template <class World>
class Game;

/// A function that is called for an actor. It takes what a behaviour's callable can.
template <class World, class Actor>
struct ActorHook {
  ActorHook() = default;

  template <class Function>
    requires(!std::is_same_v<Function, ActorHook>)
  ActorHook(Function function)
      : call([function](detail::Mind& mind) {
          detail::call_for(*static_cast<Game<World>*>(mind.game), static_cast<Actor*>(mind.actor), function);
        }) {}

  std::function<void(detail::Mind&)> call;
};

template <class World, class Actor = NoActor>
struct BehaviourOptions {
  /// The name of the clock that it lives by, which the catalog then has. By default it is the game's own.
  std::string clock{};

  /// Called before it starts again because a patch has changed it. It can undo what a pass leaves half done.
  ActorHook<World, Actor> on_restart{};

  /// Every name that it had in a released build.
  std::vector<std::string> was{};
};

namespace detail {

template <class Function>
inline constexpr bool is_behaviour_function = false;

template <class T, class... Params>
inline constexpr bool is_behaviour_function<Behaviour<T> (*)(Params...)> = true;

template <class Home>
inline constexpr bool is_member_path = std::is_member_object_pointer_v<Home>;

template <class... Members>
inline constexpr bool is_member_path<std::tuple<Members...>> = (std::is_member_object_pointer_v<Members> && ...);

template <class Object, class... Members>
auto& member_at(Object& object, std::tuple<Members...> path) {
  return std::apply([&object](Members... members) -> auto& { return (object.*....*members); }, path);
}

template <class World, class Actor, class Home>
void find_actors_in(BehaviourScript& script, Home home) {
  static_assert(is_member_path<Home>,
                "A behaviour's actors stay in one place for the whole game. Name a member of the world, or the way to "
                "one, as in std::tuple{&World::level, &Level::foes}.");
  const auto in = [home](void* game) -> auto& {
    return member_at(static_cast<Game<World>*>(game)->world, std::tuple{home});
  };
  using Found = decltype(in(nullptr));
  static_assert(std::is_same_v<Found, Actors<Actor>&> || std::is_same_v<Found, Actor&>,
                "That is not where this behaviour's actor lives. Name a member of the world that is a "
                "tw::Actors<Actor>, or an Actor, where Actor is the type in its tw::Self.");
  if constexpr (std::is_same_v<Found, Actors<Actor>&>) {
    script.find_actor = [in](void* game, std::uint64_t id) { return in(game).place_of(Id<Actor>{id}); };
    script.container = [in](void* game) -> void* { return &in(game); };
    script.remove_actor = [in](void* game, std::uint64_t id) { in(game).remove(Id<Actor>{id}); };
  } else {
    script.find_actor = [in](void* game, std::uint64_t) { return ActorPlace{&in(game)}; };
  }
}

/// `home` is null for one that has no actor.
template <class World, class Actor, class... Params, class Home>
BehaviourScript behaviour_entry(std::string name, BehaviourFunction<World, Actor, Params...> behaviour,
                                [[maybe_unused]] Home home, std::size_t lane, BehaviourOptions<World, Actor> options) {
  BehaviourScript script;
  script.name = std::move(name);
  script.former_names = std::move(options.was);
  script.key = key_of(behaviour);
  script.lane = lane;
  script.on_restart = std::move(options.on_restart.call);
  script.make = [](BehaviourKey key) -> Ref<Mind> {
    return *new MindOf<World, Actor, Params...>{reinterpret_cast<decltype(behaviour)>(key)};
  };
  if constexpr (std::is_null_pointer_v<Home>) {
    static_assert(std::is_same_v<Actor, NoActor>,
                  "Say where this behaviour's actor lives, as in catalog.add(\"slime\", slime, &World::foes).");
    script.find_actor = [](void* game, std::uint64_t) { return ActorPlace{game}; };
  } else {
    find_actors_in<World, Actor>(script, home);
  }
  return script;
}

}  // namespace detail
}  // namespace tickweave
