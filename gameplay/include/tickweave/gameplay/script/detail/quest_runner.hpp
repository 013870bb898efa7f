#pragma once

#include <tickweave/gameplay/log/game_log.hpp>
#include <tickweave/gameplay/script/detail/quest_table.hpp>

namespace tickweave {
class StepFailed;
}

namespace tickweave::detail {

/// What the checkers can see and steer of a game's quests. Any of it may be left out.
struct QuestProbe {
  /// A step has begun or is done, other than by being restored.
  std::function<void(const LiveStep& step)> on_step{};

  /// Whether a scene is kept from starting, for somebody to complete() it.
  std::function<bool(const LiveStep& scene)> holds_scene{};

  /// What a step gives in place of the bool that it was about to.
  std::function<bool(const LiveStep& step, bool result)> overrules{};

  /// Whether a load looks for new steps in every quest that is done.
  bool reviews_all = false;

  /// Whether the waits that a load restores are left out of their queues, so that only scenes run.
  bool holds_waits = false;

  /// Whether a quest is suspended without a line on stderr.
  bool quiet = false;

  /// Whether nothing may leave the quests: no effect, scene, hook or behaviour runs.
  bool dry = false;
};

/// Starts, resumes and ends the coroutines of a game's quests. Destroying it unloads them, which runs no hook.
class QuestRunner {
public:
  QuestRunner(const Clock& game_clock, GameLog& game_log, std::shared_ptr<const QuestScripts> catalog, void* of_game);
  QuestRunner(const QuestRunner&) = delete;
  QuestRunner& operator=(const QuestRunner&) = delete;
  ~QuestRunner();

  [[nodiscard]] NameTable& names() const { return log.state().names; }

  /// The quest of that id, which is added as unstarted if there is none.
  QuestRun& find_or_add(std::string_view id);

  /// The id that a quest has, or will have when it starts, given any that it has had.
  [[nodiscard]] std::string present_id(std::string_view id) const;

  /// Runs a quest that has not started to its first wait. Throws Misuse if the script or its parameters are wrong.
  void begin(std::string_view id, std::string_view script_name, std::vector<SavedValue> parameters);

  /// Runs a quest that has ended afresh.
  void restart(QuestRun& ended);

  /// Removes a quest that has ended.
  void forget(QuestRun& ended);

  /// Runs the quests of a table that was just loaded up to where they were.
  void resume();

  /// Stops a quest and runs it up to where it is, as a load would. Only between ticks.
  void relaunch(QuestRun& run);

  /// Makes a step that is under way done with `result`, without what it waits for. Only between ticks.
  void complete(LiveStep& step, SavedValue result);

  void end(QuestRun& run, QuestStatus status);

  /// True during resume() and relaunch().
  [[nodiscard]] bool loading() const { return loading_; }

  /// True during resume() alone.
  [[nodiscard]] bool resuming() const { return resuming_; }
  [[nodiscard]] bool was_loaded() const { return was_loaded_; }

  Clock clock;
  GameLog& log;
  const std::shared_ptr<const QuestScripts> scripts;
  void* const game;  // The Game<World> that the scripts were made for.
  QuestTable table;
  std::uint64_t edition = 1;
  int effects_running = 0;
  std::function<void(const std::string& quest, const std::string& step, bool done)> on_step;
  QuestProbe probe;

private:
  // In quest_runner.cpp.
  static Task<> supervise(Ref<QuestRun> run);
  static std::exception_ptr note_failure(QuestRun& run, const StepFailed& failed);
  [[nodiscard]] StepBook::Entries steps_of_other_builds(QuestRun& ended);
  QuestRun& renew(QuestRun& ended);
  void start(QuestRun& run);
  void launch(QuestRun& run);
  void suspend(QuestRun& run);

  // In quest_resuming.cpp.
  void find_script(QuestRun& run);
  void resume(QuestRun& run);
  [[nodiscard]] bool should_reopen(QuestRun& run, bool any_stray);
  void take_up(QuestRun& run);
  void mark_unreached(QuestRun& run, StepState state);
  void join_in_saved_order() const;

  bool loading_ = false;
  bool resuming_ = false;
  bool was_loaded_ = false;
};

}  // namespace tickweave::detail
