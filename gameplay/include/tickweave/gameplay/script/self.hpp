#pragma once

#include <tickweave/gameplay/game.hpp>
#include <tickweave/gameplay/script/detail/behaviour_callables.hpp>
#include <tickweave/gameplay/script/detail/behaviour_groups.hpp>
#include <tickweave/gameplay/script/detail/recurring_steps.hpp>
#include <tickweave/gameplay/script/held.hpp>

namespace tickweave {

/// A behaviour's only way to the game. What it gives is written in the behaviour's journal, and given again by a load.
/// Put one call that gives a result in each statement, since compilers differ on the order within an expression.
///
/// A callable captures nothing. It takes references to whichever it needs of the World, the Actor, the Game<World> and
/// the services, then the time of a tick if it is called in each, and then any arguments that were passed after it.
/// A pointer to a member of any of those will do too.
template <class World, class Actor>
class Self : public detail::AnySelf {
  using Deed = detail::Deed;

public:
  explicit Self(detail::Mind& mind) : AnySelf(mind) {}

  /// Any behaviour can await one that needs no actor.
  operator Self<World>() const
    requires(!std::is_same_v<Actor, NoActor>)
  {
    return Self<World>{*mind_};
  }

  /// It names nobody unless the actor lives in a container.
  [[nodiscard]] Id<Actor> id() const { return Id<Actor>{mind_->cell ? mind_->cell->id : 0}; }

  // ---- Reading. Each takes one of the 1,000 results that a pass may have.

  /// Gives what `look` does, which takes only const references.
  template <class Look, class... Args>
  [[nodiscard]] auto read(Look look, const Args&... args) const {
    return mind_->result_of<Deed::read>([&] { return detail::saved_result(reader()(look, args...)); });
  }

  /// From the game's generator, with both ends included. For integers, floating point and durations.
  template <class T, class U>
  [[nodiscard]] auto random(T low, U high) const {
    return detail::random_in(*mind_, game().random, detail::drawn_as<T, U>(low), detail::drawn_as<T, U>(high));
  }

  [[nodiscard]] bool chance(double probability) const {
    return mind_->result_of<Deed::random>([&] { return mind_->acts() && game().random.chance(probability); });
  }

  // ---- Effects. They happen once: a load drops them as it runs the pass again.

  /// Calls `effect`, and gives what that returns.
  template <class Effect, class... Args>
  auto act(Effect effect, const Args&... args) const {
    return perform([&] { return writer()(effect, args...); });
  }

  /// Sets a member of the actor or the world.
  template <class T, class Class>
  void set(T Class::* member, const std::type_identity_t<T>& value) const {
    if (mind_->acts()) place_of(member) = value;
  }

  template <class E>
  void emit(E event) const {
    perform([&] { game().log.emit(std::move(event)); });
  }

  /// Runs another behaviour once, beside this one. It outlives this pass, and stops when this behaviour does.
  /// If it is for a container, the Id of its actor comes first, such as id().
  template <class Other, class... Params, class... Args>
  void spawn(BehaviourFunction<World, Other, Params...> behaviour, const Args&... args) const {
    perform([&] { game().behaviours.begin({detail::Life::ends, mind_}, behaviour, args...); });
  }

  template <class Lambda>
    requires std::is_class_v<Lambda>
  void spawn(Lambda /*behaviour*/, const auto&... /*args*/) const {
    detail::refuse_as_behaviour<Lambda>();
  }

  /// The same, on a new actor that is removed when that behaviour ends.
  template <class Other, class... Params, class... Args>
  Id<Other> spawn_actor(BehaviourFunction<World, Other, Params...> behaviour, std::type_identity_t<Other> actor,
                        const Args&... args) const {
    return perform([&] { return game().behaviours.begin_with_actor(mind_, behaviour, std::move(actor), args...); });
  }

  /// Ends this behaviour at its next co_await, or when it returns.
  void stop() const {
    if (mind_->acts()) mind_->stop();
  }

  /// Removes its actor from its container, which stops all of that actor's behaviours.
  void remove() const {
    static_assert(!std::is_same_v<Actor, NoActor>, "This behaviour has no actor. To end it, call self.stop().");
    perform([this] { detail::remove_actor_of(*mind_); });
  }

  // ---- Locals that a load builds again.

  /// Calls `make`, now and in a load, for something that is shown or held while the result lives: a mark on the stage,
  /// or a modal context. It takes only services and its arguments, since the world has moved on by the load.
  template <class Make, class... Args>
  auto hold(Make make, const Args&... args) const {
    const auto call = [&] {
      detail::ServicesOnly<World, Game<World>, Actor> only{game().services};
      return detail::Caller<decltype(only), NoActor>{only, nullptr}(make, args...);
    };
    static_assert(!std::is_pointer_v<decltype(call())>,
                  "hold() gives something that owns what it shows, not a pointer.");
    return Held<decltype(call())>{*mind_, game().services, call};
  }

  /// Pauses one of the catalog's clocks while the result lives. A behaviour that lives by that clock stands still too.
  [[nodiscard]] Held<Pause> pause(std::string_view clock) const {
    return {*mind_, game().services, [&] { return game().clock_named(clock).pause(); }};
  }

  // ---- Steps, to be awaited.

  auto delay(AnyDuration time) const { return step<detail::DelayStep>(Duration{time}); }

  /// Gives the time of that tick. A loop of these fills the journal: prefer during() or each_tick().
  auto next_tick() const { return step<detail::TickStep<Deed::tick>>(); }

  /// Passes at once if `holds` is true, and otherwise polls it in each tick. It takes only const references.
  /// If it returns an optional, the step gives its value.
  template <class Test, class... Args>
  auto until(Test holds, Args&&... args) const {
    auto test = reader().bind(holds, std::forward<Args>(args)...);
    static_assert(!std::is_void_v<decltype(test())>, "A condition returns a bool, or a std::optional of a result.");
    return step<detail::UntilStep<decltype(test)>>(std::move(test));
  }

  /// Waits until `holds(other, args...)` is true of another actor. Gives false if that is gone first.
  template <class Other, class Test, class... Args>
  auto watch(Actors<Other> World::* actors, Id<Other> id, Test holds, Args&&... args) const {
    return until(detail::watch_actor<World, Other, Test, std::decay_t<Args>...>, actors, id, holds,
                 std::forward<Args>(args)...);
  }

  /// Waits until another actor has been removed.
  template <class Other>
  auto gone(Actors<Other> World::* actors, Id<Other> id) const {
    return until(detail::is_gone<World, Other>, actors, id);
  }

  /// Gives the next E, or the next with this key. Those that come while it is paused reach it afterwards, in order.
  template <class E>
  auto event(std::optional<KeyOf<E>> key = std::nullopt) const {
    detail::check_awaited_event<E>();
    return step<detail::EventStep<E>>(mind_->runner, std::move(key));
  }

  /// As those of the game's Input, or of a context that it holds. A paused behaviour ignores presses.
  auto pressed(Trigger what, Repeats repeats = Repeats::no) const { return pressed(input(), what, repeats); }
  auto released(Trigger what) const { return released(input(), what); }

  auto pressed(const InputContext& context, Trigger what, Repeats repeats = Repeats::no) const {
    return step<detail::InputStep<Deed::press>>(context.pressed(what, repeats));
  }
  auto released(const InputContext& context, Trigger what) const {
    return step<detail::InputStep<Deed::release>>(context.released(what));
  }

  /// Calls `work` in each tick for `time`. The times that it is given add up to exactly that.
  template <class Work, class... Args>
  auto during(AnyDuration time, Work work, Args&&... args) const {
    detail::check_takes_time<Work, sizeof...(Args)>();
    auto call = writer().bind(work, std::forward<Args>(args)...);
    return step<detail::DuringStep<decltype(call)>>(Duration{time}, std::move(call));
  }

  /// Calls `work` in each tick from the next on: for ever, until it returns true, or until it returns an optional that
  /// has the step's result.
  template <class Work, class... Args>
  auto each_tick(Work work, Args&&... args) const {
    detail::check_takes_time<Work, sizeof...(Args)>();
    auto call = writer().bind(work, std::forward<Args>(args)...);
    return step<detail::EachTickStep<Deed::each_tick, decltype(call)>>(std::move(call));
  }

  /// The same in the late phase, after everything has moved.
  template <class Work, class... Args>
  auto each_late(Work work, Args&&... args) const {
    detail::check_takes_time<Work, sizeof...(Args)>();
    auto call = writer().bind(work, std::forward<Args>(args)...);
    return step<detail::EachTickStep<Deed::each_late, decltype(call)>>(std::move(call));
  }

  /// As tw::tween(), for a member of the actor or the world.
  template <class T, class Class>
  auto tween(T Class::* member, const std::type_identity_t<T>& to, AnyDuration time, Ease easing = Ease::linear) const {
    return step<detail::TweenStep<T>>(&place_of(member), to, Duration{time}, easing);
  }

  /// The same for a local, or a part of one that is held.
  template <class T>
    requires(!std::is_member_pointer_v<T>)
  auto tween(T& local, const std::type_identity_t<T>& to, AnyDuration time, Ease easing = Ease::linear) const {
    return step<detail::LocalStep<Deed::tween, detail::LocalTween<T>>>(Duration{time},
                                                                       detail::LocalTween<T>{local, to, easing});
  }

  /// Awaits the ordinary task that `scene` returns, such as a dialogue, and gives its result. A load starts it again.
  template <class Scene, class... Args>
  auto play(Scene scene, Args&&... args) const {
    return detail::PlayStep{writer().bind(scene, std::forward<Args>(args)...)};
  }

  /// Of steps or behaviours. Gives a variant whose index() is the first to finish. The others are cancelled.
  template <class First, class... Rest>
  auto race(First first, Rest... rest) const {
    detail::check_steps<First, Rest...>();
    return detail::GroupStep<Deed::race, First, Rest...>{std::move(first), std::move(rest)...};
  }

  /// Gives a tuple once all are done.
  template <class First, class... Rest>
  auto all(First first, Rest... rest) const {
    detail::check_steps<First, Rest...>();
    return detail::GroupStep<Deed::all, First, Rest...>{std::move(first), std::move(rest)...};
  }

  /// Awaits a step or a behaviour on another of the catalog's clocks. An empty name is the game's own.
  template <class Step>
  auto on(std::string_view clock, Step inner) const {
    detail::check_steps<Step>();
    return detail::OnStep<Step>{mind_->runner->lanes().named(clock), std::move(inner)};
  }

  /// Runs `body(self, state)`, a Behaviour<Pass<State>>, until it returns stop(state), and gives that state.
  /// Only the state is kept from one pass to the next, so it can go on for ever.
  template <class State, class Body>
  auto repeat(State&& first, Body body) const {
    detail::check_callable<Body>();
    static_assert(
        std::is_same_v<std::invoke_result_t<Body, Self, std::decay_t<State>>, Behaviour<Pass<std::decay_t<State>>>>,
        "The body of a repeat is a tw::Behaviour<tw::Pass<State>>, which returns tw::again(state) or tw::stop(state).");
    return detail::repeat_passes(detail::OwnSelf{*mind_}, *this, std::forward<State>(first), detail::Boxed{body});
  }

private:
  [[nodiscard]] Game<World>& game() const { return *static_cast<Game<World>*>(mind_->game); }
  [[nodiscard]] Actor* actor() const { return static_cast<Actor*>(mind_->actor); }
  [[nodiscard]] const Input& input() const { return game().services.template get<const Input>(); }
  [[nodiscard]] detail::Caller<Game<World>, Actor> writer() const { return {game(), actor()}; }
  [[nodiscard]] detail::Caller<const Game<World>, const Actor> reader() const { return {game(), actor()}; }

  template <class T, class Class>
  [[nodiscard]] T& place_of(T Class::* member) const {
    static_assert(std::is_base_of_v<Class, Actor> || std::is_base_of_v<Class, World>,
                  "That is a member neither of the world nor of this behaviour's actor. Reach it in a callable.");
    return detail::owner_of<T Class::*>(game(), actor()).*member;
  }

  template <class Step, class... Args>
  auto step(Args... args) const {
    return detail::make_step<Step>(mind_, std::move(args)...);
  }

  template <class Effect>
  auto perform(const Effect& effect) const {
    using T = decltype(effect());
    if constexpr (std::is_void_v<T>) {
      if (mind_->acts()) mind_->guarded(effect);
    } else {
      return mind_->result_of<Deed::act>([&] { return mind_->acts() ? detail::saved_result(effect()) : T(); });
    }
  }
};

}  // namespace tickweave
