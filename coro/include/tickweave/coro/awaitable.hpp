#pragma once

#include <concepts>
#include <tickweave/core/detail/pack.hpp>
#include <tickweave/coro/detail/lifetime_checks.hpp>
#include <tickweave/coro/wait.hpp>
#include <tuple>
#include <utility>
#include <variant>

namespace tickweave {

/// What a task can await and combinators accept: a value whose make() builds a Wait. Nothing happens until it is
/// awaited.
template <class A>
concept Awaitable = std::derived_from<decltype(std::declval<A>().make()), Wait>;

/// Stands for a `void` result inside a variant, tuple or optional.
using Unit = std::monostate;

namespace detail {

template <class A>
using WaitOf = decltype(std::declval<A>().make());

template <class W>
using WaitResult = decltype(std::declval<W&>().result());

template <class T>
using OrUnit = std::conditional_t<std::is_void_v<T>, Unit, T>;

template <class W>
OrUnit<WaitResult<W>> value_of(W& wait) {
  if constexpr (std::is_void_v<WaitResult<W>>) {
    wait.result();
    return {};
  } else {
    return wait.result();
  }
}

}  // namespace detail

/// The type of `co_await awaitable`.
template <Awaitable A>
using ResultOf = detail::WaitResult<detail::WaitOf<A>>;

/// The arguments from which a W is built when it is awaited. If they can be copied, so can this, and a named one can
/// be awaited again and again.
template <class W, class... Args>
class [[nodiscard("a wait does nothing until it is awaited")]] Pending {
public:
  explicit Pending(Args... args) : args_(std::move(args)...) {}

  W make() && { return std::move(args_).template make<W>(); }

  /// For building a class that derives from W.
  [[nodiscard]] const detail::Pack<Args...>& arguments() const { return args_; }

private:
  detail::Pack<Args...> args_;
};

/// An awaitable that builds a W, which derives from Wait, from copies of `args`.
template <class W, class... Args>
Pending<W, std::decay_t<Args>...> make_wait(Args&&... args) {
  return Pending<W, std::decay_t<Args>...>(std::forward<Args>(args)...);
}

}  // namespace tickweave
