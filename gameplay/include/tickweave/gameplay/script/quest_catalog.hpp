#pragma once

#include <tickweave/gameplay/script/quest_context.hpp>

namespace tickweave {

/// The quest scripts of a build, by the names that saves know them by. Copies are the same catalog.
template <class World>
class QuestCatalog {
public:
  using Script = Quest<> (*)(QuestContext<World>&);

  struct Options {
    std::string title{};  ///< By default, the name.
    void (*on_fail)(Game<World>&) = nullptr;
    void (*on_abandon)(Game<World>&) = nullptr;
  };

  /// Throws Misuse if the name is taken.
  QuestCatalog& add(const std::string& name, Script script, Options options = {}) {
    const auto hook = [](void (*call)(Game<World>&)) {
      return [call](void* game) {
        if (call != nullptr) call(*static_cast<Game<World>*>(game));
      };
    };
    const auto start = [script](detail::QuestRun& run, void* game) {
      return quest(script, run, *static_cast<Game<World>*>(game));
    };
    detail::QuestScript added{options.title.empty() ? name : options.title, start, hook(options.on_fail),
                              hook(options.on_abandon)};
    if (!scripts_->try_emplace(name, std::move(added)).second) throw Misuse{"two quests are named '" + name + "'"};
    return *this;
  }

private:
  friend Game<World>;

  static Task<> quest(Script script, detail::QuestRun& run, Game<World>& game) {
    QuestContext<World> context{run, game};
    co_await script(context).in(run.top);
  }

  std::shared_ptr<detail::QuestScripts> scripts_ = std::make_shared<detail::QuestScripts>();
};

}  // namespace tickweave
