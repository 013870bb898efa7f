#include <algorithm>
#include <tickweave/gameplay/script/detail/behaviour_scripts.hpp>

namespace tickweave::detail {

void refuse_to_add_actor(const BehaviourScript& script) {
  throw Misuse{"behaviour '" + script.name + "' is not for a container of actors, so none can be spawned with it"};
}

void BehaviourScripts::add(BehaviourScript script) {
  std::vector<std::string> names = script.former_names;
  names.push_back(script.name);
  for (const std::string& name : names) {
    if (name.empty()) throw Misuse{"a behaviour needs a name, by which saves know it"};
    if (by_name_.contains(name)) throw Misuse{"two behaviours are named '" + name + '\''};
  }
  if (const auto same = by_key_.find(script.key); same != by_key_.end()) {
    throw Misuse{"behaviours '" + same->second->name + "' and '" + script.name +
                 "' are one function. Give the second a function of its own, which can await the first"};
  }
  script.index = all.size();
  const BehaviourScript* const added = all.emplace_back(std::make_unique<BehaviourScript>(std::move(script))).get();
  by_key_[added->key] = added;
  for (const std::string& name : names) by_name_[name] = added;
}

std::size_t BehaviourScripts::add_clock(const std::string& name) {
  if (name.empty()) return 0;
  if (std::ranges::find(clocks, name) == clocks.end()) clocks.push_back(name);
  return static_cast<std::size_t>(std::ranges::find(clocks, name) - clocks.begin()) + 1;
}

const BehaviourScript* BehaviourScripts::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : nullptr;
}

const BehaviourScript& BehaviourScripts::of(BehaviourKey key) const {
  const auto found = by_key_.find(key);
  if (found != by_key_.end()) return *found->second;
  throw Misuse{
      "that behaviour is not in the game's catalog, so a load could not find it. Add it under a name, as in "
      "catalog.add(\"slime\", slime, &World::foes)"};
}

}  // namespace tickweave::detail
