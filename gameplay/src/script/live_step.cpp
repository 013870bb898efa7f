#include <algorithm>
#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>

namespace tickweave {

bool StepName::matches(std::string_view other) const {
  return name == other || std::ranges::find(former, other) != former.end();
}

namespace detail {
namespace {

// Finds the step's record, under a former name if need be, or adds one. True if it was added.
std::pair<StepRecords::iterator, bool> find_record(const StepSpec& spec, StepKind kind) {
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
  return records.try_emplace(name, kind);
}

}  // namespace

LiveStep::LiveStep(const StepSpec& spec, StepKind kind, std::int64_t target) : spec_(spec), target_(target) {
  QuestRun& quest = run();
  if (!quest.problem.empty()) throw QuestFault{};  // The script caught the first one.
  const auto [place, added] = find_record(spec, kind);
  name_ = &place->first;
  record_ = &place->second;
  if (std::exchange(record_->reached, true)) {
    throw Misuse{
        "quest '" + quest.id + "' reached step '" + *name_ +
        "' twice. Give each step its own name; write a loop with q.repeat(), and give a sub-quest that is used "
        "twice a .prefix()"};
  }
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

  restored_ = runner().loading() && !added;
  updated_ = run().clock->now();
  if (!restored_) {
    record_->order = runner().table.next_order++;
    announce(false);
    if (runner().on_step) runner().on_step(quest.id, *name_, false);
  }
  if (kind == StepKind::once) ++runner().effects_running;
  ++runner().edition;
  place_ = quest.live.size();
  quest.live.push_back(this);
}

LiveStep::~LiveStep() { leave(); }

void LiveStep::leave() {
  if (!record_->under_way) return;
  update_progress();
  record_->under_way = false;
  if (record_->kind == StepKind::once) --runner().effects_running;
  std::vector<LiveStep*>& live = run().live;
  live[place_] = live.back();
  live[place_]->place_ = place_;
  live.pop_back();
}

void LiveStep::wait_with(Restorable& wait) {
  if (runner().loading()) {
    held_back_ = &wait;
  } else {
    wait.join();
  }
}

void LiveStep::finish() {
  if (record_->done) return;
  leave();
  ++runner().edition;
  record_->done = true;
  announce(true);
  if (const auto& on_step = runner().on_step) on_step(run().id, *name_, true);
}

void LiveStep::advance(std::int64_t& count) {
  ++runner().edition;
  if (count < INT64_MAX) ++count;
  if (count != target_) announce(false);
}

void LiveStep::update_progress() {
  if (record_->kind != StepKind::delay) return;
  progress<DelayProgress>().passed = Duration{shown_progress()};
  updated_ = run().clock->now();
}

std::int64_t LiveStep::shown_progress() const {
  switch (record_->kind) {
    case StepKind::count: return progress<CountProgress>().events;
    case StepKind::repeat: return progress<RepeatProgress>().passes;
    case StepKind::delay: return later(progress<DelayProgress>().passed, run().clock->now() - updated_).count();
    default: return 0;
  }
}

bool LiveStep::is_objective() const {
  constexpr std::array holding_others{StepKind::sub, StepKind::race, StepKind::all, StepKind::repeat};
  return !spec_.text.empty() || std::ranges::find(holding_others, record_->kind) == holding_others.end();
}

Objective LiveStep::objective() const {
  const std::int64_t shown = target_ > 0 ? std::min(shown_progress(), target_) : shown_progress();
  return {*name_, spec_.text, shown, target_, record_->kind == StepKind::delay};
}

void LiveStep::announce(bool finished) const {
  if (!spec_.text.empty()) runner().log.emit(ObjectiveChanged{run().id, objective(), finished});
}

void LiveStep::refuse_result(const std::string& cause) const {
  run().note_problem("the saved result of step '" + *name_ + "' no longer decodes: " + cause);
  throw QuestFault{};
}

}  // namespace detail
}  // namespace tickweave
