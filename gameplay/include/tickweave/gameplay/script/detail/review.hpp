#pragma once

// A review runs a script over its records without doing anything: no effect runs, no wait begins, and it never
// suspends. Steps that are done give their results, and claim their names, just as they did when they ran. It is used
//
// - for a finished sub-quest and the losers of a race, so that after a load the same names are taken as before it, and
//   renames inside them take effect;
// - for a finished sub-quest or quest, to see whether this build has put a step there that the player was in the middle
//   of, in which case it reopens;
// - for a whole quest before a load changes anything of it. That survey finds what would suspend it, and the answers of
//   guards that depend on what follows them.

#include <tickweave/gameplay/script/detail/quest_run.hpp>

namespace tickweave::detail {

/// Thrown through a script at a step that its review cannot get past.
struct ReviewEnds {};

struct Review {
  /// Whether it goes on past a step that is not done, if that gives no result.
  bool passes_over = true;

  bool stopped = false;
  bool found_unfinished = false;  // A step that the player was in the middle of.
  bool found_new = false;         // Any other that is not done, outside finished sub-quests.
  std::string problem{};          // What would suspend the quest, outside finished sub-quests.
  std::vector<std::string> skipped{};

  [[noreturn]] void stop() {
    stopped = true;
    throw ReviewEnds{};
  }

  /// Takes over what the review of a part found.
  void add(const Review& part);
};

/// Awaits `script`, whose steps are in a scope that has `review`. It passes on only Misuse and QuestHalt.
Task<> run_review(Task<> script, Review& review);

/// Reviews a finished sub-quest, whose steps are in `scope`. If it reopens, its quest runs again from the top.
Task<> review_sub_quest(LiveStep& sub, StepScope& scope, Task<> script);

/// Reviews a whole quest, which leaves its claims as the review made them.
[[nodiscard]] Review review_quest(QuestRun& run);

/// The same beside its script, which may be running and is not disturbed.
[[nodiscard]] Review survey(QuestRun& run);

}  // namespace tickweave::detail
