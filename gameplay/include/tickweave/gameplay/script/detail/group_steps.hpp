#pragma once

// The steps that run others side by side. These templates only gather the results; run_group() does the rest.

#include <span>
#include <tickweave/coro/combinators.hpp>
#include <tickweave/gameplay/script/quest.hpp>

namespace tickweave::detail {

class StepGroup;

/// A step of a group, with the type of its result forgotten.
struct GroupBranch {
  enum class Standing : std::uint8_t {
    open,
    beaten,
    may_hold_winner,
    beaten_if_winner_is_found,  // The winner is no longer a branch, but a new branch may hold it.
  };

  /// Called as its step ends. False if the group needs more.
  [[nodiscard]] bool finish();

  StepSpec* spec = nullptr;  // It goes when the task ends.
  Task<> task{};
  std::string name{};
  bool optional = false;
  Standing standing = Standing::open;
  bool finished = false;
  StepGroup* group = nullptr;
};

/// Runs the branches until `needed` have finished, or for an `all` those that are not optional, and finishes the step.
Task<> run_group(const StepSpec& spec, StepKind kind, std::span<GroupBranch> branches, std::size_t needed);

template <class T>
using Slot = std::optional<OrUnit<T>>;

template <class T>
Task<> run_into(Task<T> task, Slot<T>* slot, GroupBranch* branch) {
  if constexpr (std::is_void_v<T>) {
    co_await task;
    slot->emplace();
  } else {
    slot->emplace(co_await task);
  }
  const bool last = branch->finish();
  if (!last) co_await forever();
}

template <class T>
void make_branch(GroupBranch& branch, Step<T>& step, Slot<T>& slot) {
  branch.spec = &step.spec();
  branch.name = branch.spec->name.name;
  branch.optional = branch.spec->optional;
  branch.task = run_into(std::move(step).task(), &slot, &branch);
}

/// Only an optional step can be unfinished, and its type is then an optional.
template <class T>
[[nodiscard]] T result_of(const GroupBranch& branch, std::optional<T>& slot) {
  return branch.finished ? std::move(*slot) : T();
}

/// The branches of a group whose steps have different types.
template <class... Ts>
struct MixedBranches {
  explicit MixedBranches(Step<Ts>&... steps) {
    [[maybe_unused]] std::size_t at = 0;
    std::apply([&](Slot<Ts>&... slot) { (make_branch(branches[at++], steps, slot), ...); }, slots);
  }

  template <std::size_t... I>
  std::tuple<OrUnit<Ts>...> all(std::index_sequence<I...> /*places*/) {
    return {result_of(branches[I], std::get<I>(slots))...};
  }

  template <std::size_t I = 0>
  std::variant<OrUnit<Ts>...> winner() {
    if constexpr (I + 1 < sizeof...(Ts)) {
      if (!branches[I].finished) return winner<I + 1>();
    }
    return std::variant<OrUnit<Ts>...>{std::in_place_index<I>, std::move(*std::get<I>(slots))};
  }

  std::tuple<Slot<Ts>...> slots;
  std::array<GroupBranch, sizeof...(Ts)> branches;
};

/// The branches of a group over a list.
template <class T>
struct ListedBranches {
  explicit ListedBranches(std::vector<Step<T>>& steps) : slots(steps.size()), branches(steps.size()) {
    for (std::size_t at = 0; at != steps.size(); ++at) make_branch(branches[at], steps[at], slots[at]);
  }

  std::vector<Winner<OrUnit<T>>> winners() {
    std::vector<Winner<OrUnit<T>>> found;
    for (std::size_t at = 0; at != slots.size(); ++at) {
      if (branches[at].finished) found.push_back({at, std::move(*slots[at])});
    }
    return found;
  }

  std::vector<Slot<T>> slots;
  std::vector<GroupBranch> branches;
};

template <class... Ts>
Task<std::tuple<OrUnit<Ts>...>> all_step(Spec spec, Step<Ts>... steps) {
  MixedBranches<Ts...> group{steps...};
  co_await run_group(*spec, StepKind::all, group.branches, 0);
  co_return group.all(std::index_sequence_for<Ts...>{});
}

template <class... Ts>
Task<std::variant<OrUnit<Ts>...>> race_step(Spec spec, Step<Ts>... steps) {
  MixedBranches<Ts...> group{steps...};
  co_await run_group(*spec, StepKind::race, group.branches, 1);
  co_return group.winner();
}

template <class T>
Task<std::vector<OrUnit<T>>> listed_all_step(Spec spec, std::vector<Step<T>> steps) {
  ListedBranches<T> group{steps};
  co_await run_group(*spec, StepKind::all, group.branches, 0);
  std::vector<OrUnit<T>> results;
  results.reserve(steps.size());
  for (std::size_t at = 0; at != steps.size(); ++at) results.push_back(result_of(group.branches[at], group.slots[at]));
  co_return results;
}

template <class T>
Task<Winner<OrUnit<T>>> listed_race_step(Spec spec, std::vector<Step<T>> steps) {
  ListedBranches<T> group{steps};
  co_await run_group(*spec, StepKind::race, group.branches, 1);
  co_return std::move(group.winners().front());
}

template <class T>
Task<std::vector<Winner<OrUnit<T>>>> some_step(Spec spec, std::size_t needed, std::vector<Step<T>> steps) {
  ListedBranches<T> group{steps};
  co_await run_group(*spec, StepKind::some, group.branches, needed);
  co_return group.winners();
}

}  // namespace tickweave::detail
