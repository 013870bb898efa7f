#pragma once

#include <tickweave/gameplay/checks/playthrough.hpp>

namespace tickweave {

/// What a patch does to one quest of an old save.
struct QuestChange {
  [[nodiscard]] std::string text() const;

  std::string quest;                         ///< Empty for a problem that is not one quest's.
  QuestStatus status = QuestStatus::active;  ///< After the load.
  std::string problem{};                     ///< Such as why it is suspended.
  std::vector<std::string> ran{};            ///< Steps that were done during the load, such as a new reward.
  std::vector<std::string> now_waits_for{};  ///< Steps under way that were not.
  std::vector<std::string> not_reached{};    ///< Steps that were under way and no longer are.
  bool sent_backwards = false;               ///< It now waits for something that lies before where the player was.
  std::vector<std::string> skipped{};        ///< New steps in a part that was finished, which this player never gets.
  std::vector<std::string> restarted{};      ///< Counts that start from zero, since they wait for other events.

  /// Effects that had run and are gone, although a new one has run. That may be one reward, paid twice.
  std::vector<std::string> replaced{};

  // From playing on.
  std::vector<std::string> ran_later{};  ///< Effects that are new.
  std::vector<std::string> missed{};  ///< Effects that the old build, or else a new game, runs, and that did not run.
  bool stuck = false;                 ///< It did not end, although there it did.

  bool on_rollback = false;  ///< This is what the old build does to a save of the patched one.
};

/// The changes that check_patch() found. With none, the save came through unchanged, as far as was checked.
struct PatchReport : std::vector<QuestChange> {
  /// A line for each change, and for each thing that was not checked.
  [[nodiscard]] std::string text() const;

  std::vector<std::string> unchecked;
};

namespace detail {

/// `old` may be empty.
[[nodiscard]] Result<PatchReport> check_patch(const Build& old, const Build& patched, const SaveGame& save,
                                              const Play& play);

}  // namespace detail

/// Loads an old save into patched quests, and gives the quests that did not come back as they were. It fails if the
/// save does not load. Given a playthrough of the patched game, it also plays that from the save, and it can tell a
/// step that was removed from one that the player was sent back before.
template <class World>
[[nodiscard]] Result<PatchReport> check_patch(const QuestCatalog<World>& patched, const SaveGame& save,
                                              const Playthrough<World>& play = {}) {
  return detail::check_patch({}, detail::build_of(patched, play), save, detail::Play{play});
}

/// The same. It also plays on in the old build to compare which effects run, and loads the patched game back into it.
template <class World>
[[nodiscard]] Result<PatchReport> check_patch(const QuestCatalog<World>& old, const QuestCatalog<World>& patched,
                                              const SaveGame& save, const Playthrough<World>& play = {}) {
  return detail::check_patch(detail::build_of(old, play), detail::build_of(patched, play), save, detail::Play{play});
}

}  // namespace tickweave
