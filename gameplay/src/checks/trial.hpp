#pragma once

#include <tickweave/gameplay/checks/detail/build.hpp>

namespace tickweave::detail {

/// A game that a checker plays, on a scheduler of its own.
class Trial {
public:
  /// Every game that it makes has `probe`.
  explicit Trial(const Build& build, QuestProbe probe = {});

  void begin();

  /// If it fails there is no game.
  [[nodiscard]] Result<> load(const SaveGame& save);

  /// A quest that throws is suspended, and the checker reports that. So the exception goes no further.
  template <class Action>
  static void despite_errors(const Action& action) {
    try {
      action();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  [[nodiscard]] GameBase& game() const { return *game_; }
  [[nodiscard]] QuestRunner& runner() const { return game_->quest_runner(); }
  [[nodiscard]] const QuestTable::Runs& runs() const { return runner().table.runs(); }

  Scheduler scheduler;
  QuestProbe probe;

private:
  const Build* build_;
  std::unique_ptr<GameBase> game_;
};

/// Such as `'a', 'b'`.
template <class Names>
[[nodiscard]] std::string in_quotes(const Names& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "'" : ", '") + name + '\'';
  return text;
}

/// Up to `most` of the items, evenly spread, with the first.
template <class T>
[[nodiscard]] std::vector<T> spread(const std::vector<T>& items, std::size_t most) {
  if (items.size() <= most) return items;
  std::vector<T> some;
  for (std::size_t at = 0; at != most; ++at) some.push_back(items[at * items.size() / most]);
  return some;
}

/// A line for each thing that a checker did not check.
[[nodiscard]] std::string unchecked_lines(const std::vector<std::string>& unchecked);

}  // namespace tickweave::detail
