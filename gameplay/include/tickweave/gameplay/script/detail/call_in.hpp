#pragma once

// Calls a user's function with what its first parameters ask for: the world, the game, or services.

#include <tickweave/gameplay/script/services.hpp>
#include <tuple>
#include <type_traits>

namespace tickweave::detail {

template <class Result, class... Params>
std::tuple<Params...>* parameters_of(Result (*)(Params...));

template <class Result, class Class, class... Params>
std::tuple<Params...>* parameters_of(Result (Class::*)(Params...) const);

template <class Callable>
auto parameters_of(const Callable&) -> decltype(parameters_of(&Callable::operator()));

template <class Param, class G>
decltype(auto) supply(G& game) {
  static_assert(std::is_lvalue_reference_v<Param>,
                "A callable takes references to the World, the tw::Game<World> or services, and then the arguments "
                "that were passed after it. This one takes more values than it was given.");
  using Wanted = std::remove_reference_t<Param>;
  using Plain = std::remove_const_t<Wanted>;
  static_assert(std::is_const_v<Wanted> || !std::is_const_v<G>, "A condition only reads. Take const references.");
  if constexpr (std::is_same_v<Plain, decltype(game.world)>) {
    return (game.world);
  } else if constexpr (std::is_base_of_v<Plain, G>) {
    return (game);
  } else {
    return game.services.template get<Wanted>();
  }
}

template <class G, class Action, class... Args>
auto call_in(G& game, const Action& action, const Args&... args) {
  if constexpr (std::is_invocable_v<const Action&, decltype((game.world)), const Args&...>) {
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
      return action(supply<std::tuple_element_t<I, Params>>(game)..., args...);
    }(std::make_index_sequence<asked_for>{});
  }
}

}  // namespace tickweave::detail
