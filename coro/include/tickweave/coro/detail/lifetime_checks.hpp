#pragma once

#include <string_view>
#include <type_traits>

namespace tickweave::detail {

/// Whether T is the type of a lambda. C++20 has no trait for that, so this reads the compiler's name for it.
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

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
inline constexpr bool compiler_mishandles_temporaries = true;
#else
inline constexpr bool compiler_mishandles_temporaries = false;
#endif

/// Every function that makes an awaitable calls this with the deduced types of its forwarding references.
template <class... Forwarded>
constexpr void check_temporaries() {
  constexpr bool destroyed_twice = ((std::is_class_v<Forwarded> && !std::is_trivially_destructible_v<Forwarded> &&
                                     (std::is_aggregate_v<Forwarded> || is_closure<Forwarded>())) ||
                                    ...);
  static_assert(!(compiler_mishandles_temporaries && destroyed_twice),
                "GCC 12 destroys a temporary lambda or aggregate twice in a co_await expression. Give it a name, then "
                "pass the name to copy it or tw::moved(name) to move it.");
}

}  // namespace tickweave::detail

namespace tickweave {

/// See moved().
template <class T>
class Moved {
public:
  explicit Moved(T& named) : named_(&named) {}
  operator T&&() const { return static_cast<T&&>(*named_); }

private:
  T* named_;
};

/// Like std::move, for passing a named lambda or aggregate to a wait. Unlike it, it proves that the value is not one of
/// the temporaries that GCC 12 miscompiles.
template <class T>
[[nodiscard]] Moved<T> moved(T& named) {
  return Moved<T>{named};
}

namespace detail {

template <class T>
struct Unmoved {
  using type = T;
};

template <class T>
struct Unmoved<Moved<T>> {
  using type = T;
};

/// The type in which a wait keeps an argument.
template <class Forwarded>
using Stored = typename Unmoved<std::decay_t<Forwarded>>::type;

template <class Forwarded>
[[nodiscard]] Stored<Forwarded> store(Forwarded&& argument) {
  check_temporaries<Forwarded>();
  if constexpr (std::is_same_v<Stored<Forwarded>, std::decay_t<Forwarded>>) {
    return static_cast<Forwarded&&>(argument);
  } else {
    return argument.operator Stored<Forwarded>&&();
  }
}

}  // namespace detail
}  // namespace tickweave
