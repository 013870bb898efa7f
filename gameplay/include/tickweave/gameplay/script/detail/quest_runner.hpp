#pragma once

#include <tickweave/gameplay/log/game_log.hpp>
#include <tickweave/gameplay/script/detail/quest_table.hpp>

namespace tickweave::detail {

/// Starts, resumes and ends the coroutines of a game's quests. Destroying it unloads them, which runs no hook.
class QuestRunner {
public:
  QuestRunner(const Clock& game_clock, GameLog& game_log, std::shared_ptr<const QuestScripts> scripts, void* game);
  QuestRunner(const QuestRunner&) = delete;
  QuestRunner& operator=(const QuestRunner&) = delete;
  ~QuestRunner();

  /// Null if the catalog has none of that name.
  [[nodiscard]] const QuestScript* script_named(std::string_view name) const;

  /// Runs a quest afresh, to its first wait.
  void begin(std::string id, std::string script);

  /// Runs the quests of a table that was just loaded up to where they were.
  void resume();

  void end(QuestRun& run, QuestStatus status);

  /// True during resume().
  [[nodiscard]] bool loading() const { return loading_; }

  Clock clock;
  GameLog& log;
  QuestTable table;
  std::uint64_t edition = 1;
  int effects_running = 0;
  std::function<void(const std::string& quest, const std::string& step, bool done)> on_step;

private:
  static Task<> supervise(Ref<QuestRun> run, Task<> script);
  void launch(QuestRun& run);
  void suspend(QuestRun& run);
  void join_in_saved_order() const;

  std::shared_ptr<const QuestScripts> scripts_;
  void* game_;
  bool loading_ = false;
};

}  // namespace tickweave::detail
