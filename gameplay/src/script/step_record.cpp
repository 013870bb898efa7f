#include <tickweave/gameplay/script/detail/step_record.hpp>

namespace tickweave::detail {
namespace {

StepProgress no_progress(StepKind kind) {
  switch (kind) {
    case StepKind::event:
    case StepKind::count: return EventProgress{};
    case StepKind::delay: return DelayProgress{};
    case StepKind::race:
    case StepKind::some: return RaceProgress{};
    case StepKind::repeat: return RepeatProgress{};
    case StepKind::outcome: return OutcomeProgress{};
    default: return {};
  }
}

void check_progress(Archive& archive, std::int64_t progress) {
  if (progress < 0) archive.refuse("a step's progress is negative");
}

}  // namespace

std::string name_of(StepKind kind) { return std::string{saved_names(kind).at(static_cast<std::size_t>(kind)).second}; }

EnumNames<StepKind> saved_names(StepKind /*any*/) {
  using enum StepKind;
  return {{event, "event"},     {count, "count"},     {delay, "delay"}, {until, "until"}, {once, "once"},
          {play, "play"},       {sub, "sub"},         {race, "race"},   {all, "all"},     {repeat, "repeat"},
          {outcome, "outcome"}, {reached, "reached"}, {some, "some"}};
}

EnumNames<StepState> saved_names(StepState /*any*/) {
  using enum StepState;
  return {
      {under_way, "under way"}, {done, "done"}, {failed, "failed"}, {cancelled, "cancelled"}, {set_aside, "set aside"}};
}

void Tally::sync(Archive& archive) {
  sync_unless_blank(archive, "event", event, "key", key, "total", total);
  check_progress(archive, total);
}

void EventProgress::sync(Archive& archive) {
  tally.sync(archive);
  sync_unless_blank(archive, "earlier", earlier, "missed", missed);
}

void DelayProgress::sync(Archive& archive) {
  archive("passed", passed);
  check_progress(archive, passed.count());
}

void RaceProgress::sync(Archive& archive) {
  sync_unless_blank(archive, "winners", winners, "won_at", won_at, "winner_moved", winner_moved);
}

void RepeatProgress::sync(Archive& archive) {
  archive("passes", passes, "state", state, "pass", pass);
  check_progress(archive, passes);
}

void OutcomeProgress::sync(Archive& archive) { archive("quest", quest, "first_entry", first_entry); }

void Listing::sync(Archive& archive) {
  text.sync(archive);
  sync_unless_blank(archive, "target", target, "optional", optional);
}

void Sharing::sync(Archive& archive) { archive("id", id, "quest", quest); }

StepRecord::StepRecord(StepKind of_kind) : kind(of_kind), progress(no_progress(of_kind)) {}

std::int64_t StepRecord::amount() const {
  switch (kind) {
    case StepKind::count: return std::get<EventProgress>(progress).tally.total;
    case StepKind::repeat: return std::get<RepeatProgress>(progress).passes;
    case StepKind::delay: return std::get<DelayProgress>(progress).passed.count();
    default: return 0;
  }
}

Objective StepRecord::objective(const std::string& name) const {
  Objective shown{.step = name, .text = {}, .progress = amount(), .timed = kind == StepKind::delay};
  if (state != StepState::under_way) shown.state = done() ? ObjectiveState::done : ObjectiveState::cancelled;
  if (!listing) return shown;
  shown.phrase = listing->text;
  shown.text = listing->text.in_words();
  shown.target = listing->target;
  shown.optional = listing->optional;
  if (shown.target > 0) shown.progress = std::min(shown.progress, shown.target);
  return shown;
}

void StepRecord::sync(Archive& archive) {
  archive("kind", kind, "state", state, "order", order);
  sync_unless_blank(archive, "result", result, "failure", failure, "progress", progress, "listing", listing, "sharing",
                    sharing);
  if (!archive.loading()) return;
  if (kind > StepKind::some || state > StepState::set_aside || progress.index() != no_progress(kind).index())
    archive.refuse("a step's state or progress is not of its kind");
}

void StepBook::Entry::sync(Archive& archive) {
  if (archive.loading()) record = make_ref<StepRecord>();
  record->sync(archive);
}

void StepBook::sync(Archive& archive) { archive("steps", entries); }

void StepBook::unite(std::map<std::uint64_t, Ref<StepRecord>>& shared) {
  for (auto& [name, entry] : entries) {
    if (const auto* const repeat = std::get_if<RepeatProgress>(&entry.record->progress); repeat && repeat->pass) {
      std::map<std::uint64_t, Ref<StepRecord>> within_pass;
      repeat->pass->unite(within_pass);
    }
    if (entry.record->sharing) entry.record = shared.try_emplace(entry.record->sharing->id, entry.record).first->second;
  }
}

}  // namespace tickweave::detail
