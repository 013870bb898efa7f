#pragma once

// What a Self checks of the callables and values that it is given, and the small ones that it makes itself.

#include <tickweave/core/random.hpp>
#include <tickweave/coro/tween.hpp>
#include <tickweave/gameplay/script/actors.hpp>
#include <tickweave/gameplay/script/behaviour.hpp>

namespace tickweave::detail {

template <class Action>
constexpr void check_callable() {
  static_assert(std::is_empty_v<Action> || std::is_pointer_v<Action> || std::is_member_pointer_v<Action>,
                "A behaviour's callables cannot capture, since captures are not saved. Pass values as further "
                "arguments, and return what the behaviour needs to know.");
}

template <class... Args>
constexpr void check_arguments() {
  static_assert((is_plain_value<std::decay_t<const Args>> && ...),
                "Pass values to a behaviour's callable, not pointers, views or a Self. For another actor, pass its "
                "tw::Id.");
}

template <class Work, std::size_t Arguments>
constexpr void check_takes_time() {
  if constexpr (requires(Work work) { parameters_of(work); }) {
    using Params = std::remove_pointer_t<decltype(parameters_of(std::declval<Work>()))>;
    constexpr std::size_t count = std::tuple_size_v<Params>;
    static_assert(
        [] {
          if constexpr (count > Arguments)
            return std::is_convertible_v<Duration, std::tuple_element_t<count - Arguments - 1, Params>>;
          return false;
        }(),
        "This callable is called in each tick. After its references, and before your arguments, it takes the tick's "
        "tw::Duration.");
  }
}

template <class... Steps>
constexpr void check_steps() {
  static_assert((BehaviourAwaitable<Steps> && ...),
                "Only the steps of a Self, and behaviours, can be combined here. Write self.delay() in place of "
                "tw::delay(), and self.play() for an ordinary task.");
}

template <class E>
constexpr void check_awaited_event() {
  static_assert(SavedEvent<E>,
                "A behaviour's events are saved. Give the type a `static constexpr std::string_view name` and a "
                "`void sync(auto& archive)`.");
}

template <class T>
T saved_result(T value) {
  static_assert(!std::is_pointer_v<T> && is_plain_value<T>,
                "What a behaviour learns is saved, so it cannot be a pointer or a view. Return a copy, or the tw::Id "
                "of an actor.");
  static_assert(std::is_default_constructible_v<T>,
                "What a behaviour learns is loaded, so it needs a default constructor.");
  return value;
}

/// Calls callables for one actor of one game. `G` and `Actor` are const for those that only read.
template <class G, class Actor>
class Caller {
public:
  Caller(G& game, Actor* actor) : game_(&game), actor_(actor) {}

  template <class Action, class... Args>
  auto operator()(const Action& action, const Args&... args) const {
    check_callable<Action>();
    check_arguments<Args...>();
    return call_for(*game_, actor_, action, args...);
  }

  /// What the result is called with comes before `args`.
  template <class Action, class... Args>
  auto bind(Action action, Args&&... args) const {
    return [*this, action, ... kept = std::forward<Args>(args)](auto... first) {
      return (*this)(action, first..., kept...);
    };
  }

private:
  G* game_;
  Actor* actor_;
};

/// Stands in for the game where a callable may have only services.
template <class... Saved>
struct ServicesOnly {
  template <class T>
  static void check_asked_for() {
    static_assert(!(std::is_same_v<T, Saved> || ...),
                  "hold() runs again in a load, when the world has moved on. Take only services, and pass what you "
                  "have read as further arguments.");
  }

  explicit ServicesOnly(const Services& given) : services(given) {}

  struct Nothing {
  } world;
  const Services& services;  // NOLINT(*-avoid-const-or-ref-data-members)
};

/// A bound of a random number. Times are drawn to the nanosecond, whatever their unit.
template <class T, class U, class Bound>
[[nodiscard]] auto drawn_as(Bound bound) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<std::common_type_t<T, U>>(bound);
  } else {
    return to_duration(bound);
  }
}

template <class T>
[[nodiscard]] T draw(Random& random, T low, T high) {
  if constexpr (std::is_same_v<T, Duration>) {
    return Duration{random.between(low.count(), high.count())};
  } else if constexpr (std::is_integral_v<T>) {
    return random.between(low, high);
  } else {
    if (!(low <= high)) throw Misuse{"self.random: low is greater than high"};
    return std::clamp(mix(low, high, random.fraction()), low, high);
  }
}

template <class T>
[[nodiscard]] T random_in(Mind& mind, Random& random, T low, T high) {
  const T drawn = mind.result_of<Deed::random>([&] { return mind.acts() ? draw(random, low, high) : low; });
  if (mind.mode == Mind::Mode::rerun && !(drawn >= low && drawn <= high)) [[unlikely]]
    mind.misfit("a saved random number lies outside its present range");
  return drawn;
}

/// It starts from what the local is when it is first called, which a re-run has made the same again.
template <class T>
class LocalTween {
public:
  LocalTween(T& local, T to, Ease easing) : local_(&local), to_(std::move(to)), easing_(easing) {}

  void operator()(Duration passed, Duration time) {
    if (!from_) from_ = *local_;
    *local_ = tweened(*from_, to_, easing_, passed, time);
  }

private:
  T* local_;
  std::optional<T> from_;
  T to_;
  Ease easing_;
};

template <class World, class Other, class Test, class... Args>
std::optional<bool> watch_actor(const World& world, Actors<Other> World::* actors, Id<Other> id, const Test& holds,
                                const Args&... args) {
  const Other* const other = (world.*actors).find(id);
  if (other == nullptr) return false;
  return std::invoke(holds, *other, args...) ? std::optional{true} : std::nullopt;
}

template <class World, class Other>
bool is_gone(const World& world, Actors<Other> World::* actors, Id<Other> id) {
  return !(world.*actors).contains(id);
}

}  // namespace tickweave::detail
