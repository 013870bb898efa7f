#pragma once

#include <string_view>
#include <tickweave/core/compiler.hpp>
#include <tickweave/core/type_id.hpp>
#include <type_traits>

namespace tickweave::detail {

/// Whether T is the type of a lambda. C++23 has no trait for that, so this reads the compiler's name for it.
template <class T>
consteval bool is_closure() {
#ifdef __GNUC__
  const std::string_view signature = __PRETTY_FUNCTION__;
  const std::string_view name = signature.substr(signature.find("T = ") + 4);
  return name.starts_with("(lambda at ") || (name.find("<lambda(") != std::string_view::npos && name.ends_with(")>]"));
#else
  return false;
#endif
}

/// A coroutine lambda gets its closure as a reference parameter, so the frame does not keep the captures alive.
template <class... Params>
inline constexpr bool borrows_captures = false;

template <class First, class... Rest>
  requires(is_closure<std::remove_const_t<First>>())
inline constexpr bool borrows_captures<First&, Rest...> = !std::is_empty_v<First>;

/// Whether callers ordinarily make a T on the spot: numbers, the standard library's values, whatever a literal converts
/// to, and types that say so with `static constexpr bool pass_by_value = true`.
template <class T>
consteval bool is_made_on_the_spot() {
  if constexpr (!std::is_class_v<T> || !requires { sizeof(T); }) {
    return std::is_scalar_v<T>;
  } else if constexpr (type_name<T>().starts_with("std::")) {
    return std::is_copy_constructible_v<T>;
  } else if constexpr (requires { requires T::pass_by_value; }) {
    return true;
  } else {
    return std::is_convertible_v<const char*, T> || std::is_convertible_v<int, T>;
  }
}

/// A temporary binds to it, and is gone by the time that a spawned task reads it.
template <class Param>
inline constexpr bool binds_temporaries = false;

template <class T>
inline constexpr bool binds_temporaries<const T&> = is_made_on_the_spot<T>();

/// Likewise a view of text or of constant elements.
template <class Param>
inline constexpr bool views_temporaries = requires {
  requires std::is_class_v<Param>;
  requires requires {
    requires std::is_const_v<typename Param::element_type>;
    Param::extent;
  } || requires(Param view) { view.remove_prefix(0); } || requires { requires Param::views_its_argument; } ||
               type_name<Param>().starts_with("std::initializer_list<");
};

}  // namespace tickweave::detail
