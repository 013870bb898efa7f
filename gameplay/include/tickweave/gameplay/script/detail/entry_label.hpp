#pragma once

// Each entry of a behaviour's journal is saved under a label, such as `read Vec2` or `in tween real`. A load takes an
// entry only for a step that has the same label, so it never reads one type as another.

#include <chrono>
#include <initializer_list>
#include <tickweave/core/archive.hpp>
#include <tickweave/core/type_id.hpp>

namespace tickweave::detail {

/// What a behaviour did, or is doing.
// clang-format off
enum class Deed : std::uint8_t {
  arguments, start, rest,
  read, act, random, state, modal,
  delay, tick, until, event, press, release,
  during, tween, animation, each_tick, each_late,
  child, race, all, branch, on, play,
};
// clang-format on

enum class Progress : std::uint8_t { done, under_way };

/// A type's own name, such as `vector(Foe)`, given the compiler's and the labels of its template arguments.
/// It has no namespaces, allocators or widths, so it is the same on every compiler and platform.
[[nodiscard]] std::string portable_name(std::string_view compilers, std::initializer_list<std::string> arguments = {});

template <class T>
[[nodiscard]] std::string type_label();

template <class T>
struct ClassLabel {
  static std::string text() { return portable_name(type_name<T>()); }
};

template <template <class...> class Template, class... Arguments>
struct ClassLabel<Template<Arguments...>> {
  static std::string text() { return portable_name(type_name<Template<Arguments...>>(), {type_label<Arguments>()...}); }
};

template <class Rep, class Period>
struct ClassLabel<std::chrono::duration<Rep, Period>> {
  static std::string text() { return "time"; }
};

template <class T>
std::string type_label() {
  if constexpr (std::is_void_v<T>) {
    return {};
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_same_v<T, bool> ? "bool" : (std::is_integral_v<T> ? "integer" : "real");
  } else if constexpr (std::is_same_v<T, std::string>) {
    return "text";
  } else if constexpr (Named<T>) {
    return std::string{T::name};
  } else {
    return ClassLabel<std::remove_const_t<T>>::text();
  }
}

[[nodiscard]] std::string entry_label(Deed deed, Progress progress, const std::string& type);

/// Gives text that lasts as long as the program.
using Label = std::string_view (*)();

template <Deed What, class T, Progress How = Progress::done>
std::string_view label() {
  static const std::string text = entry_label(What, How, type_label<T>());
  return text;
}

}  // namespace tickweave::detail
