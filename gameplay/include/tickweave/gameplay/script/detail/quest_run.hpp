#pragma once

#include <set>
#include <tickweave/coro/clock.hpp>
#include <tickweave/gameplay/script/detail/step_record.hpp>

namespace tickweave::detail {

class LiveStep;
class QuestRun;
class QuestRunner;
struct Review;

/// Where the steps of a coroutine keep their records.
struct StepScope {
  QuestRun* run = nullptr;
  StepBook* book = nullptr;
  std::string prefix{};
  LiveStep* owner = nullptr;       // The step that holds them.
  Review* review = nullptr;        // Set if they are only being looked at.
  bool moved = false;              // Whether an owner has a was_in() or a former prefix.
  mutable std::string previous{};  // The step that was last reached here.
};

/// A catalog's entry. `game` is the Game<World> that it was made for.
struct QuestScript {
  std::string name;
  std::vector<std::string> former_names;
  Phrase title;
  bool hidden = false;
  bool reopens = false;
  std::function<Task<>(const StepScope& top, void* game)> start;
  std::function<Result<>(const std::vector<SavedValue>& parameters, NameTable& names)> check_parameters;
  std::function<void(void* game, const std::string& id, QuestStatus status)> on_end;
};

struct QuestScripts {
  /// Throws Misuse if one of its names is taken.
  void add(QuestScript script);

  /// By its name or a former one. Null if there is none.
  [[nodiscard]] const QuestScript* find(std::string_view name) const;

  std::map<std::string, std::shared_ptr<const QuestScript>, std::less<>> by_name;
  Translator translate;
  std::uint64_t translators = 0;  // How often it was set.
};

/// What is saved of a quest, but for its id.
struct QuestRecord {
  void sync(Archive& archive);

  std::vector<std::string> former_ids;
  std::string script_name;
  std::vector<std::string> former_scripts;
  std::vector<SavedValue> parameters;
  std::unique_ptr<Phrase> title;  // In place of its script's.
  std::optional<bool> hidden;     // Likewise.
  QuestStatus status = QuestStatus::unstarted;
  std::vector<QuestStatus> endings;  // It has several only if it was reopened. The hooks have run for these.
  EntryId ended_entry = 0;
  bool steps_lost = false;  // It ended under format 1, which did not keep them.
  bool forgotten = false;   // It is kept, unseen, only for steps that the build which forgot it did not have.
  StepBook book;
};

/// What a load found in a quest that the build has changed.
struct PatchNotes {
  std::vector<std::string> skipped;    // New steps in what had finished.
  std::vector<std::string> restarted;  // Counts of other events than before.
};

/// What a survey finds of the guards that have no record, and that name a step which has none under that name.
struct GuardSurvey {
  struct Doubt {
    std::string guard;
    std::string other;
    bool nothing_between = true;
  };

  std::vector<Doubt> open;
  std::set<std::string> past;
};

/// Thrown through a script to stop it: it does not fit its records, or must run again from its top.
struct QuestHalt {};

/// One quest of a game. Its frames keep it alive, since a running task can outlast the game.
/// One that has not started is here only to hold the records of steps that a patch has moved out of it.
class QuestRun final : public Counted, public Pooled<QuestRun>, public QuestRecord {
public:
  /// A step that stopped running before it was done.
  struct Left {
    Ref<StepRecord> record;
    std::optional<Objective> objective;  // If its cancelling is to be logged.
  };

  /// Keeps the first cause.
  void note_problem(const std::string& cause) {
    if (problem.empty()) problem = cause;
  }

  [[nodiscard]] bool halting() const { return runs_again || !problem.empty(); }

  /// Stops the script, to run it again from its top.
  [[noreturn]] void run_again() {
    runs_again = true;
    throw QuestHalt{};
  }

  /// Marks the steps that were left as cancelled. That waits until the script goes on, since steps are also left when
  /// the game is unloaded or the quest suspended, and then they are still under way.
  void cancel_left();

  /// Before the script runs from its top.
  void release_claims();

  /// Whether a step that the player was at has not been reached, and may lie in a sub-quest that was partly reviewed.
  [[nodiscard]] bool may_have_lost_its_place();

  /// Whether a scene is under way.
  [[nodiscard]] bool playing() const;

  std::string id;

  // Set once it runs.
  QuestRunner* runner = nullptr;
  std::optional<Clock> clock;  // Its runner's, which a step that is running can outlast.
  const QuestScript* script = nullptr;
  std::string problem;
  StepScope top{this, &book};
  const StepScope* current = &top;  // That of the coroutine that is running.
  std::vector<LiveStep*, PoolAllocator<LiveStep*>> live;
  std::vector<Left, PoolAllocator<Left>> left;
  bool has_run = false;
  bool unloading = false;
  bool runs_again = false;
  Job job;

  // For a build that differs from the one that saved it. See review.hpp.
  bool unchanged_by_load = false;  // So a survey comes before any change.
  bool surveying = false;
  std::vector<Ref<StepRecord>> partly_reviewed;  // Finished sub-quests whose review stopped at a new step.
  std::vector<Ref<StepRecord>> searched;         // Those of them that were reopened, which happens only once.
  GuardSurvey guards;
  PatchNotes notes;
};

}  // namespace tickweave::detail
