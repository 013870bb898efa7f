#include <algorithm>
#include <tickweave/gameplay/script/quest_book.hpp>

namespace tickweave {

using detail::LiveStep;
using detail::QuestRun;

std::string_view to_text(QuestStatus status) {
  constexpr std::array names{"unstarted", "active", "done", "failed", "abandoned", "suspended"};
  const auto place = static_cast<std::size_t>(status);
  return place < names.size() ? names[place] : "unknown";
}

void QuestRun::note_problem(const std::string& cause) {
  if (problem.empty()) problem = cause;
}

void QuestRun::sync(Archive& archive) {
  for (LiveStep* const step : live) step->update_progress();
  // A suspended quest is saved as active, so that a build which can run it does.
  QuestStatus saved = has_ended(status) ? status : QuestStatus::active;
  archive(id, script_name, saved, ended_entry);
  if (!has_ended(saved) && saved != QuestStatus::active) archive.refuse("a quest's status is out of range");
  if (!has_ended(saved)) archive(records);
  if (archive.loading()) status = saved;
}

QuestBook::QuestBook(const Clock& clock, GameLog& log, std::shared_ptr<const detail::QuestScripts> scripts, void* game)
    : clock_(clock.child()), log_(&log), scripts_(std::move(scripts)), game_(game) {
  clock_.state().leads = true;
}

QuestBook::~QuestBook() {
  // By index, since a destructor in a cutscene may start another quest.
  for (std::size_t at = 0; at < runs_.size(); ++at) {  // NOLINT(modernize-loop-convert)
    const detail::Ref<QuestRun> run = runs_[at];
    run->job.cancel();
  }
}

bool QuestBook::start(std::string_view id, std::string_view script) {
  if (find(id) != nullptr) return false;
  begin(runs_.size(), std::string{id}, std::string{script});
  return true;
}

bool QuestBook::restart(std::string_view id) {
  if (!has_ended(status(id))) return false;
  begin(places_.at(std::string{id}), std::string{id}, find(id)->script_name);
  return true;
}

void QuestBook::begin(std::size_t place, std::string id, std::string script) {
  const auto found = scripts_->find(script);
  if (found == scripts_->end()) throw Misuse{"the catalog has no quest named '" + script + "'"};
  const auto run = detail::make_ref<QuestRun>(*this, clock_);
  run->id = std::move(id);
  run->script_name = std::move(script);
  run->script = &found->second;
  runs_.resize(std::max(runs_.size(), place + 1));
  runs_[place] = run;
  ++edition_;
  places_[run->id] = place;
  log_->emit(QuestChanged{run->id, QuestStatus::active});
  try {
    launch(*run);
  } catch (...) {
    // The effect that started it must still finish.
    if (!running()) throw;
    clock_.state().runtime->postpone_error();
  }
}

void QuestBook::launch(QuestRun& run) { clock_.spawn_into(run.job, supervise(run, run.script->start(run, game_))); }

Task<> QuestBook::supervise(detail::Ref<QuestRun> run, Task<> script) {
  // The steps' frames are gone by the time this is destroyed.
  const auto forget = [](QuestRun* quest) {
    if (has_ended(quest->status)) quest->records.clear();
  };
  const std::unique_ptr<QuestRun, decltype(forget)> forgotten{run.get()};
  std::exception_ptr error;
  try {
    co_await script;
  } catch (const detail::QuestFault&) {  // NOLINT(bugprone-empty-catch): it has noted its cause
  } catch (...) {
    error = std::current_exception();
    run->note_problem(detail::message_of(error));
  }
  if (run->problem.empty()) {
    run->book->end(*run, QuestStatus::done);
  } else {
    run->book->suspend(*run);
  }
  if (error) std::rethrow_exception(error);
}

void QuestBook::suspend(QuestRun& run) {
  run.status = QuestStatus::suspended;
  report(Error{"quest '" + run.id + "' is suspended: " + run.problem});
  ++edition_;
  log_->emit(QuestChanged{run.id, run.status});
}

bool QuestBook::abandon(std::string_view id) {
  const QuestStatus now = status(id);
  if (now != QuestStatus::active && now != QuestStatus::suspended) return false;
  end(*runs_[places_.at(std::string{id})], QuestStatus::abandoned);
  return true;
}

void QuestBook::end(QuestRun& run, QuestStatus status) {
  const detail::Ref alive{run};
  run.status = status;
  ++edition_;
  run.problem.clear();
  run.ended_entry = log_->emit(QuestChanged{run.id, status});
  run.job.cancel();
  if (run.script != nullptr && status == QuestStatus::failed) run.script->on_fail(game_);
  if (run.script != nullptr && status == QuestStatus::abandoned) run.script->on_abandon(game_);
}

const QuestRun* QuestBook::find(std::string_view id) const {
  const auto found = places_.find(std::string{id});
  return found != places_.end() ? runs_[found->second].get() : nullptr;
}

QuestStatus QuestBook::status(std::string_view id) const {
  const QuestRun* const run = find(id);
  return run != nullptr ? run->status : QuestStatus::unstarted;
}

QuestInfo QuestBook::info(std::string_view id) const {
  const QuestRun* const run = find(id);
  const auto script = scripts_->find(run != nullptr ? run->script_name : id);
  QuestInfo info{
      std::string{id}, script != scripts_->end() ? script->second.title : std::string{id}, status(id), {}, {}};
  if (run == nullptr || has_ended(run->status)) return info;
  info.problem = run->problem;
  std::vector<LiveStep*> steps = run->live;
  std::ranges::sort(steps, {}, [](const LiveStep* step) { return step->record().order; });
  for (const LiveStep* const step : steps) {
    using Kind = detail::StepKind;
    const Kind kind = step->record().kind;
    const bool holds_others = kind == Kind::sub || kind == Kind::race || kind == Kind::all || kind == Kind::repeat;
    if (!holds_others || !step->spec_.text.empty()) info.objectives.push_back(step->objective());
  }
  return info;
}

std::vector<QuestInfo> QuestBook::list() const {
  std::vector<QuestInfo> quests;
  quests.reserve(runs_.size());
  for (const auto& run : runs_) quests.push_back(info(run->id));
  return quests;
}

bool QuestBook::playing() const {
  const auto is_play = [](const LiveStep* step) { return step->record().kind == detail::StepKind::play; };
  return std::ranges::any_of(runs_, [&](const auto& run) { return std::ranges::any_of(run->live, is_play); });
}

void QuestBook::sync(Archive& archive) {
  auto count = static_cast<std::uint32_t>(runs_.size());
  archive(next_order_, count);
  if (archive.loading() && next_order_ > detail::max_saved_counter)
    archive.refuse("its count of steps is out of range");
  for (std::size_t at = 0; at < count && !archive.error(); ++at) {
    if (archive.loading()) runs_.push_back(detail::make_ref<QuestRun>(*this, clock_));
    archive(*runs_[at]);
    if (archive.loading() && !places_.try_emplace(runs_[at]->id, at).second)
      archive.refuse("two quests have the same id");
  }
}

void QuestBook::resume() {
  // A step that is new may start or end other quests, so all know their scripts before any runs.
  const std::vector<detail::Ref<QuestRun>> loaded = runs_;
  for (const auto& run : loaded) {
    if (const auto found = scripts_->find(run->script_name); found != scripts_->end()) run->script = &found->second;
  }
  loading_ = true;
  for (const auto& run : loaded) {
    if (run->status != QuestStatus::active) continue;
    if (run->script == nullptr) {
      run->note_problem("this build has no quest named '" + run->script_name + "'");
      suspend(*run);
      continue;
    }
    try {
      launch(*run);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the scheduler has reported it, and only that quest is suspended
    }
  }
  loading_ = false;

  std::vector<std::pair<std::uint64_t, detail::Restorable*>> held_back;
  for (const auto& run : runs_) {
    for (LiveStep* const step : run->live) {
      if (step->held_back_ != nullptr)
        held_back.emplace_back(step->record().order, std::exchange(step->held_back_, nullptr));
    }
  }
  std::ranges::sort(held_back, {}, [](const auto& wait) { return wait.first; });
  for (const auto& [order, wait] : held_back) wait->join();
}

}  // namespace tickweave
