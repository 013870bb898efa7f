#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tickweave {

enum class QuestStatus : std::uint8_t {
  unstarted,
  active,
  done,
  failed,
  abandoned,
  suspended,  ///< This build cannot run it. Its data is kept, and it is tried again at the next load.
};

[[nodiscard]] std::string_view to_text(QuestStatus status);

[[nodiscard]] constexpr bool has_ended(QuestStatus status) {
  return status == QuestStatus::done || status == QuestStatus::failed || status == QuestStatus::abandoned;
}

/// A step that is under way.
struct Objective {
  std::string step;
  std::string text;           ///< Empty unless the step was given one.
  std::int64_t progress = 0;  ///< Events so far for a count, nanoseconds for a delay, passes for a repeat.
  std::int64_t target = 0;    ///< In the same unit. Zero for steps that have none.

  bool timed = false;  ///< Whether it is a delay.

  void sync(auto& archive) { archive(step, text, progress, target, timed); }
};

/// Logged when a quest starts, ends or is suspended.
struct QuestChanged {
  static constexpr std::string_view name = "tickweave.quest";

  [[nodiscard]] const std::string& key() const { return quest; }
  void sync(auto& archive) { archive(quest, status); }

  std::string quest;
  QuestStatus status = QuestStatus::unstarted;
};

/// Logged when a step that has a text begins, counts an event, or is done.
struct ObjectiveChanged {
  static constexpr std::string_view name = "tickweave.objective";

  [[nodiscard]] const std::string& key() const { return quest; }
  void sync(auto& archive) { archive(quest, objective, done); }

  std::string quest;
  Objective objective;
  bool done = false;
};

}  // namespace tickweave
