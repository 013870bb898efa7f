#pragma once

// Finds a step's record by any name that the step has had, in any quest that it has been in.

#include <tickweave/gameplay/script/detail/live_step.hpp>

namespace tickweave::detail {

/// Claims the step's record, and enters it under all the step's names, so that every build finds the same one.
/// It adds a record if there is none, but in a review it then gives null. Throws Misuse if a name is used twice.
[[nodiscard]] Ref<StepRecord> take_record(const StepScope& scope, const StepName& name, const std::string& prefixed,
                                          StepKind kind);

/// The record that take_record() would find, or null. It changes nothing.
[[nodiscard]] const StepRecord* peek_record(const StepScope& scope, const StepName& name);

/// The first entry of that name, or null.
[[nodiscard]] const StepBook::Entry* entry_named(const StepScope& scope, const std::string& name);

/// Called before a load changes a quest's records. The first time it surveys the quest, and may suspend it.
void before_change(QuestRun& run);

}  // namespace tickweave::detail
