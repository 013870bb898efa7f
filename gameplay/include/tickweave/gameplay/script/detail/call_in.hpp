#pragma once

// Calls a user's function with what its first parameters ask for: the world, the game, an actor, or services.

#include <functional>
#include <tickweave/gameplay/script/services.hpp>
#include <tuple>
#include <type_traits>

namespace tickweave {

/// The actor of a behaviour that has none.
struct NoActor {};

namespace detail {

/// How a coroutine takes a user's function. GCC 16 crashes on a frame with a bare pointer to one whose type names
/// something in an unnamed namespace, if that lies in a header or in a batch of sources.
template <class Function>
struct Boxed {
  Function function;
};

template <class Result, class... Params>
std::tuple<Params...>* parameters_of(Result (*)(Params...));

template <class Result, class Class, class... Params>
std::tuple<Params...>* parameters_of(Result (Class::*)(Params...) const);

template <class Callable>
auto parameters_of(const Callable&) -> decltype(parameters_of(&Callable::operator()));

template <class Member, class Class>
Class* class_of(Member Class::*);

template <class Param, class G, class Actor>
decltype(auto) supply(G& game, [[maybe_unused]] Actor* actor) {
  static_assert(std::is_lvalue_reference_v<Param>,
                "A callable takes references to the World, the tw::Game<World>, its actor or services, and then the "
                "arguments that were passed after it. This one takes more values than it was given.");
  using Wanted = std::remove_reference_t<Param>;
  using Plain = std::remove_const_t<Wanted>;
  static_assert(std::is_const_v<Wanted> || !std::is_const_v<G>,
                "A condition or a read changes nothing. Take const references.");
  if constexpr (requires { G::template check_asked_for<Plain>(); }) G::template check_asked_for<Plain>();
  if constexpr (std::is_base_of_v<Plain, decltype(game.world)> || std::is_same_v<Plain, decltype(game.world)>) {
    return (game.world);
  } else if constexpr (std::is_base_of_v<Plain, G>) {
    return (game);
  } else if constexpr (std::is_base_of_v<Plain, Actor>) {
    return *actor;
  } else {
    return game.services.template get<Wanted>();
  }
}

/// The world, the actor or the service that `Member` belongs to.
template <class Member, class G, class Actor>
auto& owner_of(G& game, Actor* actor) {
  using Class = std::remove_pointer_t<decltype(class_of(Member{}))>;
  return supply<std::conditional_t<std::is_const_v<G>, const Class, Class>&>(game, actor);
}

template <class Action, class G, class Actor, class... Args>
concept TakesWorldAndActor =
    !std::is_same_v<const Actor, const NoActor> &&
    std::is_invocable_v<const Action&, decltype((std::declval<G&>().world)), Actor&, const Args&...>;

/// For a callable that is about an actor.
template <class G, class Actor, class Action, class... Args>
auto call_for(G& game, Actor* actor, const Action& action, const Args&... args) {
  if constexpr (std::is_member_pointer_v<Action>) {
    return std::invoke(action, owner_of<Action>(game, actor), args...);
  } else if constexpr (TakesWorldAndActor<Action, G, Actor, Args...>) {
    return action(game.world, *actor, args...);
  } else if constexpr (std::is_invocable_v<const Action&, decltype((game.world)), const Args&...>) {
    return action(game.world, args...);
  } else if constexpr (std::is_invocable_v<const Action&, G&, const Args&...>) {
    return action(game, args...);
  } else {
    static_assert(
        requires { parameters_of(action); }, "Name the types of this callable's parameters, rather than `auto`.");
    using Params = std::remove_pointer_t<decltype(parameters_of(action))>;
    static_assert(std::tuple_size_v<Params> >= sizeof...(Args),
                  "This callable was given more arguments than it takes.");
    constexpr std::size_t asked_for = std::tuple_size_v<Params> - std::min(std::tuple_size_v<Params>, sizeof...(Args));
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return action(supply<std::tuple_element_t<I, Params>>(game, actor)..., args...);
    }(std::make_index_sequence<asked_for>{});
  }
}

template <class G, class Action, class... Args>
auto call_in(G& game, const Action& action, const Args&... args) {
  return call_for(game, static_cast<NoActor*>(nullptr), action, args...);
}

}  // namespace detail
}  // namespace tickweave
