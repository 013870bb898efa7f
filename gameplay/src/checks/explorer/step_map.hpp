#pragma once

#include "checks/explorer/player.hpp"
#include "checks/load_changes.hpp"

namespace tickweave::detail {

/// The steps that an exploration has seen, and which follows which. A script is code, so its steps are known only by
/// running it.
class StepMap {
public:
  /// Plays a move again, from the state that it was made in.
  using Replay = std::function<void()>;

  /// It watches `player` from now on.
  explicit StepMap(Player& player);

  /// Plays `move`, and notes the steps that begin and end in it.
  void watch(Replay move);

  /// Once the search is over: forces what never happened, to find the steps that lie behind that.
  void find_unreached();

  void fill_in(ExploreReport& report, const std::vector<std::string>& endless) const;

  /// Those of the scripts that were seen to end.
  [[nodiscard]] KnownSteps known_steps() const;

  /// For each effect, every script and name that a save has it under.
  std::vector<std::set<std::pair<std::string, std::string>>> effects;

  struct Node {
    std::string script;
    std::string name;
    std::optional<StepKind> kind;      // Nothing for an ending.
    std::optional<std::size_t> owner;  // The step that holds it.
    bool reached = false;              // Without force.
    bool done = false;                 // Likewise.
    bool is_choice = false;
    std::map<std::string, bool> results{};  // Its options, or true and false, and whether each came without force.

    // Where it was first seen.
    std::string quest{};
    Replay first_seen{};
  };

  /// From one node to the next, with the results that lead there.
  using Edges = std::map<std::pair<std::size_t, std::size_t>, std::set<std::string>>;

private:
  void note(const LiveStep& step);
  void note_effect(const LiveStep& step);
  void note_endings();
  std::size_t node_of(const LiveStep& step);
  std::size_t find_or_add(const std::string& path, Node node);
  void link(const StepScope& scope, const std::string& pass, std::size_t to);
  void force(std::size_t number);

  Player* player_;
  Replay move_;
  bool forcing_ = false;
  std::vector<Node> nodes_;
  std::map<std::pair<std::string, std::string>, std::size_t> numbers_;  // By script and path.
  Edges edges_;
};

[[nodiscard]] std::string to_mermaid(const std::vector<StepMap::Node>& nodes, const StepMap::Edges& edges);

}  // namespace tickweave::detail
