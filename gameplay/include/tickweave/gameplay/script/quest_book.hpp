#pragma once

#include <tickweave/gameplay/script/detail/quest_runner.hpp>

namespace tickweave {

/// Its title and texts are translated.
struct QuestInfo {
  std::string id;
  std::string title;
  QuestStatus status = QuestStatus::unstarted;
  std::vector<Objective> objectives{};  ///< Those under way, in the order they began.
  std::string problem{};                ///< Why it is suspended, with the step's name.
  bool hidden = false;
  std::vector<std::string>
      skipped{};  ///< Steps that are not run, since a patch added them to a part that was finished.
};

/// The quests of one Game, as the rest of the game sees them. A quest answers to every id that it has had.
class QuestBook {
public:
  explicit QuestBook(detail::QuestRunner& runner) : on_step(runner.on_step), runner_(&runner) {}
  QuestBook(const QuestBook&) = delete;
  QuestBook& operator=(const QuestBook&) = delete;

  /// Runs a quest to its first wait. False, with nothing done, if it has been started before.
  /// Throws Misuse if the catalog has no such script.
  bool start(std::string_view script) { return start(script, script); }

  /// Starts one of many quests that share a script. Throws Misuse if the parameters are not those that it takes.
  template <class... Params>
  bool start(std::string_view id, std::string_view script, const Params&... parameters) {
    if (status(id) != QuestStatus::unstarted) return false;
    runner_->begin(id, script,
                   {detail::SavedValue::of(detail::SavedAs<const Params&>{parameters}, runner_->names())...});
    return true;
  }

  /// Starts a quest that has ended afresh, rewards included. False if it has not ended.
  bool restart(std::string_view id);

  /// False unless it was active or suspended.
  bool abandon(std::string_view id);

  /// Makes a quest that has ended count as unstarted. It takes no room in saves, unless it has steps of other builds.
  /// False if it has not ended.
  bool forget(std::string_view id);

  /// In place of what its catalog entry says. False if it has not started.
  bool set_hidden(std::string_view id, bool hidden);

  /// For testing: plays an active quest on, without its waits and scenes, until `step` is under way or done. Effects on
  /// the way run. A skipped step gives a default value. Where there are several ways on, it takes the step or option
  /// that `via` names, and otherwise the first. It fails if the quest never gets there, and does not undo what it did.
  /// Throws Misuse in mid-tick.
  [[nodiscard]] Result<> skip_to(std::string_view id, std::string_view step, const std::vector<std::string>& via = {});

  [[nodiscard]] QuestStatus status(std::string_view id) const;
  [[nodiscard]] QuestInfo info(std::string_view id) const;

  enum class Hidden : std::uint8_t { left_out, included };

  /// The quests that were started and not forgotten, in the order they first were.
  [[nodiscard]] std::vector<QuestInfo> list(Hidden hidden = Hidden::left_out) const;

  /// A quest's objectives that have a text, with those that are done or cancelled, in the order they began.
  /// Of a repeat it has only the current pass.
  [[nodiscard]] std::vector<Objective> journal(std::string_view id) const;

  /// In the player's language, as for the objective of an event.
  [[nodiscard]] std::string in_words(const Phrase& phrase) const;

  /// Changes whenever list() may have, other than by a delay's progress. A HUD can skip its work until then.
  /// It says nothing of another book, such as that of a game which was just loaded.
  [[nodiscard]] std::uint64_t edition() const { return runner_->edition + runner_->scripts->translators; }

  /// Whether a `play` or a choice is under way, which a load would start again.
  [[nodiscard]] bool playing() const;

  /// Called as `(quest, step, done)` for each step that begins or is done, other than by being restored.
  decltype(detail::QuestRunner::on_step)& on_step;

private:
  [[nodiscard]] QuestInfo info_of(const detail::QuestRun& run) const;
  [[nodiscard]] Objective translated(Objective objective) const;

  detail::QuestRunner* runner_;
};

}  // namespace tickweave
