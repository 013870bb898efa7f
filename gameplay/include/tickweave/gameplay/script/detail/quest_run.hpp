#pragma once

#include <tickweave/coro/clock.hpp>
#include <tickweave/gameplay/script/detail/step_record.hpp>
#include <tickweave/gameplay/script/quest_events.hpp>

namespace tickweave::detail {

class LiveStep;
class QuestRun;
class QuestRunner;

/// Where the steps of a coroutine keep their records.
struct StepScope {
  QuestRun* run = nullptr;
  StepRecords* records = nullptr;
  std::string prefix;
};

/// A catalog's entry. `game` is the Game<World> that it was made for.
struct QuestScript {
  std::string title;
  std::function<Task<>(QuestRun& run, void* game)> start;
  std::function<void(void* game)> on_fail;
  std::function<void(void* game)> on_abandon;
};

using QuestScripts = std::map<std::string, QuestScript, std::less<>>;

/// One quest of a game. Its frames keep it alive, since a running task can outlast the game.
class QuestRun final : public Counted {
public:
  /// Keeps the first cause.
  void note_problem(const std::string& cause) {
    if (problem.empty()) problem = cause;
  }

  void sync(Archive& archive);

  // Saved.
  std::string id;
  std::string script_name;
  QuestStatus status = QuestStatus::active;
  EntryId ended_entry = 0;
  StepRecords records;

  // Set once it runs.
  QuestRunner* runner = nullptr;
  std::optional<Clock> clock;  // Its runner's, which a step that is running can outlast.
  const QuestScript* script = nullptr;
  std::string problem;
  StepScope top{this, &records, {}};
  const StepScope* current = &top;  // That of the coroutine that is running.
  std::vector<LiveStep*> live;
  Job job;
};

}  // namespace tickweave::detail
