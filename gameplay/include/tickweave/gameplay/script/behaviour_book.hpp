#pragma once

#include <tickweave/gameplay/script/actors.hpp>
#include <tickweave/gameplay/script/behaviour.hpp>

namespace tickweave {

/// A function that can be started as a behaviour.
template <class World, class Actor, class... Params>
using BehaviourFunction = Behaviour<> (*)(Self<World, Actor>, Params...);

namespace detail {

template <class World, class Actor, class... Params>
class MindOf final : public Mind, public Pooled<MindOf<World, Actor, Params...>> {
public:
  using Function = BehaviourFunction<World, Actor, Params...>;

  explicit MindOf(Function function, std::tuple<Params...> arguments = {})
      : function_(function), arguments_(std::move(arguments)) {}

  Task<> pass() override {
    const auto call = [this](const Params&... given) { return function_(Self<World, Actor>{*this}, given...); };
    return std::apply(call, arguments_).task(*this);
  }

  [[nodiscard]] Label arguments_label() const override {
    return sizeof...(Params) > 0 ? label<Deed::arguments, std::tuple<Params...>> : nullptr;
  }

  void sync_arguments(Archive& archive) override { Values::any(archive, arguments_); }

  [[nodiscard]] std::string_view actor_type() const override { return type_name<Actor>(); }

  void sync_actor(Archive& archive) override {
    if constexpr (requires(Actor* one) { one->sync(archive); }) Values::any(archive, *static_cast<Actor*>(actor));
  }

private:
  Function function_;
  [[no_unique_address]] std::tuple<Params...> arguments_;
};

template <class Function>
bool refuse_as_behaviour() {
  static_assert(false,
                "Pass a function from the game's catalog that returns a tw::Behaviour<>. For a lambda, keep "
                "`+lambda` in a constant, and use that both there and here.");
  return false;
}

template <class Function>
[[nodiscard]] BehaviourKey key_of(Function function) {
  return reinterpret_cast<BehaviourKey>(function);
}

}  // namespace detail

/// The behaviours of one Game. Each function takes one from the game's catalog, then the Id of its actor if that lives
/// in a container, and then its arguments, which are saved. They throw Misuse for one that the catalog lacks.
///
/// A behaviour never runs inside these calls. It starts a moment later in the same tick, or in the next if none is
/// under way or its clock is paused.
template <class World>
class BehaviourBook {
public:
  explicit BehaviourBook(detail::BehaviourRunner& runner) : runner_(&runner) {}
  BehaviourBook(const BehaviourBook&) = delete;
  BehaviourBook& operator=(const BehaviourBook&) = delete;

  /// Runs it over and over, until it is stopped or its actor is removed.
  /// False, with nothing done, if that actor is gone or already runs it so.
  template <class Actor, class... Params, class... Args>
  bool start(BehaviourFunction<World, Actor, Params...> behaviour, const Args&... args) {
    return begin({detail::Life::starts_again}, behaviour, args...);
  }

  /// Runs it once, beside any others. False if that actor is gone.
  template <class Actor, class... Params, class... Args>
  bool spawn(BehaviourFunction<World, Actor, Params...> behaviour, const Args&... args) {
    return begin({detail::Life::ends}, behaviour, args...);
  }

  // These two exist only to say why they cannot be used.
  template <class Lambda>
    requires std::is_class_v<Lambda>
  bool start(Lambda /*behaviour*/, const auto&... /*args*/) {
    return detail::refuse_as_behaviour<Lambda>();
  }
  template <class Lambda>
    requires std::is_class_v<Lambda>
  bool spawn(Lambda /*behaviour*/, const auto&... /*args*/) {
    return detail::refuse_as_behaviour<Lambda>();
  }

  /// Adds an actor, such as a shot, that lives for as long as this one run of the behaviour.
  template <class Actor, class... Params, class... Args>
  Id<Actor> spawn_actor(BehaviourFunction<World, Actor, Params...> behaviour, std::type_identity_t<Actor> actor,
                        const Args&... args) {
    return begin_with_actor(nullptr, behaviour, std::move(actor), args...);
  }

  /// Stops every run of it on that actor, and what those have spawned. False if there was none.
  template <class Actor, class... Params, std::same_as<Id<Actor>>... Ids>
  bool stop(BehaviourFunction<World, Actor, Params...> behaviour, Ids... id) {
    return runner_->stop(casting(behaviour, id...));
  }

  template <class Actor, class... Params, std::same_as<Id<Actor>>... Ids>
  [[nodiscard]] bool running(BehaviourFunction<World, Actor, Params...> behaviour, Ids... id) const {
    return runner_->running(casting(behaviour, id...));
  }

  /// Whether a play() is under way, which a load would start again.
  [[nodiscard]] bool playing() const { return runner_->scenes > 0; }

  /// Those that no longer fitted when this game was loaded. They were also named on stderr.
  [[nodiscard]] const std::vector<BehaviourChange>& changes() const { return runner_->changes; }

private:
  template <class, class>
  friend class Self;
  friend QuestContext<World>;

  struct How {
    detail::Life life;
    detail::Mind* owner = nullptr;
    std::uint64_t watch = 0;
  };

  template <class Function, class... Ids>
  [[nodiscard]] detail::BehaviourRunner::Casting casting(Function behaviour, Ids... id) const {
    static_assert(sizeof...(Ids) <= 1, "Give at most one id.");
    return {&runner_->scripts->of(detail::key_of(behaviour)), {id.number()...}};
  }

  template <class Actor, class... Params, class... Args>
  bool begin(How how, BehaviourFunction<World, Actor, Params...> behaviour, const Args&... args) {
    constexpr bool fits = std::is_constructible_v<std::tuple<Params...>, const Args&...>;
    constexpr bool fits_after_id = std::is_constructible_v<std::tuple<Id<Actor>, Params...>, const Args&...>;
    static_assert(fits || fits_after_id,
                  "After the behaviour, pass the tw::Id of its actor if that lives in a tw::Actors, and then an "
                  "argument for each of its parameters but its Self.");
    const auto begin_as = [&](detail::BehaviourRunner::Casting cast, const auto&... arguments) {
      using Mind = detail::MindOf<World, Actor, Params...>;
      const auto mind = detail::make_ref<Mind>(behaviour, std::tuple<Params...>(arguments...));
      mind->watch = how.watch;
      return runner_->start(*mind, cast, how.life, how.owner);
    };
    if constexpr (fits && sizeof...(Args) == sizeof...(Params)) {
      return begin_as(casting(behaviour), args...);
    } else if constexpr (fits_after_id) {
      return [&](Id<Actor> id, const auto&... rest) { return begin_as(casting(behaviour, id), rest...); }(args...);
    } else {
      return false;
    }
  }

  template <class Actor, class... Params, class... Args>
  Id<Actor> begin_with_actor(detail::Mind* owner, BehaviourFunction<World, Actor, Params...> behaviour, Actor actor,
                             const Args&... args) {
    const detail::BehaviourScript& script = *casting(behaviour).script;
    if (!script.container) detail::refuse_to_add_actor(script);
    auto& actors = *static_cast<Actors<Actor>*>(script.container(runner_->game));
    const Id<Actor> id = actors.add(std::move(actor));
    if (!begin({detail::Life::ends_with_its_actor, owner}, behaviour, id, args...)) actors.remove(id);
    return id;
  }

  detail::BehaviourRunner* runner_;
};

}  // namespace tickweave
