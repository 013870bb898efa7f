#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/detail/review.hpp>

#include "script/step_lookup.hpp"

namespace tickweave::detail {

void Review::add(const Review& part) {
  found_unfinished = found_unfinished || part.found_unfinished;
  skipped.insert(skipped.end(), part.skipped.begin(), part.skipped.end());
}

Task<> run_review(Task<> script, Review& review) {
  try {
    co_await script;
  } catch (const QuestHalt&) {
    throw;
  } catch (const Misuse&) {
    throw;
  } catch (...) {
    review.stopped = true;
  }
}

Task<> review_sub_quest(LiveStep& sub, StepScope& scope, Task<> script) {
  Review* const outer = scope.review;
  Review review{.passes_over = outer == nullptr || outer->passes_over};
  scope.review = &review;
  co_await run_review(std::move(script), review);

  QuestRun& run = sub.run();
  check_may_go_on(sub.scope());
  if (review.stopped && review.passes_over) run.partly_reviewed.emplace_back(sub.record());
  if (outer != nullptr) {
    outer->add(review);
  } else if (review.found_unfinished) {
    before_change(run);
    sub.record().state = StepState::set_aside;
    run.run_again();
  } else {
    run.notes.skipped.insert(run.notes.skipped.end(), review.skipped.begin(), review.skipped.end());
  }
}

namespace {

Task<> review_script(QuestRun& run, Review& review) {
  const StepScope top{.run = &run, .book = &run.book, .review = &review};
  try {
    co_await run.script->start(top, run.runner->game);
  } catch (...) {
    review.stopped = true;  // If the script is at fault, it throws again when it runs for real.
  }
}

}  // namespace

Review review_quest(QuestRun& run) {
  const StepScope* const current = run.current;
  run.release_claims();
  run.guards = {};
  run.surveying = true;
  Review review;
  const Job whole_at_once = run.runner->clock.spawn(review_script(run, review));
  run.surveying = false;
  run.current = current;
  return review;
}

Review survey(QuestRun& run) {
  std::vector<std::pair<StepBook::Entry*, Claim>> claims;
  run.book.each([&](const std::string&, StepBook::Entry& entry) { claims.emplace_back(&entry, entry.claim); });
  run.cancel_left();
  const auto partly_reviewed = run.partly_reviewed;
  const PatchNotes notes = run.notes;
  Review review = review_quest(run);
  for (const auto& [entry, claim] : claims) entry->claim = claim;
  run.partly_reviewed = partly_reviewed;
  run.notes = notes;
  return review;
}

}  // namespace tickweave::detail
