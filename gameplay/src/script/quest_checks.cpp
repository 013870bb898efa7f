#include <algorithm>
#include <tickweave/gameplay/quest_checks.hpp>

#include "save/game_state.hpp"

namespace tickweave {
namespace {

std::string listed(std::string_view label, const std::vector<std::string>& steps) {
  std::string text;
  for (const std::string& step : steps) text += (text.empty() ? "; " + std::string{label} + " '" : ", '") + step + '\'';
  return text;
}

}  // namespace

std::string QuestChange::text() const {
  return "quest '" + quest + "' is " + std::string{to_text(status)} + (problem.empty() ? "" : " (" + problem + ')') +
         (sent_backwards ? " and was sent backwards" : "") + listed("ran", ran) +
         listed("now waits for", now_waits_for) + listed("did not reach", not_reached);
}

namespace detail {
namespace {

// Steps are told apart by when they began, which a rename does not change.
using StepsByOrder = std::map<std::uint64_t, std::pair<std::string, const StepRecord*>>;

void collect(const StepRecords& records, StepsByOrder& steps) {
  for (const auto& [name, record] : records) {
    steps[record.order] = {name, &record};
    const auto* const repeat = std::get_if<RepeatProgress>(&record.progress);
    if (repeat != nullptr && repeat->pass) collect(*repeat->pass, steps);
  }
}

QuestChange compare(const QuestRun& before, const QuestRun& after, const std::optional<std::set<std::string>>& known) {
  QuestChange change{.quest = after.id, .status = after.status, .problem = after.problem};
  if (after.status != QuestStatus::active) return change;
  StepsByOrder old_steps;
  StepsByOrder new_steps;
  collect(before.records, old_steps);
  collect(after.records, new_steps);
  bool left_ahead = false;
  for (const auto& [order, step] : new_steps) {
    const auto& [name, record] = step;
    const auto old = old_steps.find(order);
    const bool was_done = old != old_steps.end() && old->second.second->done;
    const bool was_under_way = old != old_steps.end() && old->second.second->under_way;
    const bool under_way = record->reached && record->under_way;
    if (record->done && !was_done) change.ran.push_back(name);
    if (under_way && !was_under_way) change.now_waits_for.push_back(name);
    if (was_under_way && !under_way && !record->done) {
      change.not_reached.push_back(name);
      left_ahead = left_ahead || !known || known->contains(describe_step(after.id, name, false));
    }
  }
  change.sent_backwards = left_ahead && !change.now_waits_for.empty();
  return change;
}

}  // namespace

std::string describe_step(const std::string& quest, const std::string& step, bool done) {
  return "step '" + step + "' of quest '" + quest + (done ? "' was done" : "' began");
}

Result<> compare_moments(const std::vector<Moment>& straight, const std::vector<Moment>& reloaded) {
  const auto [expected, got] = std::ranges::mismatch(straight, reloaded);
  if (expected == straight.end() || got == reloaded.end()) return {};
  const std::string when = "in tick " + std::to_string(expected->tick) + ", ";
  const auto what = [](const Moment& moment) { return moment.what.empty() ? "no further step ran" : moment.what; };
  if (expected->what != got->what) return fail(when + what(*expected) + ", but after reloading " + what(*got));
  if (!expected->what.empty()) return fail(when + "the world differs after reloading, once " + expected->what);
  return fail(when + "the game differs after reloading, outside any step");
}

Result<std::vector<QuestChange>> compare_quests(const SaveGame& save, const GameBase& loaded,
                                                const std::optional<std::set<std::string>>& known) {
  GameState state;
  QuestTable saved;
  Archive archive = Archive::loading_from(save.state);
  archive(state, saved);
  if (const Result<> read = archive.finish(); !read) return fail(read.error());

  std::vector<QuestChange> changes;
  const QuestRun unstarted;
  for (const Ref<QuestRun>& after : loaded.quest_table().runs()) {
    const QuestRun* const before = saved.find(after->id);
    QuestChange change = compare(before != nullptr ? *before : unstarted, *after, known);
    const bool same_steps = change.ran.empty() && change.now_waits_for.empty() && change.not_reached.empty();
    if (!same_steps || change.status != saved.status(after->id)) changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace detail
}  // namespace tickweave
