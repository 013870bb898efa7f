#pragma once

#include <tickweave/gameplay/checks/playthrough.hpp>

namespace tickweave {

/// The outcome of check_reloading(), and how much it covered.
struct [[nodiscard]] ReloadCheck : Result<> {
  /// The error, or what was covered and what was not.
  [[nodiscard]] std::string text() const;

  int ticks = 0;
  int ticks_reloaded = 0;
  std::size_t steps = 0;       ///< Distinct steps that the playthrough reached.
  std::size_t scenes = 0;      ///< Those of them that are scenes, and were started again to see that they may be.
  std::size_t behaviours = 0;  ///< Distinct ones that were saved in mid-run.
  std::vector<std::string> unchecked{};
};

namespace detail {
ReloadCheck check_reloading(const Build& build, const Play& play);
}

/// Fails if saving and loading changes what a game does. That happens when a quest or a behaviour depends on a global,
/// or on a member that sync() leaves out, or when a scene does something that a load makes it do twice. The error names
/// the step and the field.
///
/// It compares a straight run with one that is reloaded after every tick outside a scene. A load starts a scene again,
/// so a run that is reloaded inside one is compared with a run in which only the scenes start again. And each scene is
/// played alone, with and without a load in its middle.
template <class World>
ReloadCheck check_reloading(const QuestCatalog<World>& catalog, const Playthrough<World>& play) {
  return detail::check_reloading(detail::build_of(catalog, play), detail::Play{play});
}

}  // namespace tickweave
