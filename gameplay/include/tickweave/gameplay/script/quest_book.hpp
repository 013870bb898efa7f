#pragma once

#include <tickweave/gameplay/script/detail/quest_runner.hpp>

namespace tickweave {

struct QuestInfo {
  std::string id;
  std::string title;
  QuestStatus status = QuestStatus::unstarted;
  std::vector<Objective> objectives;  ///< In the order they began.
  std::string problem;                ///< Why it is suspended, with the step's name.
};

/// The quests of one Game, as the rest of the game sees them.
class QuestBook {
public:
  explicit QuestBook(detail::QuestRunner& runner) : on_step(runner.on_step), runner_(&runner) {}
  QuestBook(const QuestBook&) = delete;
  QuestBook& operator=(const QuestBook&) = delete;

  /// Runs a quest to its first wait. False, with nothing done, if it has been started before.
  /// Throws Misuse if the catalog has no such script.
  bool start(std::string_view script) { return start(script, script); }

  /// Starts one of many quests that share a script.
  bool start(std::string_view id, std::string_view script);

  /// Starts a quest that has ended afresh, rewards included. False if it has not ended.
  bool restart(std::string_view id);

  /// False unless it was active or suspended.
  bool abandon(std::string_view id);

  [[nodiscard]] QuestStatus status(std::string_view id) const;
  [[nodiscard]] QuestInfo info(std::string_view id) const;

  /// Every quest that was ever started, in the order they first were.
  [[nodiscard]] std::vector<QuestInfo> list() const;

  /// Changes whenever list() may have, other than by a delay's progress. A HUD can skip its work until then.
  /// It says nothing of another book, such as that of a game which was just loaded.
  [[nodiscard]] std::uint64_t edition() const { return runner_->edition; }

  /// Whether a `play` step is under way, which a load would start again.
  [[nodiscard]] bool playing() const;

  /// Called as `(quest, step, done)` for each step that begins or is done, other than by being restored.
  decltype(detail::QuestRunner::on_step)& on_step;

private:
  detail::QuestRunner* runner_;
};

}  // namespace tickweave
