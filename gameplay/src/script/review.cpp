#include <tickweave/gameplay/script/detail/live_step.hpp>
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

Task<> review_quest(QuestRun& run, void* game, Review& review) {
  run.release_claims();
  run.survey = QuestRun::Survey::under_way;
  const StepScope top{.run = &run, .book = &run.book, .review = &review};
  try {
    co_await run.script->start(top, game);
  } catch (...) {
    review.stopped = true;  // If the script is at fault, it throws again when it runs for real.
  }
  run.current = &run.top;
  run.survey = QuestRun::Survey::over;
}

}  // namespace tickweave::detail
