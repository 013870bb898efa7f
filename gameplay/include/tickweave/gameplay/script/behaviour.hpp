#pragma once

#include <tickweave/gameplay/script/detail/call_in.hpp>
#include <tickweave/gameplay/script/detail/step_awaiters.hpp>
#include <tickweave/gameplay/script/quest.hpp>

namespace tickweave {

template <class World, class Actor = NoActor>
class Self;

/// A coroutine that is saved wherever it waits, with no names for its steps. Its first parameter is its Self, and it
/// touches the game through that alone. A load runs its current pass again from the top, with the results that it had.
/// Awaiting one from another runs it as a child.
template <class T = void>
class [[nodiscard("a behaviour does nothing until it is awaited or started")]] Behaviour {
public:
  using Result = T;
  static constexpr bool writes_local = false;

  /// `mind` lies in the task's promise.
  Behaviour(Task<T> task, detail::Mind*& mind) : task_(std::move(task)), mind_(&mind) {}

  // For the code that runs it.

  [[nodiscard]] Task<T> task(detail::Mind& mind) && {
    if (task_.spent()) detail::refuse_spent_task();
    *mind_ = &mind;
    return std::move(task_);
  }

  [[nodiscard]] auto awaiter(detail::Frame& frame, detail::Mind& mind) && {
    return detail::ChildAwaiter<detail::Deed::child, T>{frame, std::move(*this).task(mind), mind};
  }

private:
  Task<T> task_;
  detail::Mind** mind_;
};

namespace detail {

/// What a Self is, whatever its world and actor.
class AnySelf {
public:
  explicit AnySelf(Mind& mind) : mind_(&mind) {}
  [[nodiscard]] Mind& mind() const { return *mind_; }

protected:
  Mind* mind_;
};

/// The Self of one of our own coroutines, whose parameters are steps.
struct OwnSelf : AnySelf {
  using AnySelf::AnySelf;
};

/// Whether a behaviour may keep a T, or pass it on.
template <class T>
inline constexpr bool is_plain_value = !reaches_outside<T> && !views_temporaries<T> && !std::is_base_of_v<AnySelf, T> &&
                                       (!is_closure<T>() || std::is_empty_v<T>);

template <class... Params>
struct BehaviourParameters {
  static constexpr bool begin_with_self = false;
  static constexpr bool plain = true;
};

template <class First, class... Rest>
  requires std::is_base_of_v<AnySelf, First>
struct BehaviourParameters<First, Rest...> {
  static constexpr bool begin_with_self = true;
  static constexpr bool plain = std::is_same_v<First, OwnSelf> || (is_plain_value<Rest> && ...);
};

// That is how a coroutine lambda gets its closure, which is checked on its own.
template <class Closure, class... Rest>
  requires(is_closure<Closure>())
struct BehaviourParameters<const Closure&, Rest...> : BehaviourParameters<Rest...> {};

template <class T, class... Params>
class BehaviourPromise : public Promise<T> {
public:
  BehaviourPromise(std::source_location origin = std::source_location::current()) : Promise<T>(origin) {}

  Behaviour<T> get_return_object() {
    static_assert(!borrows_captures<Params...>,
                  "A behaviour lambda cannot capture. Pass values as parameters instead.");
    static_assert(BehaviourParameters<Params...>::begin_with_self,
                  "A behaviour's first parameter is its tw::Self<World, Actor>, by value.");
    static_assert(BehaviourParameters<Params...>::plain,
                  "A behaviour takes values, not references, pointers or views, since those are not saved. Pass a "
                  "tw::Id for another actor, and reach the world in self.read() or self.act().");
    return {Task<T>{*this}, mind_};
  }

  template <class A>
  auto await_transform(A&& awaited) {
    using Plain = std::remove_cvref_t<A>;
    static_assert(
        BehaviourAwaitable<Plain>,
        "A behaviour can await only the steps of its Self, and other behaviours, since nothing else is saved. "
        "Write self.delay(), self.event(), self.race() and so on, or self.play() for an ordinary task.");
    if constexpr (!BehaviourAwaitable<Plain>) {
      return std::suspend_never{};
    } else if constexpr (std::is_lvalue_reference_v<A> && std::is_copy_constructible_v<Plain>) {
      return Plain{awaited}.awaiter(*this, *mind_);
    } else {
      return static_cast<Plain&&>(awaited).awaiter(*this, *mind_);
    }
  }

private:
  Mind* mind_ = nullptr;
};

}  // namespace detail
}  // namespace tickweave

template <class T, class... Params>
struct std::coroutine_traits<tickweave::Behaviour<T>, Params...> {
  using promise_type = tickweave::detail::BehaviourPromise<T, Params...>;
};
