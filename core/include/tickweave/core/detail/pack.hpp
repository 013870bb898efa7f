#pragma once

#include <utility>

namespace tickweave::detail {

template <std::size_t I, class T>
struct PackItem {
  T value;  // NOLINT(*-avoid-const-or-ref-data-members)
};

template <class Places, class... T>
struct PackOf;

template <std::size_t... I, class... T>
struct PackOf<std::index_sequence<I...>, T...> : PackItem<I, T>... {
  [[gnu::always_inline]] explicit PackOf(T... values) : PackItem<I, T>{static_cast<T&&>(values)}... {}

  /// Gives a `Made` that is built from the values, which are moved.
  template <class Made>
  Made make() && {
    return Made(static_cast<T&&>(static_cast<PackItem<I, T>&>(*this).value)...);
  }
};

/// Some values or references. Every wait and every saved type needs one, and a std::tuple takes much longer to
/// compile.
template <class... T>
using Pack = PackOf<std::index_sequence_for<T...>, T...>;

/// An item that is a reference can be written through.
template <std::size_t I, class T>
[[nodiscard, gnu::always_inline]] inline const T& item_of(const PackItem<I, T>& pack) {
  return pack.value;
}

}  // namespace tickweave::detail
