#include <algorithm>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/detail/review.hpp>

#include "script/step_lookup.hpp"

namespace tickweave::detail {

void check_may_go_on(const StepScope& scope) {
  if (scope.run->halting()) throw QuestHalt{};
  if (scope.review != nullptr && scope.review->stopped) throw ReviewEnds{};
}

void refuse_quest(const StepScope& scope, const std::string& cause) {
  if (scope.review != nullptr) {
    scope.review->problem = cause;
    scope.review->stop();
  }
  scope.run->note_problem(cause);
  throw QuestHalt{};
}

LiveStep::LiveStep(const StepSpec& spec, StepKind kind, StandIn stand_in, std::int64_t target)
    : spec_(spec), stand_in_(stand_in), target_(target) {
  check_may_go_on(scope());
  run().cancel_left();
  if (!scope().prefix.empty()) prefixed_name_ = scope().prefix + spec.name.name;
  record_ = take_record(scope(), spec.name, name(), kind);
  if (run().surveying && kind != StepKind::reached) settle_doubts();
  if (reviewed() && record_ && record_->unfinished()) scope().review->found_unfinished = true;
  if (record_) check_kind(kind);

  const bool has_outcome = record_ && (done() || record_->state == StepState::failed);
  if (!has_outcome && reviewed()) pass_in_review(kind);
  if (!has_outcome && !reviewed()) begin();
  scope().previous = name();
  if (record_->state == StepState::failed) throw StepFailed{name(), *record_, nullptr};
}

LiveStep::~LiveStep() { leave(); }

NameTable& LiveStep::names() const { return runner().names(); }

// A step that has a record, under any name, was reached. So were the steps that hold it.
void LiveStep::settle_doubts() const {
  for (GuardSurvey::Doubt& doubt : run().guards.open) {
    doubt.nothing_between = false;
    for (const LiveStep* step = this; record_ && step != nullptr; step = step->scope().owner) {
      if (step->name() == doubt.other) run().guards.past.insert(doubt.guard);
    }
  }
}

bool LiveStep::may_pass_at_once() const {
  if (restored_) return false;
  // In a race that a patch has put around finished steps, those come first.
  for (const LiveStep* outer = scope().owner; runner().resuming() && outer != nullptr; outer = outer->scope().owner) {
    if (std::holds_alternative<RaceProgress>(outer->record().progress)) return false;
  }
  return true;
}

void LiveStep::refuse(const std::string& cause) const {
  if (reviewed() && scope().review->passes_over) scope().review->skipped.push_back(name());
  refuse_quest(scope(), cause);
}

void LiveStep::check_kind(StepKind kind) const {
  if (record_->kind == kind) return;
  refuse("step '" + name() + "' was saved as " + name_of(record_->kind) + " and is now " + name_of(kind));
}

// A step that is not done, in a review. One that holds others is looked into, and any other is passed over or ends it.
void LiveStep::pass_in_review(StepKind kind) {
  Review& review = *scope().review;
  const bool is_new = !record_;
  if (holds_others(kind) && !(kind == StepKind::repeat && is_new)) {
    if (is_new) record_ = make_ref<StepRecord>(kind);
    return;
  }
  if (review.passes_over) review.skipped.push_back(name());
  review.found_new = true;
  if (!review.passes_over || stand_in_ != nullptr || (!is_new && record_->unfinished())) review.stop();
  record_ = make_ref<StepRecord>(kind);
  record_->state = StepState::done;
}

void LiveStep::begin() {
  // A patch can put a wait inside a group that had finished.
  LiveStep* const owner = scope().owner;
  if (owner != nullptr && !owner->running_ && !is_instant(record_->kind)) owner->begin();

  const StepState before = std::exchange(record_->state, StepState::under_way);
  restored_ = runner().loading() && record_->order != 0;
  was_cancelled_ = restored_ && before == StepState::cancelled;
  updated_ = run().clock->now();
  if (!restored_) record_->order = runner().table.next_order++;
  if (!spec_.text.empty())
    record_->listing = std::make_unique<Listing>(Listing{{}, spec_.text, target_, spec_.optional});
  if (!restored_ || before == StepState::set_aside) announce();
  if (!restored_) tell_watchers();

  if (record_->kind == StepKind::once) ++runner().effects_running;
  ++runner().edition;
  running_ = record_->running = true;
  place_ = run().live.size();
  run().live.push_back(this);
}

void LiveStep::stop_running() {
  if (!running_) return;
  update_progress();
  running_ = record_->running = false;
  if (record_->kind == StepKind::once) --runner().effects_running;
  auto& live = run().live;
  live[place_] = live.back();
  live[place_]->place_ = place_;
  live.pop_back();
}

void LiveStep::leave() {
  if (!running_ || run().unloading) return stop_running();
  // After a load, a script runs again into the exception that had cancelled a step. That is no news.
  const bool is_news = announced() && !(was_cancelled_ && held_back());
  run().left.push_back({record_, is_news ? std::optional{objective()} : std::nullopt});
  stop_running();
}

StepScope LiveStep::inner_scope() {
  const bool was_elsewhere =
      !spec_.former_prefixes.empty() ||
      std::ranges::any_of(spec_.name.former, [](const StepName::Former& former) { return !former.quest.empty(); });
  return {&run(), scope().book, scope().prefix + spec_.prefix, this, scope().review, scope().moved || was_elsewhere};
}

void LiveStep::wait_with(Restorable& wait) {
  if (runner().loading()) {
    held_back_ = &wait;
  } else {
    wait.join();
  }
}

void LiveStep::finish() {
  check_may_go_on(scope());
  if (reviewed() || done()) return;
  run().cancel_left();
  stop_running();
  ++runner().edition;
  record_->state = StepState::done;
  if (auto* const events = std::get_if<EventProgress>(&record_->progress)) events->missed.clear();
  announce();
  tell_watchers();
}

void LiveStep::skip_if_dry() {
  if (runner().probe.dry && !done()) finish();
}

void LiveStep::halt_if_dry() const {
  if (runner().probe.dry && !done()) refuse_quest(scope(), "a dry run cannot know what its effect gives");
}

bool LiveStep::unless_overruled(bool result) const {
  return runner().probe.overrules ? runner().probe.overrules(*this, result) : result;
}

void LiveStep::fail() {
  const std::exception_ptr thrown = std::current_exception();
  if (done()) std::rethrow_exception(thrown);  // It was somebody who watches the steps that threw.
  leave();
  record_->state = StepState::failed;
  record_->failure = message_of(thrown);
  throw StepFailed{name(), *record_, thrown};
}

void LiveStep::advance(std::int64_t& count, std::int64_t by) {
  if (by == 0) return;
  ++runner().edition;
  count = by > INT64_MAX - count ? INT64_MAX : std::max<std::int64_t>(count + by, 0);
  if (target_ <= 0 || count < target_) announce();
}

Duration LiveStep::time_passed() const {
  return later(progress<DelayProgress>().passed, running_ ? run().clock->now() - updated_ : Duration{});
}

void LiveStep::update_progress() {
  if (record_->kind != StepKind::delay) return;
  progress<DelayProgress>().passed = time_passed();
  updated_ = run().clock->now();
}

Objective LiveStep::objective() const {
  const bool timed = record_->kind == StepKind::delay;
  const std::int64_t amount = timed ? time_passed().count() : record_->amount();
  return {.step = name(),
          .text = spec_.text.in_words(),
          .progress = target_ > 0 ? std::min(amount, target_) : amount,
          .target = target_,
          .timed = timed,
          .optional = spec_.optional,
          .state = done() ? ObjectiveState::done : ObjectiveState::under_way,
          .phrase = spec_.text,
          .saved_payload = spec_.payload};
}

void LiveStep::announce() const {
  if (announced()) runner().log.emit(ObjectiveChanged{run().id, objective(), done()});
}

void LiveStep::tell_watchers() const {
  if (runner().on_step) runner().on_step(run().id, name(), done());
  if (runner().probe.on_step) runner().probe.on_step(*this);
}

}  // namespace tickweave::detail
