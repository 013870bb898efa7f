#pragma once

#include <functional>
#include <map>
#include <memory>
#include <tickweave/gameplay/script/detail/actor_table.hpp>

namespace tickweave::detail {

/// The address of a behaviour's function.
using BehaviourKey = void (*)();

/// A catalog's entry. `game` is the Game<World> that it was made for.
struct BehaviourScript {
  std::string name;
  std::vector<std::string> former_names;
  BehaviourKey key = nullptr;
  std::size_t index = 0;  // In its catalog.
  std::size_t lane = 0;   // Zero for the game's clock, and otherwise counts the catalog's clocks from 1.

  /// Makes one with default arguments.
  Ref<Mind> (*make)(BehaviourKey key) = nullptr;

  /// The actor is null if it is gone.
  std::function<ActorPlace(void* game, std::uint64_t id)> find_actor;

  // These two are empty unless its actors live in a container. The first gives that.
  std::function<void*(void* game)> container;
  std::function<void(void* game, std::uint64_t id)> remove_actor;

  std::function<void(Mind& mind)> on_restart;
};

[[noreturn]] void refuse_to_add_actor(const BehaviourScript& script);

/// The behaviours and the clocks of a catalog.
class BehaviourScripts {
public:
  /// Throws Misuse if its function or one of its names is taken.
  void add(BehaviourScript script);

  /// Gives its lane. A name that is empty stands for the game's own clock.
  std::size_t add_clock(const std::string& name);

  /// By its name or a former one. Null if there is none.
  [[nodiscard]] const BehaviourScript* find(std::string_view name) const;

  /// Throws Misuse if there is none.
  [[nodiscard]] const BehaviourScript& of(BehaviourKey key) const;

  [[nodiscard]] bool empty() const { return all.empty() && clocks.empty(); }

  std::vector<std::unique_ptr<const BehaviourScript>> all;
  std::vector<std::string> clocks;

private:
  std::map<std::string, const BehaviourScript*, std::less<>> by_name_;
  std::map<BehaviourKey, const BehaviourScript*> by_key_;
};

}  // namespace tickweave::detail
