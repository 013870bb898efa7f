#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "checks/explorer/search.hpp"

namespace tickweave::detail {
namespace {

using StateId = Search::StateId;
using NameId = Search::NameId;

/// What must stay within reach: the end of the quest of that name, or with none the exploration's goal.
using Aim = std::optional<NameId>;

class DeadEndFinder {
public:
  DeadEndFinder(StateSpace& space, Search& search) : space_(&space), search_(&search), ways_(search.ways()) {
    find_last_states();
    std::set<Aim> aims;
    for (const Search::Way& way : ways_)
      aims.insert((*space_)[way.state].open.begin(), (*space_)[way.state].open.end());
    if (space.exploration.goal) aims.emplace();
    std::vector<std::vector<StateId>> sources(space.size());
    for (StateId id = 0; id != space.size(); ++id) {
      for (const StateSpace::Edge& edge : space[id].edges) sources[edge.to].push_back(id);
    }
    for (const Aim aim : aims) within_reach_[aim] = find_within_reach(aim, sources);
  }

  /// One for each way to get stuck: the step at which it ends, and the move that makes that certain.
  std::vector<DeadEnd> find(const std::function<std::vector<std::string>(StateId)>& lead_in) {
    std::vector<DeadEnd> found;
    for (std::size_t at = 0; at != ways_.size(); ++at) {
      for (const auto& [aim, within_reach] : within_reach_) {
        const Search::Way& way = ways_[at];
        if (within_reach[way.state] || (way.before && !within_reach[ways_[*way.before].state])) continue;
        std::optional<DeadEnd> end = describe(aim, way.state);
        auto [root, moves] = Search::trace(ways_, at);
        if (!end || !is_new(*end, moves) || !confirm(aim, way.state, Search::Orders::each_move_last)) continue;
        const std::optional<NameId> fatal = moves.empty() ? std::nullopt : std::optional{moves.back()};
        if (search_->coverage() == Coverage::reduced) moves = shorten(aim, root, moves);
        if ((moves.empty() ? std::nullopt : std::optional{moves.back()}) != fatal && !is_new(*end, moves)) continue;

        end->trace = lead_in(root);
        space_->enter(root);
        for (const NameId move : moves) {
          space_->make(move);
          end->trace.push_back(space_->name(move));
        }
        end->save = space_->player.trial.game().save();
        found.push_back(std::move(*end));
      }
    }
    return found;
  }

private:
  // In a search that was cut off, anything may lie beyond a state that it did not explore.
  [[nodiscard]] bool may_meet(Aim aim, StateId id) const {
    const StateSpace::State& state = (*space_)[id];
    const bool met = aim ? std::ranges::find(state.open, *aim) == state.open.end() : state.at_goal;
    return met || (search_->coverage() == Coverage::cut_off && !search_->explored(id));
  }

  [[nodiscard]] std::vector<bool> find_within_reach(Aim aim, const std::vector<std::vector<StateId>>& sources) const {
    std::vector<bool> within_reach(space_->size());
    std::vector<StateId> pending;
    for (StateId id = 0; id != space_->size(); ++id) {
      if (may_meet(aim, id)) pending.push_back(id);
    }
    while (!pending.empty()) {
      const StateId id = pending.back();
      pending.pop_back();
      if (within_reach[id]) continue;
      within_reach[id] = true;
      pending.insert(pending.end(), sources[id].begin(), sources[id].end());
    }
    return within_reach;
  }

  // For each state, one that a player ends up in by going on as far as can be.
  void find_last_states() {
    for (const Search::Way& way : std::ranges::reverse_view{ways_}) {
      const std::vector<StateSpace::Edge>& edges = (*space_)[way.state].edges;
      const auto onward = std::ranges::find_if(edges, [this](const auto& edge) { return last_.contains(edge.to); });
      const StateId last = onward != edges.end() ? last_[onward->to] : way.state;
      last_[way.state] = last;
    }
  }

  // Nothing if it only follows from another quest's being stuck.
  std::optional<DeadEnd> describe(Aim aim, StateId id) {
    const bool others_stuck = std::ranges::any_of(
        within_reach_, [&](const auto& other) { return other.first && other.first != aim && !other.second[id]; });
    if (!aim) return others_stuck ? std::nullopt : std::optional{DeadEnd{}};
    const auto [place, is_new] = described_.try_emplace({*aim, last_[id]});
    auto& [end, only_waits_for_others] = place->second;
    if (is_new) {
      end.quest = space_->name(*aim);
      space_->enter(last_[id]);
      const QuestRun& run = *space_->player.trial.runner().table.find(end.quest);
      end.problem = run.problem;
      only_waits_for_others = run.problem.empty();
      for (const LiveStep* const step : run.live) {
        if (holds_others(step->record().kind)) continue;
        end.steps.push_back(step->name());
        const auto* const outcome = std::get_if<OutcomeProgress>(&step->record().progress);
        only_waits_for_others = only_waits_for_others && outcome != nullptr && is_stuck_by_itself(outcome->quest);
      }
      std::ranges::sort(end.steps);
    }
    return only_waits_for_others && others_stuck ? std::nullopt : std::optional{end};
  }

  // In the game that the player is in. Quests that wait for each other in a circle are each reported.
  [[nodiscard]] bool is_stuck_by_itself(const std::string& quest, int depth = 0) const {
    const QuestRun* const run = space_->player.trial.runner().table.find(quest);
    if (run == nullptr || run->status == QuestStatus::unstarted || depth > 8) return false;
    return run->live.empty() || std::ranges::any_of(run->live, [&](const LiveStep* step) {
             const auto* const outcome = std::get_if<OutcomeProgress>(&step->record().progress);
             return outcome != nullptr ? is_stuck_by_itself(outcome->quest, depth + 1)
                                       : !holds_others(step->record().kind);
           });
  }

  bool is_new(const DeadEnd& end, const std::vector<NameId>& moves) {
    return seen_.emplace(end.quest, end.steps, moves.empty() ? std::nullopt : std::optional{moves.back()}).second;
  }

  // A reduced search may have passed over the only order that leads on from here, so it starts again here.
  bool confirm(Aim aim, StateId start, Search::Orders orders) {
    if (search_->coverage() == Coverage::reduced) search_->explore_from(start, orders);
    std::unordered_set<StateId> seen{start};
    for (std::vector<StateId> pending{start}; !pending.empty();) {
      const StateId id = pending.back();
      pending.pop_back();
      if (may_meet(aim, id)) return false;
      for (const StateSpace::Edge& edge : (*space_)[id].edges) {
        if (seen.insert(edge.to).second) pending.push_back(edge.to);
      }
    }
    return true;
  }

  // A reduced search makes independent moves early, whether or not they have a part in it.
  std::vector<NameId> shorten(Aim aim, StateId root, const std::vector<NameId>& whole) {
    const auto end_of = [&](const std::vector<NameId>& moves) {
      StateId id = root;
      for (const NameId move : moves) id = space_->next(id, move);
      return id;
    };
    std::vector<NameId> needed = whole;
    for (std::size_t at = needed.size(); at-- > 0;) {
      std::vector<NameId> fewer = needed;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at));
      if (confirm(aim, end_of(fewer), Search::Orders::one)) needed = std::move(fewer);
    }
    return confirm(aim, end_of(needed), Search::Orders::each_move_last) ? needed : whole;
  }

  StateSpace* space_;
  Search* search_;
  std::vector<Search::Way> ways_;
  std::unordered_map<StateId, StateId> last_;
  std::map<Aim, std::vector<bool>> within_reach_;
  std::map<std::pair<NameId, StateId>, std::pair<DeadEnd, bool>> described_;
  std::set<std::tuple<std::string, std::vector<std::string>, std::optional<NameId>>> seen_;
};

}  // namespace

std::vector<DeadEnd> find_dead_ends(StateSpace& space, Search& search,
                                    const std::function<std::vector<std::string>(StateId)>& lead_in) {
  return DeadEndFinder{space, search}.find(lead_in);
}

}  // namespace tickweave::detail
