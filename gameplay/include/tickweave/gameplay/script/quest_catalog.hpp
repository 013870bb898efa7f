#pragma once

#include <tickweave/gameplay/script/detail/behaviour_entry.hpp>
#include <tickweave/gameplay/script/detail/parameters.hpp>
#include <tickweave/gameplay/script/quest_context.hpp>

namespace tickweave {

/// The quests and behaviours of a build, by the names that saves know them by. Copies are the same catalog.
template <class World>
class QuestCatalog {
public:
  using Script = Quest<> (*)(QuestContext<World>&);

  /// The hooks run when a quest ends, but not if it was reopened and ends in the same way again.
  struct Options {
    std::string title{};  ///< By default, the name. It is the key of a Phrase.
    void (*on_fail)(Game<World>&) = nullptr;
    void (*on_abandon)(Game<World>&) = nullptr;
    void (*on_end)(Game<World>&, const std::string& id, QuestStatus status) = nullptr;  ///< For any ending.
    std::vector<std::string> was{};  ///< Every name that it had in a released build.
    bool hidden = false;             ///< Whether QuestBook::list() leaves it out.
    bool reopen = false;             ///< Whether a load takes players who had done it back in for steps that are new.
  };

  /// Throws Misuse if the name is taken.
  QuestCatalog& add(const std::string& name, Script script, Options options = {}) {
    return add_script(name, script, std::move(options));
  }

  /// For a script that takes parameters after its context. QuestBook::start() gives them, and they are saved.
  template <class Function>
    requires(!std::is_convertible_v<Function, Script> && !detail::is_behaviour_function<Function>)
  QuestCatalog& add(const std::string& name, Function script, Options options = {}) {
    return add_script(name, +script, std::move(options));
  }

  /// A behaviour that has no actor.
  template <class Actor, class... Params>
  QuestCatalog& add(const std::string& name, BehaviourFunction<World, Actor, Params...> behaviour,
                    std::type_identity_t<BehaviourOptions<World, Actor>> options = {}) {
    return add(name, behaviour, nullptr, std::move(options));
  }

  /// A behaviour, and where in the world its actors live: `&World::foes` for a tw::Actors, `&World::hero` for a single
  /// one, or `std::tuple{&World::level, &Level::foes}` for a member of a member.
  template <class Actor, class... Params, class Home>
    requires(!std::is_same_v<Home, BehaviourOptions<World, Actor>>)
  QuestCatalog& add(const std::string& name, BehaviourFunction<World, Actor, Params...> behaviour, Home home,
                    std::type_identity_t<BehaviourOptions<World, Actor>> options = {}) {
    const std::size_t lane = behaviours_->add_clock(options.clock);
    behaviours_->add(detail::behaviour_entry(name, behaviour, home, lane, std::move(options)));
    return *this;
  }

  /// It exists only to say why it cannot be used.
  template <class T, class... Params, class... Rest>
    requires(!std::is_void_v<T>)
  QuestCatalog& add(const std::string& /*name*/, Behaviour<T> (* /*behaviour*/)(Params...), const Rest&... /*rest*/) {
    static_assert(false, "Nobody would get this behaviour's result. Add a tw::Behaviour<> that awaits it.");
    return *this;
  }

  /// Gives each game a clock of this name, which follows the game's own and is saved with it. See Game::clock_named().
  QuestCatalog& add_clock(const std::string& name) {
    behaviours_->add_clock(name);
    return *this;
  }

  /// Puts titles, objectives and options into the player's language. Call it again when that changes.
  QuestCatalog& translate_with(Translator translate) {
    scripts_->translate = std::move(translate);
    ++scripts_->translators;
    return *this;
  }

private:
  friend Game<World>;

  template <class... Params>
  QuestCatalog& add_script(const std::string& name, Quest<> (*script)(QuestContext<World>&, Params...),
                           Options options) {
    const auto start = [script](const detail::StepScope& top, void* game) {
      return quest(detail::Boxed{script}, top, *static_cast<Game<World>*>(game));
    };
    const auto on_end = [options](void* erased, const std::string& id, QuestStatus status) {
      auto& game = *static_cast<Game<World>*>(erased);
      if (status == QuestStatus::failed && options.on_fail != nullptr) options.on_fail(game);
      if (status == QuestStatus::abandoned && options.on_abandon != nullptr) options.on_abandon(game);
      if (options.on_end != nullptr) options.on_end(game, id, status);
    };
    scripts_->add({name, options.was, options.title.empty() ? name : options.title, options.hidden, options.reopen,
                   start, detail::check_parameters<Params...>, on_end});
    return *this;
  }

  template <class... Params>
  static Task<> quest(detail::Boxed<Quest<> (*)(QuestContext<World>&, Params...)> script, const detail::StepScope& top,
                      Game<World>& game) {
    QuestContext<World> context{*top.run, game};
    const auto call = [&](Params&&... parameters) { return script.function(context, std::move(parameters)...); };
    Task<> task = std::apply(call, detail::saved_parameters<Params...>(top)).in(top);
    co_await task;
  }

  std::shared_ptr<detail::QuestScripts> scripts_ = std::make_shared<detail::QuestScripts>();
  std::shared_ptr<detail::BehaviourScripts> behaviours_ = std::make_shared<detail::BehaviourScripts>();
};

}  // namespace tickweave
