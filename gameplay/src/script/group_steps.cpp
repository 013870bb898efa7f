#include <algorithm>
#include <tickweave/gameplay/script/detail/group_steps.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/detail/review.hpp>

#include "script/step_lookup.hpp"

namespace tickweave::detail {
namespace {

using Standing = GroupBranch::Standing;
using Tasks = std::vector<Task<>, PoolAllocator<Task<>>>;

/// A race over a list that takes nothing from the heap.
class FirstToEnd final : public GroupWait<Needs::one, RangeBranches<TaskWait<void>, PoolAllocator>> {
public:
  explicit FirstToEnd(Tasks* tasks) : GroupWait(*tasks) {}
  void result() { branches_.items[tally_].wait.result(); }
};

}  // namespace

/// A race, `all` or `some`, from when it is reached. First its records say where each branch stands, and then those
/// that are not beaten run until enough have finished.
class StepGroup {
public:
  StepGroup(const StepSpec& spec, StepKind kind, std::span<GroupBranch> branches, std::size_t needed)
      : step_(spec, kind), scope_(step_.inner_scope()), branches_(branches), missing_(needed) {
    if (kind == StepKind::all)
      missing_ = static_cast<std::size_t>(std::ranges::count(branches, false, &GroupBranch::optional));
    if (missing_ > branches.size()) {
      throw Misuse{"step '" + step_.name() + "' of quest '" + step_.run().id + "' waits for " +
                   std::to_string(missing_) + " of " + std::to_string(branches.size()) + " steps"};
    }
    for (GroupBranch& branch : branches) branch.group = this;
    kind == StepKind::race ? rank_race() : rank_others();
  }

  static Task<> run(const StepSpec& spec, StepKind kind, std::span<GroupBranch> branches, std::size_t needed) {
    StepGroup group{spec, kind, branches, needed};
    for (GroupBranch& branch : branches) {
      if (branch.standing == Standing::beaten) co_await group.review_loser(branch);
    }
    if (group.scope_.review != nullptr) {
      co_await group.review_the_rest();
      co_return;
    }
    Tasks running = group.start_branches();
    if (group.missing_ > 0) co_await make_wait<FirstToEnd>(&running);
    group.note_winners();
    group.step_.finish();
  }

  /// False if the branch must now wait for others. In a review nothing waits.
  bool finish(GroupBranch& branch) {
    if (branch.standing == Standing::beaten) return true;
    branch.finished = true;
    return (counts(branch) && --missing_ == 0) || scope_.review != nullptr;
  }

private:
  [[nodiscard]] bool is_all() const { return step_.record().kind == StepKind::all; }
  [[nodiscard]] RaceProgress& progress() const { return step_.progress<RaceProgress>(); }
  [[nodiscard]] const StepRecord* record_of(const GroupBranch& branch) const {
    return peek_record(scope_, branch.spec->name);
  }

  // Either may have been renamed since.
  [[nodiscard]] bool is_named(const GroupBranch& branch, const std::string& winner) const {
    const StepBook::Entry* const entry = entry_named(scope_, winner);
    return branch.name == winner || (entry != nullptr && entry->record.get() == record_of(branch));
  }

  [[nodiscard]] bool is_done(const GroupBranch& branch) const {
    const StepRecord* const record = record_of(branch);
    return record != nullptr && record->done();
  }

  // ---- Where the branches stand.

  void rank_race() {
    auto winner = branches_.end();
    for (const std::string& name : progress().winners) {
      if (winner == branches_.end())
        winner = std::ranges::find_if(branches_, [&](const GroupBranch& branch) { return is_named(branch, name); });
    }
    // A step that was finished before a patch moved it into this race has won it.
    if (winner == branches_.end())
      winner = std::ranges::find_if(branches_, [&](const GroupBranch& branch) { return is_done(branch); });
    if (winner != branches_.end()) {
      for (GroupBranch& branch : branches_) branch.standing = &branch == &*winner ? Standing::open : Standing::beaten;
      decided_ = true;
    } else if (!progress().winners.empty()) {
      rank_without_winner();
    }
  }

  // The race was won, by a step that is no branch of it in this build. A time limit that was met stays met.
  void rank_without_winner() {
    const auto lost = [&](const GroupBranch& branch) {
      const StepRecord* const record = record_of(branch);
      return record != nullptr && record->order < progress().won_at;
    };
    const auto is_met_limit = [&](const GroupBranch& branch) {
      return lost(branch) && record_of(branch)->kind == StepKind::delay;
    };
    if (std::ranges::all_of(branches_, is_met_limit)) return;
    const bool all_lost = std::ranges::all_of(branches_, lost);
    for (GroupBranch& branch : branches_) {
      if (is_met_limit(branch)) {
        branch.standing = Standing::beaten;
      } else if (!all_lost) {
        branch.standing = lost(branch) ? Standing::beaten_if_winner_is_found : Standing::may_hold_winner;
      }
    }
  }

  // If enough branches had finished, only those run, and all of them must.
  void rank_others() {
    std::set<std::string_view> winners;
    if (!is_all()) winners.insert(progress().winners.begin(), progress().winners.end());
    const auto had_finished = [&](const GroupBranch& branch) {
      return winners.contains(branch.name) || is_done(branch);
    };
    std::size_t finished = 0;
    for (const GroupBranch& branch : branches_) finished += counts(branch) && had_finished(branch) ? 1U : 0U;
    if (finished < missing_) return;

    const std::size_t most = is_all() ? branches_.size() : missing_;
    missing_ = 0;
    for (GroupBranch& branch : branches_) {
      branch.standing = missing_ < most && had_finished(branch) ? Standing::open : Standing::beaten;
      if (branch.standing == Standing::open) ++missing_;
    }
    decided_ = true;
  }

  [[nodiscard]] bool counts(const GroupBranch& branch) const { return decided_ || !is_all() || !branch.optional; }

  // ---- Running them.

  Tasks start_branches() {
    Tasks running;
    running.reserve(branches_.size());
    for (GroupBranch& branch : branches_) {
      if (branch.standing == Standing::beaten) continue;
      branch.spec->scope = &scope_;
      running.push_back(branch.standing == Standing::open ? std::move(branch.task) : run_patched(branch));
    }
    return running;
  }

  // The old losers wait for a tick, while the new branches run up to where their records end.
  Task<> run_patched(GroupBranch& branch) {
    if (branch.standing == Standing::beaten_if_winner_is_found) {
      co_await next_tick();
      if (progress().winner_moved) co_await forever();
    }
    co_await race(std::move(branch.task), look_for_winner());
  }

  Task<> look_for_winner() {
    for (const std::string& name : progress().winners) {
      const StepBook::Entry* const winner = entry_named(scope_, name);
      if (winner != nullptr && winner->claim != Claim::none) progress().winner_moved = true;
    }
    co_await forever();
  }

  void note_winners() {
    if (is_all()) return;
    auto& winners = progress().winners;
    const auto known = static_cast<std::ptrdiff_t>(winners.size());
    for (const GroupBranch& branch : branches_) {
      if (!branch.finished ||
          std::find(winners.begin(), winners.begin() + known, branch.name) != winners.begin() + known)
        continue;
      winners.push_back(branch.name);
      progress().won_at = step_.runner().table.next_order;
    }
    progress().winner_moved = false;
  }

  // ---- Reviewing them.

  [[nodiscard]] StepScope scope_with(Review& review) const {
    StepScope scope = scope_;
    scope.review = &review;
    return scope;
  }

  // A loser only has names to claim.
  Task<> review_loser(GroupBranch& branch) {
    const StepRecord* const record = record_of(branch);
    if (record == nullptr) co_return;
    Review review{.passes_over = false};
    const StepScope scope = scope_with(review);
    branch.spec->scope = &scope;
    if (holds_others(record->kind)) {
      co_await run_review(std::move(branch.task), review);
    } else {
      static_cast<void>(take_record(scope, branch.spec->name, scope.prefix + branch.name, record->kind));
    }
  }

  // Each has a review of its own, so that one which stops does not hide the others. What they find counts only if none
  // throws, for that is how a branch came to be left unfinished.
  Task<> review_the_rest() {
    Review& whole = *scope_.review;
    std::vector<Review> parts;
    parts.reserve(branches_.size());
    std::exception_ptr thrown;
    for (GroupBranch& branch : branches_) {
      if (branch.standing == Standing::beaten || missing_ == 0) continue;
      // To pass over a step of a race that is still open would make up a winner.
      const bool passes_over = whole.passes_over && (decided_ || (is_all() && !branch.optional));
      Review& part = parts.emplace_back(Review{passes_over});
      const StepScope scope = scope_with(part);
      branch.spec->scope = &scope;
      try {
        co_await branch.task;
      } catch (const ReviewEnds&) {  // NOLINT(bugprone-empty-catch): `part` says why
      } catch (...) {
        if (!thrown) thrown = std::current_exception();
      }
    }
    if (thrown) std::rethrow_exception(thrown);
    for (const Review& part : parts) {
      whole.add(part);
      whole.found_new = whole.found_new || part.found_new;
      if (whole.problem.empty()) whole.problem = part.problem;
    }
    if (missing_ == 0) co_return;
    if (whole.passes_over && !decided_ && !is_all()) whole.skipped.push_back(step_.name());
    whole.stop();
  }

  LiveStep step_;
  const StepScope scope_;
  std::span<GroupBranch> branches_;
  std::size_t missing_;
  bool decided_ = false;  // Whether its records say which branches finish.
};

bool GroupBranch::finish() { return group->finish(*this); }

Task<> run_group(const StepSpec& spec, StepKind kind, std::span<GroupBranch> branches, std::size_t needed) {
  return StepGroup::run(spec, kind, branches, needed);
}

}  // namespace tickweave::detail
