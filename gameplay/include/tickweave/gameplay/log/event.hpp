#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <tickweave/core/archive.hpp>
#include <tickweave/core/time.hpp>
#include <tickweave/core/type_id.hpp>

namespace tickweave {

/// Counts up from 1, and is never reused within a playthrough.
using EntryId = std::uint64_t;

template <class E>
struct Entry {
  EntryId id;
  Duration time;  ///< On the log's clock.
  E event;
};

/// An event with a `key()` can be awaited by that key: any type that has == and std::hash.
template <class E>
concept KeyedEvent = requires(const E& event) { event.key(); };

template <class E>
concept NamedEvent = Named<E>;

template <class E>
concept HasSync = detail::HasMemberSync<E> || detail::HasFreeSync<E>;

/// An event with a `static constexpr std::string_view name` and a sync() is saved with the game.
template <class E>
concept SavedEvent = NamedEvent<E> && HasSync<E> && std::is_default_constructible_v<E>;

namespace detail {

/// A type that was plainly meant to be saved must not be left out in silence.
template <class E>
constexpr void check_saved_as_meant() {
  constexpr bool has_static_name = requires { requires !std::is_member_pointer_v<decltype(&E::name)>; };
  if constexpr (has_static_name && HasSync<E>) {
    static_assert(NamedEvent<E>, "To be saved, an event's name must be a `static constexpr std::string_view`.");
    static_assert(std::is_default_constructible_v<E>, "To be loaded, a saved event needs a default constructor.");
  }
}

template <class E>
struct KeyType {
  using type = std::monostate;
};

// A wait keeps its key, so a view becomes a string.
template <KeyedEvent E>
struct KeyType<E> {
  using Returned = std::decay_t<decltype(std::declval<const E&>().key())>;
  using type = std::conditional_t<std::is_convertible_v<Returned, std::string_view>, std::string, Returned>;
};

}  // namespace detail

template <class E>
using KeyOf = typename detail::KeyType<E>::type;

namespace detail {

template <class E, class K>
[[nodiscard]] std::uint64_t hash_key(const K& key) {
  using Hashed = std::conditional_t<std::is_same_v<KeyOf<E>, std::string>, std::string_view, KeyOf<E>>;
  return std::hash<Hashed>{}(key);
}

template <class K>
[[nodiscard]] std::string key_text(const K& key) {
  if constexpr (std::is_same_v<K, std::string>) {
    return '\'' + key + '\'';
  } else if constexpr (std::is_integral_v<K>) {
    return std::to_string(key);
  } else if constexpr (std::is_enum_v<K>) {
    return std::to_string(static_cast<std::int64_t>(key));
  } else {
    return "with a key";
  }
}

/// Its name if it has one, and otherwise the compiler's.
template <class E>
[[nodiscard]] constexpr std::string_view event_name() {
  if constexpr (NamedEvent<E>) {
    return E::name;
  } else {
    return type_name<E>();
  }
}

}  // namespace detail
}  // namespace tickweave
