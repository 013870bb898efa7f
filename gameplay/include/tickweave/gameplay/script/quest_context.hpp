#pragma once

#include <tickweave/gameplay/script/detail/behaviour_runner.hpp>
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

template <class G, class Action, class... Args>
auto bind_step(G& game, Action action, Args&&... args) {
  return [&game, action, ... kept = std::forward<Args>(args)](const auto&... more) {
    return call_step(game, action, kept..., more...);
  };
}

template <class Weigh, class E, class... Args>
concept Weighs =
    std::is_integral_v<std::remove_cvref_t<std::invoke_result_t<Weigh, const E&, const std::decay_t<Args>&...>>>;

}  // namespace detail

/// A choice that is being given its options. It gives the id of the one that the player takes.
template <class World>
class [[nodiscard("a step does nothing until it is awaited")]] ChoiceStep : public Step<std::string> {
public:
  ChoiceStep(Step<std::string> step, const Game<World>& game) : Step<std::string>(std::move(step)), game_(&game) {}

  ChoiceStep option(std::string id, Phrase text) && { return add({std::move(id), std::move(text), {}}); }

  /// It is offered if `holds`, a condition as for until(), is true when the player is asked.
  template <class Predicate, class... Args>
  ChoiceStep option(std::string id, Phrase text, Predicate holds, Args&&... args) && {
    return add({std::move(id), std::move(text), detail::bind_step(*game_, holds, std::forward<Args>(args)...)});
  }

  /// An option that is no longer offered, but that players may have taken. The quest must still handle it.
  ChoiceStep retired(std::string id) && {
    return add({std::move(id), {}, [] { return false; }});
  }

private:
  ChoiceStep add(detail::ChoiceOption option) {
    spec().options.push_back(std::move(option));
    return std::move(*this);
  }

  const Game<World>* game_;
};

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

  /// Gives this quest a title of its own, in place of its script's: a Phrase, or its key and arguments.
  template <class... Parts>
  void title(const Parts&... phrase) const {
    // A load runs the script again, but not its last pass or its branches in the order in which they ran.
    if (run_->title && (run_->runner->resuming() || run_->current->review != nullptr)) return;
    run_->title = std::make_unique<Phrase>(phrase...);
    ++run_->runner->edition;
  }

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
    return count<E>(std::move(name), std::move(key), target, detail::EachCountsOne{});
  }

  /// Each event counts for `weigh(event, args...)`: an integer, or a bool that says whether it counts at all.
  /// It can be a member, as in `q.count<tw::Looted>("herbs", "herb", 5, &tw::Looted::count)`.
  template <class E, class Weigh, class... Args>
    requires detail::Weighs<Weigh, E, Args...>
  Step<void> count(StepName name, std::optional<KeyOf<E>> key, std::int64_t target, Weigh weigh, Args&&... args) const {
    check_event<E>();
    static_assert(std::is_empty_v<Weigh> || std::is_pointer_v<Weigh> || std::is_member_pointer_v<Weigh>,
                  "A count's callable cannot capture. Pass values as further arguments.");
    if constexpr (std::is_same_v<Weigh, detail::EachCountsOne>) {
      return make_step(std::move(name), detail::count_step<E, Weigh>, std::move(key), target, weigh);
    } else {
      auto bound = [weigh, ... kept = std::forward<Args>(args)](const E& event) {
        return std::invoke(weigh, event, kept...);
      };
      return make_step(std::move(name), detail::count_step<E, decltype(bound)>, std::move(key), target, bound);
    }
  }

  template <class E, class Weigh, class... Args>
    requires detail::Weighs<Weigh, E, Args...>
  Step<void> count(StepName name, std::int64_t target, Weigh weigh, Args&&... args) const {
    return count<E>(std::move(name), std::nullopt, target, weigh, std::forward<Args>(args)...);
  }

  /// On the game's clock.
  Step<void> delay(StepName name, AnyDuration time) const {
    return make_step(std::move(name), detail::delay_step, Duration{time});
  }

  /// Passes at once if `holds` is true of the world, and otherwise polls it in each tick.
  template <class Predicate, class... Args>
  Step<void> until(StepName name, Predicate holds, Args&&... args) const {
    return make_step(std::move(name), detail::until_step,
                     detail::bind_step(std::as_const(*game_), holds, std::forward<Args>(args)...));
  }

  /// Calls `effect` now, exactly once however often the game is loaded, and gives what it returned that time.
  /// To rename it, write `tw::StepName{"new"}.was("old")`.
  template <class Effect, class... Args>
  auto once(StepName name, Effect effect, Args... args) const {
    using T = decltype(detail::call_step(*game_, effect, args...));
    // A quest that one of its own effects has ended runs on to its next co_await.
    if (has_ended(run_->status) && !run_->surveying) return T();
    const detail::StepSpec spec{std::move(name), run_->current};
    detail::LiveStep step{spec, detail::StepKind::once, detail::stand_in_for<T>()};
    std::is_void_v<T> ? step.skip_if_dry() : step.halt_if_dry();
    if (step.done()) return step.result<T>();
    try {
      if constexpr (std::is_void_v<T>) {
        detail::call_step(*game_, effect, args...);
        step.finish();
      } else {
        return step.finish(detail::call_step(*game_, effect, args...));
      }
    } catch (...) {
      step.fail();
    }
  }

  /// Gives the value that it was given when the quest first came here. Branch on `q.remember("rich", gold >= 10)`, and
  /// a patch that changes the 10 does not send a player down the other branch as well.
  template <class T>
  [[nodiscard]] auto remember(StepName name, const T& value) const {
    using Kept = detail::SavedAs<const T&>;
    return once(std::move(name), [](World&, const Kept& kept) { return kept; }, Kept{value});
  }

  /// Awaits the ordinary task that `scene` returns, such as a cutscene or a dialogue choice, and gives its result.
  /// If it was under way in a save it starts again, so lasting effects belong in once().
  template <class Scene, class... Args>
  auto play(StepName name, Scene scene, Args&&... args) const {
    auto start = detail::bind_step(*game_, scene, std::forward<Args>(args)...);
    return make_step(std::move(name), detail::play_step<ResultOf<decltype(start())>, decltype(start)>,
                     std::move(start));
  }

  /// Asks the player, and gives the id of the answer. Add the answers with .option(). `scene` is as for play(), but
  /// its last parameter is a `std::vector<std::string>` of the texts on offer, and it gives the index of one.
  template <class Scene, class... Args>
  ChoiceStep<World> choose(StepName name, Scene scene, Args&&... args) const {
    auto ask = [start = detail::bind_step(*game_, scene, std::forward<Args>(args)...)](
                   const std::vector<std::string>& texts) -> Task<int> { return start(texts); };
    return {make_step(std::move(name), detail::choice_step, std::move(ask)), *game_};
  }

  /// Runs another quest coroutine as part of this one. Steps that a patch adds to it are not for players who had
  /// finished it.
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

  /// Over a list of steps, gives a vector of their results.
  template <class T>
  auto all(StepName name, std::vector<Step<T>>&& branches) const {
    return make_step(std::move(name), detail::listed_all_step<T>, std::move(branches));
  }

  /// Over a list of steps, gives the Winner.
  template <class T>
  auto race(StepName name, std::vector<Step<T>>&& branches) const {
    return make_step(std::move(name), detail::listed_race_step<T>, std::move(branches));
  }

  /// Waits for any `needed` of a list of steps, and gives those Winners in the order of the list.
  /// The list is moved only after the other arguments are worked out, so `needed` can come from its size.
  template <class T>
  auto some(StepName name, std::size_t needed, std::vector<Step<T>>&& branches) const {
    return make_step(std::move(name), detail::some_step<T>, needed, std::move(branches));
  }

  /// Runs `body(q, state)`, a Quest<Pass<State>>, until it returns stop(state), and gives that state.
  /// Each pass has step names of its own, and only its state is kept.
  template <class State, class Body>
  Step<std::decay_t<State>> repeat(StepName name, State&& first, Body body) {
    static_assert(std::is_empty_v<Body> || std::is_pointer_v<Body>,
                  "A repeat's body cannot capture. Put values in its state.");
    auto pass = [this, body](std::decay_t<State> state) { return body(*this, std::move(state)); };
    return make_step(std::move(name), detail::repeat_step<std::decay_t<State>, decltype(pass)>,
                     std::forward<State>(first), pass);
  }

  /// Gives done, failed or abandoned when the quest with that id ends, at once if it has.
  Step<QuestStatus> outcome(StepName name, std::string quest) const {
    return make_step(std::move(name), detail::outcome_step, std::move(quest));
  }

  /// Has an actor run a behaviour once, as BehaviourBook::spawn() does, and waits for its end. Gives false if it was
  /// stopped first, or its actor is gone. The behaviour goes on if this step is cancelled.
  template <class Function, class... Args>
  Step<bool> perform(StepName name, Function behaviour, Args&&... args) {
    const std::string prefix = name.name;
    Step<bool> step = sub(std::move(name), performance(*this, detail::Boxed{behaviour}, std::forward<Args>(args)...));
    for (const StepName::Former& former : step.name().former) step.spec().former_prefixes.push_back(former.step + '/');
    return std::move(step).prefix(prefix);
  }

  /// Whether the save had already reached step `other` when it first came here. Guard a wait that a patch inserts with
  /// it, and name the step that comes next, so that players who are past that point are not sent back.
  [[nodiscard]] bool reached(StepName name, const StepName& other) const {
    return detail::reached_step(detail::StepSpec{std::move(name), run_->current}, other);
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

  template <class Function, class... Args>
  static Quest<bool> performance(QuestContext& q, detail::Boxed<Function> behaviour, Args... args) {
    const auto begin = [](Game<World>& game, Function function, const Args&... given) {
      const std::uint64_t watch = game.behaviours.runner_->next_order++;
      return game.behaviours.begin({detail::Life::ends, nullptr, watch}, function, given...) ? watch : 0;
    };
    const std::uint64_t watch = q.once("begin", begin, behaviour.function, args...);
    if (watch == 0) co_return false;
    const BehaviourEnded ended = co_await q.template event<BehaviourEnded>("end", watch);
    co_return ended.finished;
  }

  template <class T, class... Params, class... Args>
  static Step<T> make_step(StepName&& name, Task<T> (*run)(detail::Spec, Params...), Args... args) {
    detail::Spec spec = std::make_unique<detail::StepSpec>(std::move(name));
    detail::StepSpec& kept = *spec;
    return {kept, run(std::move(spec), std::move(args)...)};
  }

  detail::QuestRun* run_;
  Game<World>* game_;
};

}  // namespace tickweave
