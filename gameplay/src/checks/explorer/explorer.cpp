#include <algorithm>
#include <tickweave/gameplay/checks/explorer.hpp>

#include "checks/explorer/search.hpp"

namespace tickweave {
namespace detail {
namespace {

using StateId = Search::StateId;
using Trace = std::vector<std::string>;

ExploreReport report_on(StateSpace& space, std::vector<StateId> roots, const std::map<StateId, Trace>& lead_ins) {
  Search search{space, std::move(roots)};
  ExploreReport report;
  report.dead_ends = find_dead_ends(space, search, [&](StateId root) { return lead_ins.at(root); });
  report.coverage = search.coverage();
  report.states = search.count();
  report.unchecked.assign(space.player.unchecked.begin(), space.player.unchecked.end());
  if (report.complete()) space.steps.find_unreached();
  space.steps.fill_in(report, space.exploration.endless);
  if (report.complete()) return report;
  report.never_reached.clear();
  report.never_done.clear();
  report.unchecked.emplace_back("the states beyond most_states, and so whether every step is reached");
  return report;
}

/// The old build's effects that the patched one has under no name, if it also has effects that the old one lacks.
/// One of those may be the same reward, which may come much later or in another quest.
std::set<std::pair<std::string, std::string>> possibly_renamed(const StepMap& old, const StepMap& patched) {
  const auto lacks = [](const StepMap& build, const auto& names) {
    return std::ranges::none_of(build.effects, [&](const auto& other) {
      return std::ranges::any_of(names, [&](const auto& name) { return other.contains(name); });
    });
  };
  std::set<std::pair<std::string, std::string>> gone;
  if (std::ranges::none_of(patched.effects, [&](const auto& names) { return lacks(old, names); })) return gone;
  for (const auto& names : old.effects) {
    if (lacks(patched, names)) gone.insert(names.begin(), names.end());
  }
  return gone;
}

std::vector<std::string> paid_among(const std::set<std::pair<std::string, std::string>>& effects, QuestRun* run) {
  std::vector<std::string> paid;
  if (run == nullptr) return paid;
  run->book.each([&](const std::string& name, const StepBook::Entry& entry) {
    if (entry.record->done() && effects.contains({run->script_name, name})) paid.push_back(name);
  });
  return paid;
}

std::string_view describe_coverage(Coverage coverage) {
  if (coverage == Coverage::every_state) return "the search was complete";
  return coverage == Coverage::reduced ? "the search was complete, but for the order of independent moves"
                                       : "the search was cut off";
}

std::string after_moves(const Trace& trace) {
  std::string text;
  for (const std::string& move : trace) text += (text.empty() ? "after: " : ", ") + move;
  return text.empty() ? "from the start" : text;
}

std::string lines_for(const std::string& label, const std::vector<ScriptStep>& steps) {
  std::string lines;
  for (const auto& [script, step] : steps)
    lines.append(label).append(step.empty() ? "" : '\'' + step + "' of ").append("quest '" + script + "'\n");
  return lines;
}

}  // namespace

ExploreReport explore(const Build& build, const AnyExploration& exploration) {
  StateSpace space{build, exploration};
  const StateId root = space.add_new_game();
  return report_on(space, {root}, {{root, {}}});
}

EverySaveReport check_every_save(const Build& old, const Build& patched, const AnyExploration& exploration) {
  StateSpace after{patched, exploration};
  std::vector<StateId> roots{after.add_new_game()};
  std::map<StateId, Trace> lead_ins{{roots.front(), {}}};
  const bool all_known = Search{after, roots}.coverage() != Coverage::cut_off;
  const KnownSteps known = all_known ? after.steps.known_steps() : KnownSteps{};

  StateSpace before{old, exploration};
  const Search search{before, {before.add_new_game()}};
  const std::vector<Search::Way> ways = search.ways();
  EverySaveReport report{.saves = ways.size(), .coverage = search.coverage()};
  auto gone = possibly_renamed(before.steps, after.steps);
  std::erase_if(gone,
                [&](const auto& effect) { return std::ranges::count(exploration.removed_effects, effect.second) > 0; });
  std::set<std::string> found;
  WatchedLoad load{patched};
  for (std::size_t at = 0; at != ways.size(); ++at) {
    before.enter(ways[at].state);
    const SaveGame save = before.player.trial.game().save();
    Trace trace;
    for (const Search::NameId move : Search::trace(ways, at).second) trace.push_back(before.name(move));
    const auto add = [&](const QuestChange& change) {
      if (found.insert(change.text()).second) report.findings.push_back({change, trace, save});
    };
    const Result<std::vector<QuestChange>> changes = load.load(save, known);
    if (!changes) {
      add({.quest = {}, .problem = "the save " + changes.error().message});
      continue;
    }
    for (QuestChange change : *changes) {
      const QuestRun* const loaded = load.trial.runner().table.find(change.quest);
      change.replaced = paid_among(gone, load.saved_as(*loaded));
      if (load.is_news(change)) add(change);
    }
    trace.emplace_back("(patch)");
    if (const StateId root = after.add_save(save); lead_ins.try_emplace(root, trace).second) roots.push_back(root);
  }
  report.played_on = report_on(after, std::move(roots), lead_ins);
  report.played_on.unchecked.emplace_back("rollbacks, for which call this with the builds swapped");
  return report;
}

}  // namespace detail

std::string DeadEnd::text() const {
  const std::string what =
      problem.empty() ? "is stuck at " + detail::in_quotes(steps) : "is suspended (" + problem + ')';
  return (quest.empty() ? "the goal is out of reach" : "quest '" + quest + "' " + what) + ", " +
         detail::after_moves(trace);
}

std::string ExploreReport::text() const {
  std::string lines = std::to_string(states) + " states; " + std::string{detail::describe_coverage(coverage)} + '\n';
  for (const DeadEnd& end : dead_ends) lines += "dead end: " + end.text() + '\n';
  return lines + detail::lines_for("never reached: ", never_reached) + detail::lines_for("never done: ", never_done) +
         detail::unchecked_lines(unchecked);
}

bool EverySaveReport::passed() const {
  const auto is_harm = [](const Finding& finding) {
    const QuestChange& change = finding.change;
    return !change.problem.empty() || change.sent_backwards || !change.replaced.empty();
  };
  return coverage != Coverage::cut_off && played_on.complete() && played_on.dead_ends.empty() &&
         std::ranges::none_of(findings, is_harm);
}

std::string EverySaveReport::text() const {
  std::string lines =
      std::to_string(saves) + " saves of the old build; " + std::string{detail::describe_coverage(coverage)} + '\n';
  for (const Finding& finding : findings)
    lines += finding.change.text() + ", " + detail::after_moves(finding.trace) + '\n';
  return lines + "playing on: " + played_on.text();
}

}  // namespace tickweave
