#include <algorithm>
#include <tickweave/gameplay/script/quest_book.hpp>

namespace tickweave {

bool StepName::matches(std::string_view other) const {
  return name == other || std::ranges::find(former, other) != former.end();
}

namespace detail {
namespace {

constexpr std::array kind_names{"event", "count", "delay", "until",  "once",    "play",
                                "sub",   "race",  "all",   "repeat", "outcome", "reached"};

std::string name_of(StepKind kind) {
  const auto place = static_cast<std::size_t>(kind);
  return place < kind_names.size() ? kind_names[place] : "an unknown kind";
}

// Finds the step's record, under a former name if need be, or adds one. True if it was added.
std::pair<StepRecords::iterator, bool> find_record(const StepSpec& spec) {
  StepRecords& records = *spec.scope->records;
  const std::string& prefix = spec.scope->prefix;
  const std::string name = prefix + spec.name.name;
  for (const std::string& former : spec.name.former) {
    const auto old = records.find(prefix + former);
    if (old == records.end() || old->second.reached || records.contains(name)) continue;
    auto renamed = records.extract(old);
    renamed.key() = name;
    records.insert(std::move(renamed));
  }
  return records.try_emplace(name);
}

}  // namespace

void StepRecord::sync(Archive& archive) {
  archive(kind, done, under_way, order, progress, result_type, result, pass);
  if (progress < 0) archive.refuse("a step's progress is negative");
}

LiveStep::LiveStep(const StepSpec& spec, StepKind kind, std::int64_t target) : spec_(spec), target_(target) {
  QuestRun& quest = run();
  if (!quest.problem.empty()) throw QuestFault{};  // The script caught the first one.
  const auto [place, added] = find_record(spec);
  name_ = &place->first;
  record_ = &place->second;
  if (std::exchange(record_->reached, true)) {
    throw Misuse{
        "quest '" + quest.id + "' reached step '" + *name_ +
        "' twice. Give each step its own name; write a loop with q.repeat(), and give a sub-quest that is used "
        "twice a .prefix()"};
  }
  if (added) record_->kind = kind;
  if (record_->kind != kind) {
    quest.note_problem("step '" + *name_ + "' was saved as " + name_of(record_->kind) + " and is now " + name_of(kind));
    throw QuestFault{};
  }
  if (kind == StepKind::once && !added && !record_->done) {
    quest.note_problem("the effect of step '" + *name_ +
                       "' threw part way, so it is not run again; give it a new name if it should be");
    throw QuestFault{};
  }
  record_->under_way = !record_->done;
  if (record_->done) return;

  QuestBook& book = *quest.book;
  restored_ = book.loading_ && !added;
  updated_ = quest.clock.now();
  if (!restored_) {
    record_->order = book.next_order_++;
    announce(false);
    if (book.on_step) book.on_step(quest.id, *name_, false);
  }
  if (kind == StepKind::once) ++book.effects_running_;
  ++book.edition_;
  place_ = quest.live.size();
  quest.live.push_back(this);
}

LiveStep::~LiveStep() { leave(); }

void LiveStep::leave() {
  if (!record_->under_way) return;
  update_progress();
  record_->under_way = false;
  if (record_->kind == StepKind::once) --run().book->effects_running_;
  std::vector<LiveStep*>& live = run().live;
  live[place_] = live.back();
  live[place_]->place_ = place_;
  live.pop_back();
}

void LiveStep::wait_with(Restorable& wait) {
  if (run().book->loading_) {
    held_back_ = &wait;
  } else {
    wait.join();
  }
}

void LiveStep::finish() {
  if (record_->done) return;
  leave();
  ++run().book->edition_;
  record_->done = true;
  announce(true);
  if (const auto& on_step = run().book->on_step) on_step(run().id, *name_, true);
}

void LiveStep::advance() {
  ++run().book->edition_;
  if (record_->progress < INT64_MAX) ++record_->progress;
  if (record_->progress != target_) announce(false);
}

void LiveStep::update_progress() {
  if (record_->kind != StepKind::delay) return;
  const Duration now = run().clock.now();
  record_->progress = later(Duration{record_->progress}, now - std::exchange(updated_, now)).count();
}

Objective LiveStep::objective() const {
  Duration progress{record_->kind == StepKind::outcome ? 0 : record_->progress};
  if (record_->kind == StepKind::delay) progress = later(progress, run().clock.now() - updated_);
  return {*name_, spec_.text, target_ > 0 ? std::min(progress.count(), target_) : progress.count(), target_,
          record_->kind == StepKind::delay};
}

void LiveStep::announce(bool finished) const {
  if (!spec_.text.empty()) run().book->log().emit(ObjectiveChanged{run().id, objective(), finished});
}

void LiveStep::refuse_result(const std::string& cause) const {
  run().note_problem("the saved result of step '" + *name_ + "' no longer decodes: " + cause);
  throw QuestFault{};
}

}  // namespace detail
}  // namespace tickweave
