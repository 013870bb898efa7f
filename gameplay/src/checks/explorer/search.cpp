#include "checks/explorer/search.hpp"

#include <algorithm>
#include <unordered_set>

namespace tickweave::detail {

Search::Search(StateSpace& space, std::vector<StateId> roots) : space_(&space), roots_(std::move(roots)) {
  if (explore_all(std::min(space.exploration.exhaustive_states, space.exploration.most_states))) return;
  if (space.exploration.most_states <= space.exploration.exhaustive_states) {
    coverage_ = Coverage::cut_off;
    return;
  }
  coverage_ = Coverage::reduced;
  explored_.clear();
  count_ = 0;
  for (const StateId root : roots_) explore_from(root, Orders::each_move_last);
}

// False if there is no room for it.
bool Search::mark(StateId id) {
  if (explored(id)) return true;
  if (count_ >= space_->exploration.most_states) {
    coverage_ = Coverage::cut_off;
    return false;
  }
  explored_.resize(space_->size());
  explored_[id] = true;
  ++count_;
  return true;
}

std::vector<Search::NameId> Search::moves_that_matter(StateId id) {
  std::vector<NameId> moves = (*space_)[id].moves;
  std::erase_if(moves, [&](NameId move) { return space_->next(id, move) == id; });
  return moves;
}

// False if it finds more than `most` states.
bool Search::explore_all(std::size_t most) {
  std::unordered_set<StateId> found{roots_.begin(), roots_.end()};
  for (std::deque<StateId> pending{roots_.begin(), roots_.end()}; !pending.empty(); pending.pop_front()) {
    const StateId id = pending.front();
    if (found.size() > most || !mark(id)) return false;
    for (const NameId move : moves_that_matter(id)) {
      if (const StateId to = space_->next(id, move); found.insert(to).second) pending.push_back(to);
    }
  }
  return true;
}

bool Search::is_independent(StateId id, NameId move, const std::vector<NameId>& others) {
  const StateId after = space_->next(id, move);
  return std::ranges::all_of(others, [&](NameId other) {
    return other == move || space_->next(after, other) == space_->next(space_->next(id, other), move);
  });
}

void Search::explore_from(StateId root, Orders orders) {
  std::deque<Visit> pending{{root, orders == Orders::one ? never : none_yet}};
  for (; !pending.empty(); pending.pop_front()) follow(pending.front(), pending);
}

// Twenty independent moves make a million states, in orders that all end alike. So while a state has a move that is
// independent of its others, only that one is made. But a move can come to matter later, as talking to the smith does
// once he can be killed. So each is also put off, alone, until nothing else is independent:
//
//     a - b - c - ...          then every move that is left, from each of these ends
//     |   `-- c - ... - b
//     `-- b - c - ... - a
void Search::follow(Visit visit, std::deque<Visit>& pending) {
  std::unordered_set<StateId> on_the_way;  // A move that leads back to one of these would starve the others.
  while (mark(visit.state) && visited_.insert(visit).second) {
    on_the_way.insert(visit.state);
    const std::vector<NameId> moves = moves_that_matter(visit.state);
    const auto chosen = std::ranges::find_if(moves, [&](NameId move) {
      return move != visit.put_off && !on_the_way.contains(space_->next(visit.state, move)) &&
             is_independent(visit.state, move, moves);
    });
    if (chosen == moves.end()) {
      for (const NameId move : moves)
        pending.push_back({space_->next(visit.state, move), move == visit.put_off ? none_yet : visit.put_off});
      return;
    }
    if (visit.put_off == none_yet && moves.size() > 1) pending.push_back({visit.state, *chosen});
    visit.state = space_->next(visit.state, *chosen);
  }
}

std::vector<Search::Way> Search::ways() const {
  std::vector<Way> ways;
  std::vector<bool> listed(space_->size());
  const auto add = [&](Way way) {
    if (!explored(way.state) || listed[way.state]) return;
    listed[way.state] = true;
    ways.push_back(way);
  };
  for (const StateId root : roots_) add({root, std::nullopt});
  for (std::size_t at = 0; at != ways.size(); ++at) {
    for (const StateSpace::Edge& edge : (*space_)[ways[at].state].edges) add({edge.to, at, edge.move});
  }
  return ways;
}

std::pair<Search::StateId, std::vector<Search::NameId>> Search::trace(const std::vector<Way>& ways, std::size_t last) {
  std::vector<NameId> moves;
  for (; ways[last].before; last = *ways[last].before) moves.push_back(ways[last].move);
  std::ranges::reverse(moves);
  return {ways[last].state, moves};
}

}  // namespace tickweave::detail
