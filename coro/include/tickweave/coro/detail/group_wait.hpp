#pragma once

#include <memory>
#include <new>
#include <tickweave/coro/task.hpp>
#include <vector>

namespace tickweave::detail {

template <class W>
concept Withdrawable = requires(W& wait) { wait.withdraw(); };

/// Holds a wait that can be destroyed before its group is.
template <class W>
class Branch {
public:
  Branch() {}  // NOLINT(modernize-use-equals-default): the union would delete it
  template <Awaitable A>
  explicit Branch(A& awaitable) {
    build(awaitable);
  }
  Branch(const Branch&) = delete;
  Branch& operator=(const Branch&) = delete;
  ~Branch() { reset(); }

  template <class A>
  void build(A& awaitable) {
    new (&wait) W(std::move(awaitable).make());
    live = true;
  }

  void reset() noexcept {
    if (std::exchange(live, false)) wait.W::~W();
  }

  union {
    W wait;
  };
  bool live = false;
};

template <class... Ws>
class FixedBranches {
public:
  static constexpr bool run_tasks = (Ws::runs_tasks || ...);
  static constexpr bool may_withdraw = (Withdrawable<Ws> || ...);

  template <class... As>
  explicit FixedBranches(As&... awaitables) : items(awaitables...) {}

  static constexpr std::size_t size() { return sizeof...(Ws); }

  /// Calls `visit(branch, index)` from index `first` on, until it returns true, and says whether it did.
  template <class Visit>
  bool find_from(std::size_t first, Visit visit) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return ((I >= first && visit(std::get<I>(items), I)) || ...);
    }(std::index_sequence_for<Ws...>{});
  }

  std::tuple<Branch<Ws>...> items;
};

template <class W, template <class> class Allocator = std::allocator>
class RangeBranches {
public:
  static constexpr bool run_tasks = W::runs_tasks;
  static constexpr bool may_withdraw = Withdrawable<W>;

  template <class List>
  explicit RangeBranches(List& awaitables) : items(awaitables.size()) {
    for (std::size_t at = 0; at != size(); ++at) items[at].build(awaitables[at]);
  }

  [[nodiscard]] std::size_t size() const { return items.size(); }

  template <class Visit>
  bool find_from(std::size_t first, Visit visit) {
    for (std::size_t at = first; at < size(); ++at) {
      if (visit(items[at], at)) return true;
    }
    return false;
  }

  std::vector<Branch<W>, Allocator<Branch<W>>> items;
};

enum class Needs : std::uint8_t { one, all };

/// Starts its branches in order, each up to its first wait. When it completes, whatever is unfinished is destroyed.
template <Needs Goal, class Branches>
class GroupWait : public Group {
public:
  static constexpr bool runs_tasks = Branches::run_tasks;

  template <class... As>
  explicit GroupWait(As&&... awaitables) : branches_(awaitables...) {}  // NOLINT(*-missing-std-forward)

  bool start() {
    if constexpr (runs_tasks) clock().runtime->begin_starting(*this);
    return GroupWait::start_rest();
  }

  [[nodiscard]] std::size_t branch_count() const final { return branches_.size(); }

  [[nodiscard]] Wait* branch(std::size_t index) final {
    Wait* found = nullptr;
    branches_.find_from(index, [&found](auto& item, std::size_t) {
      if (item.live) found = &item.wait;
      return true;
    });
    return found;
  }

  [[nodiscard]] std::string describe() const override { return Goal == Needs::one ? "race" : "all"; }

protected:
  Branches branches_;
  std::uint32_t tally_ = 0;  // The winner's index, or how many branches are done.

private:
  bool start_rest() final {
    Runtime& runtime = *clock().runtime;
    bool complete = branches_.size() == 0;
    const bool stopped =
        branches_.find_from(runs_tasks ? next_ : 0, [&](auto& item, [[maybe_unused]] std::size_t index) {
          if constexpr (runs_tasks) next_ = static_cast<std::uint32_t>(index + 1);
          complete = start_branch(runtime, item.wait) && GroupWait::on_branch_done(item.wait);
          if constexpr (runs_tasks) {
            if (runtime.active.step != nullptr) return true;
          }
          return complete || runtime.active.troubled;
        });
    if (runs_tasks && !stopped) runtime.end_starting(*this);
    return complete;
  }

  template <class W>
  bool start_branch(Runtime& runtime, W& wait) noexcept {
    adopt(wait);
    try {
      return start_wait(wait);
    } catch (...) {
      runtime.fail(wait);
      return true;
    }
  }

  // A wait of the outside world can have consumed something before its turn comes. Such a wait has withdraw(), which
  // stops it and says whether it has. If so it wins in place of a wait that consumes only in result(), as a delay does.
  Wait& winner_given(Wait& first) {
    Wait* winner = &first;
    bool can_yield = false;
    branches_.find_from(0, [&]<class W>(Branch<W>& item, std::size_t) {
      can_yield = !W::runs_tasks && !Withdrawable<W> && !W::acts_before_result;
      return &item.wait == &first;
    });
    branches_.find_from(0, [&]<class W>(Branch<W>& item, std::size_t) {
      if constexpr (Withdrawable<W>) {
        if (can_yield && item.live && item.wait.withdraw()) winner = &item.wait;
      }
      return winner != &first;
    });
    return *winner;
  }

  bool on_branch_done(Wait& first) final {
    const bool failed = !succeeded(first);
    Wait& done = Goal == Needs::one && Branches::may_withdraw && !failed ? winner_given(first) : first;
    if (Goal == Needs::all && !failed && ++tally_ != branches_.size()) return false;
    if constexpr (runs_tasks) clock().runtime->end_starting(*this);
    if (Goal == Needs::one || failed) {
      branches_.find_from(0, [&](auto& item, std::size_t index) {
        if (&item.wait == &done) {
          tally_ = static_cast<std::uint32_t>(index);
        } else {
          item.reset();
        }
        return false;
      });
    }
    return true;
  }
};

}  // namespace tickweave::detail
