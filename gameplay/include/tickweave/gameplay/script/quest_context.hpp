#pragma once

#include <tickweave/gameplay/script/detail/call_in.hpp>
#include <tickweave/gameplay/script/detail/steps.hpp>

namespace tickweave {

template <class World>
class Game;

namespace detail {

template <class G, class Action, class... Args>
auto call_step(G& game, const Action& action, const Args&... args) {
  static_assert(std::is_empty_v<Action> || std::is_pointer_v<Action>,
                "A quest's callables cannot capture, since captures are not saved. Pass values as further arguments, "
                "and return what the quest needs to know.");
  static_assert(!(reaches_outside<Args> || ...), "Pass values to a step, not pointers or references.");
  return call_in(game, action, args...);
}

}  // namespace detail

/// Makes a quest's steps. A step's name is its identity in saves, and must be unique within its quest, or within its
/// pass of a repeat. Results must be of types that an Archive can save.
///
/// A callable captures nothing. It takes references to what it needs, and then any arguments that were passed after it.
/// It can have the `World&`, the `Game<World>&` with its log, random numbers and quests, and any of the game's
/// Services.
template <class World>
class QuestContext {
public:
  QuestContext(detail::QuestRun& run, Game<World>& game) : run_(&run), game_(&game) {}
  QuestContext(const QuestContext&) = delete;
  QuestContext& operator=(const QuestContext&) = delete;

  /// The id that the quest was started with.
  [[nodiscard]] const std::string& id() const { return run_->id; }

  /// Gives the next E, or the next with this key.
  template <class E>
  Step<E> event(StepName name, std::optional<KeyOf<E>> key = std::nullopt) const {
    check_event<E>();
    return make_step(std::move(name), detail::event_step<E>, std::move(key));
  }

  /// Waits for `target` of E, from when it is reached.
  template <class E>
  Step<void> count(StepName name, std::int64_t target) const {
    return count<E>(std::move(name), std::nullopt, target);
  }

  template <class E>
  Step<void> count(StepName name, std::optional<KeyOf<E>> key, std::int64_t target) const {
    check_event<E>();
    return make_step(std::move(name), detail::count_step<E>, std::move(key), target);
  }

  /// On the game's clock.
  Step<void> delay(StepName name, AnyDuration time) const {
    return make_step(std::move(name), detail::delay_step, Duration{time});
  }

  /// Passes at once if `holds` is true of the world, and otherwise polls it in each tick.
  template <class Predicate, class... Args>
  Step<void> until(StepName name, Predicate holds, Args&&... args) const {
    return make_step(std::move(name), detail::until_step,
                     bind(std::as_const(*game_), holds, std::forward<Args>(args)...));
  }

  /// Calls `effect` now, exactly once however often the game is loaded, and gives what it returned that time.
  /// To rename it, write `tw::StepName{"new"}.was("old")`.
  template <class Effect, class... Args>
  auto once(StepName name, Effect effect, Args... args) const {
    using T = decltype(detail::call_step(*game_, effect, args...));
    // A quest that one of its own effects has ended runs on to its next co_await.
    if (has_ended(run_->status)) return T();
    const detail::StepSpec spec{.name = std::move(name), .scope = run_->current};
    detail::LiveStep step{spec, detail::StepKind::once};
    if (step.done()) return step.result<T>();
    if constexpr (std::is_void_v<T>) {
      detail::call_step(*game_, effect, args...);
      step.finish();
    } else {
      return step.finish(detail::call_step(*game_, effect, args...));
    }
  }

  /// Awaits the ordinary task that `scene` returns, such as a cutscene or a dialogue choice, and gives its result.
  /// If it was under way in a save it starts again, so lasting effects belong in once().
  template <class Scene, class... Args>
  auto play(StepName name, Scene scene, Args&&... args) const {
    auto start = bind(*game_, scene, std::forward<Args>(args)...);
    return make_step(std::move(name), detail::play_step<ResultOf<decltype(start())>, decltype(start)>,
                     std::move(start));
  }

  /// Runs another quest coroutine as part of this one. Once it has finished it never reopens.
  template <class T>
  Step<T> sub(StepName name, Quest<T> quest) const {
    return make_step(std::move(name), detail::sub_step<T>, std::move(quest));
  }

  /// Gives a variant whose index() is the step that finished first. A tie goes to the one that began first.
  template <class... Ts>
    requires(sizeof...(Ts) > 0)
  auto race(StepName name, Step<Ts>... branches) const {
    return make_step(std::move(name), detail::race_step<Ts...>, std::move(branches)...);
  }

  /// Gives a tuple once all are done, in any order.
  template <class... Ts>
  auto all(StepName name, Step<Ts>... branches) const {
    return make_step(std::move(name), detail::all_step<Ts...>, std::move(branches)...);
  }

  /// Runs `body(q, state)`, a Quest<Pass<State>>, until it returns stop(state), and gives that state.
  /// Each pass has step names of its own, and only its state is kept.
  template <class State, class Body>
  Step<detail::Stored<State>> repeat(StepName name, State&& first, Body body) {
    static_assert(std::is_empty_v<Body> || std::is_pointer_v<Body>,
                  "A repeat's body cannot capture. Put values in its state.");
    auto pass = [this, body](detail::Stored<State> state) { return body(*this, std::move(state)); };
    return make_step(std::move(name), detail::repeat_step<detail::Stored<State>, decltype(pass)>,
                     detail::store(std::forward<State>(first)), pass);
  }

  /// Gives done, failed or abandoned when the quest with that id ends, at once if it has.
  Step<QuestStatus> outcome(StepName name, std::string quest) const {
    return make_step(std::move(name), detail::outcome_step, std::move(quest));
  }

  /// Whether the save had already reached step `other` when it first came here. Guard a wait that a patch inserts with
  /// it, so that players who are past that point are not sent back.
  [[nodiscard]] bool reached(StepName name, const StepName& other) const {
    return detail::reached_step({.name = std::move(name), .scope = run_->current}, other);
  }

  /// Fails the quest. It never resumes.
  Step<void> fail() const { return make_step("fail", detail::fail_step); }

private:
  template <class E>
  static constexpr void check_event() {
    static_assert(SavedEvent<E>,
                  "A quest's events are saved. Give the type a `static constexpr std::string_view name` and a "
                  "`void sync(auto& archive)`.");
  }

  template <class G, class Action, class... Args>
  static auto bind(G& game, Action action, Args&&... args) {
    return [&game, action, ... kept = detail::store(std::forward<Args>(args))] {
      return detail::call_step(game, action, kept...);
    };
  }

  template <class T, class... Params, class... Args>
  static Step<T> make_step(StepName name, Task<T> (*perform)(detail::Spec, Params...), Args... args) {
    detail::Spec spec = std::make_unique<detail::StepSpec>(detail::StepSpec{std::move(name)});
    detail::StepSpec& kept = *spec;
    return {kept, perform(std::move(spec), std::move(args)...)};
  }

  detail::QuestRun* run_;
  Game<World>* game_;
};

}  // namespace tickweave
