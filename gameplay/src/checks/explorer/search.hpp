#pragma once

#include "checks/explorer/state_space.hpp"

namespace tickweave::detail {

/// Decides which states are explored: all if they are few, and otherwise enough to stand for the rest.
class Search {
public:
  using StateId = StateSpace::StateId;
  using NameId = StateSpace::NameId;

  /// How a state is reached in the fewest moves.
  struct Way {
    StateId state;
    std::optional<std::size_t> before;  // In the list of ways. Nothing for a root.
    NameId move = 0;
  };

  Search(StateSpace& space, std::vector<StateId> roots);

  [[nodiscard]] Coverage coverage() const { return coverage_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool explored(StateId id) const { return id < explored_.size() && explored_[id]; }

  /// The explored states, breadth first.
  [[nodiscard]] std::vector<Way> ways() const;

  /// The root from which `ways[last]` is reached, and the moves from there.
  [[nodiscard]] static std::pair<StateId, std::vector<NameId>> trace(const std::vector<Way>& ways, std::size_t last);

  enum class Orders : std::uint8_t { one, each_move_last };

  /// The reduced search, from one more state.
  void explore_from(StateId root, Orders orders);

private:
  /// A state, with the independent move that is being put off, if any.
  struct Visit {
    StateId state;
    NameId put_off;
    friend auto operator<=>(const Visit&, const Visit&) = default;
  };

  // Values of Visit::put_off that are no move.
  static constexpr NameId none_yet = UINT32_MAX;
  static constexpr NameId never = UINT32_MAX - 1;

  bool explore_all(std::size_t most);
  bool mark(StateId id);
  void follow(Visit visit, std::deque<Visit>& pending);
  std::vector<NameId> moves_that_matter(StateId id);
  bool is_independent(StateId id, NameId move, const std::vector<NameId>& others);

  StateSpace* space_;
  std::vector<StateId> roots_;
  Coverage coverage_ = Coverage::every_state;
  std::vector<bool> explored_;
  std::size_t count_ = 0;
  std::set<Visit> visited_;
};

/// The points of no return among the explored states. `lead_in` gives the moves that come before a root.
[[nodiscard]] std::vector<DeadEnd> find_dead_ends(
    StateSpace& space, Search& search, const std::function<std::vector<std::string>(Search::StateId)>& lead_in);

}  // namespace tickweave::detail
