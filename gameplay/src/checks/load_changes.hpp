#pragma once

#include <tickweave/gameplay/checks/patch_check.hpp>

#include "checks/trial.hpp"

namespace tickweave::detail {

/// The names of all the steps of each script, for those scripts of which that is known.
using KnownSteps = std::map<std::string, std::set<std::string>>;

/// Says what a load has done to the quests of a save. The game's probe must call note() from before the load.
class LoadChanges {
public:
  /// What has been done since the load began.
  struct Done {
    std::string quest;
    std::string step;
    bool is_effect = false;
  };

  void note(const LiveStep& step);

  /// Gives a change for every quest, with nothing in it for most. `loaded` must outlive the calls below.
  [[nodiscard]] std::vector<QuestChange> compare(const SaveGame& save, const QuestRunner& loaded,
                                                 const KnownSteps& known = {});

  /// Whether a change that compare() gave says anything.
  [[nodiscard]] bool is_news(const QuestChange& change) const;

  /// The effects that the save had run, and that the quest has not come past since.
  [[nodiscard]] std::vector<std::string> effects_left_behind(const QuestRun& run) const;

  /// The quest as it was in the save, or null.
  [[nodiscard]] QuestRun* saved_as(const QuestRun& run) const;

  std::vector<Done> done;

private:
  [[nodiscard]] QuestChange change_of(QuestRun& run, const KnownSteps& known) const;

  const QuestRunner* loaded_ = nullptr;
  QuestTable saved_;
  std::set<std::uint64_t> under_way_;  // The orders of the saved steps that were.
};

/// Loads a save into a game of a build, which can then be played on.
class WatchedLoad : public LoadChanges {
public:
  explicit WatchedLoad(const Build& build);

  /// Gives what compare() does.
  [[nodiscard]] Result<std::vector<QuestChange>> load(const SaveGame& save, const KnownSteps& known = {});

  Trial trial;
};

}  // namespace tickweave::detail
