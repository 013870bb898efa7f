#include <algorithm>
#include <tickweave/gameplay/checks/patch_check.hpp>
#include <tickweave/gameplay/save/save_view.hpp>

#include "checks/load_changes.hpp"

namespace tickweave {
namespace detail {
namespace {

/// Plays the script, and calls `after_tick` after each of its ticks.
void play_on(Trial& trial, const Play& play, const std::function<void()>& after_tick = {}) {
  for (int tick = 0; play.script && tick < play.ticks; ++tick) {
    play.script(trial.game(), tick);
    Trial::despite_errors([&] { trial.scheduler.tick(play.step); });
    if (after_tick) after_tick();
  }
}

/// How a quest went in a game to compare with.
struct Course {
  std::set<std::string> effects;
  bool ended = false;
};

/// What a new game of the patched build shows of each script.
struct NewGame {
  NewGame(const Build& patched, const Play& play) {
    KnownSteps reached;
    Trial trial{patched, {.quiet = true}};
    trial.probe.on_step = [&](const LiveStep& step) {
      reached[step.run().script_name].insert(step.name());
      if (step.done() && step.record().kind == StepKind::once)
        courses[step.run().script_name].effects.insert(step.name());
    };
    trial.begin();
    play_on(trial, play);
    for (const Ref<QuestRun>& run : trial.runs()) {
      if (run->status != QuestStatus::done) continue;
      courses[run->script_name].ended = true;
      steps[run->script_name] = reached[run->script_name];
    }
  }

  KnownSteps steps;
  std::map<std::string, Course> courses;
};

class PatchCheck {
public:
  PatchCheck(const Build& old, const Build& patched, const Play& play)
      : old_(&old), play_(&play), new_game_(patched, play), patched_(patched) {}

  Result<PatchReport> check(const SaveGame& save) {
    Result<std::vector<QuestChange>> changes = patched_.load(save, new_game_.steps);
    if (!changes) return fail(changes.error());
    std::vector<SaveGame> on_the_way{patched_.trial.game().save()};
    const std::size_t done_in_load = patched_.done.size();
    std::size_t seen = done_in_load;
    play_on(patched_.trial, *play_, [&] {
      if (std::exchange(seen, patched_.done.size()) != seen && *old_)
        on_the_way.push_back(patched_.trial.game().save());
    });
    if (*old_ && play_->script) {
      if (const Result<> played = play_old_build(save); !played) return fail("the old build", played.error());
    }
    for (QuestChange& change : *changes) {
      if (play_->script) compare_courses(change, done_in_load);
      if (patched_.is_news(change)) report_.push_back(std::move(change));
    }
    check_log();
    if (*old_) check_rollbacks(spread(on_the_way, 50));
    note_unchecked(save);
    return std::move(report_);
  }

private:
  Result<> play_old_build(const SaveGame& save) {
    WatchedLoad old{*old_};
    if (const auto loaded = old.load(save); !loaded) return fail(loaded.error());
    play_on(old.trial, *play_);
    const QuestRunner& runner = patched_.trial.runner();
    for (const Ref<QuestRun>& run : old.trial.runs())
      old_courses_[runner.present_id(run->id)].ended = has_ended(run->status);
    for (const WatchedLoad::Done& step : old.done) {
      if (step.is_effect) old_courses_[runner.present_id(step.quest)].effects.insert(step.step);
    }
    return {};
  }

  void compare_courses(QuestChange& change, std::size_t done_in_load) {
    const QuestRun* const run = patched_.trial.runner().table.find(change.quest);
    if (run == nullptr || change.status == QuestStatus::suspended) return;
    if (run->status == QuestStatus::suspended) change.problem = "on playing on, it is suspended: " + run->problem;
    // A new game may take other branches than the save did, so it is no evidence against a quest that loaded unchanged.
    if (!*old_ && !patched_.is_news(change)) return;
    const Course& course = *old_ ? old_courses_[run->id] : new_game_.courses[run->script_name];
    change.stuck = course.ended && run->status == QuestStatus::active;

    std::set<std::string> ran;
    for (std::size_t at = 0; at != patched_.done.size(); ++at) {
      const WatchedLoad::Done& step = patched_.done[at];
      if (step.quest != run->id || !step.is_effect || !ran.insert(step.step).second) continue;
      if (at >= done_in_load && !(*old_ && was_run_in_old_build(*run, step.step)))
        change.ran_later.push_back(step.step);
    }
    for (const std::string& effect : course.effects) {
      const auto entry = run->book.entries.find(effect);
      const bool has_run = ran.contains(effect) || (entry != run->book.entries.end() && entry->second.record->done());
      if (!has_run) change.missed.push_back(effect);
    }
    if (!change.ran_later.empty() && !change.stuck) change.replaced = patched_.effects_left_behind(*run);
  }

  // Under any of its names, and in any quest that it was in.
  [[nodiscard]] bool was_run_in_old_build(const QuestRun& run, const std::string& effect) {
    const auto own = run.book.entries.find(effect);
    if (own == run.book.entries.end()) return old_courses_[run.id].effects.contains(effect);  // It is in a repeat.
    return std::ranges::any_of(patched_.trial.runs(), [&](const Ref<QuestRun>& any) {
      return std::ranges::any_of(any->book.entries, [&](const auto& named) {
        return named.second.record.get() == own->second.record.get() &&
               old_courses_[any->id].effects.contains(named.first);
      });
    });
  }

  void check_log() {
    const GameLog& log = patched_.trial.game().log;
    static_cast<void>(log.since<QuestChanged>(Duration{}));
    static_cast<void>(log.since<ObjectiveChanged>(Duration{}));
    for (const std::string& problem : log.problems()) report_.push_back({.quest = {}, .problem = problem});
    if (const std::vector<std::string> unread = log.state().unread(); !unread.empty())
      report_.unchecked.push_back("whether the saved events that nothing read still decode: " + in_quotes(unread));
  }

  // Only an effect that runs or a quest that stops is a finding. The old build is bound to lack some steps.
  void check_rollbacks(const std::vector<SaveGame>& saves) {
    std::set<std::string> found;
    for (const SaveGame& save : saves) {
      WatchedLoad old{*old_};
      const Result<std::vector<QuestChange>> changes = old.load(save);
      if (!changes) return report_.push_back({.quest = {}, .problem = changes.error().message, .on_rollback = true});
      for (QuestChange change : *changes) {
        const auto is_its_effect = [&](const auto& step) { return step.is_effect && step.quest == change.quest; };
        const bool stops =
            change.status == QuestStatus::suspended && old.trial.runner().table.find(change.quest)->script;
        if (!stops && std::ranges::none_of(old.done, is_its_effect)) continue;
        change.on_rollback = true;
        if (found.insert(change.quest).second) report_.push_back(std::move(change));
      }
    }
  }

  void note_unchecked(const SaveGame& save) {
    std::vector<std::string>& unchecked = report_.unchecked;
    if (!play_->script) unchecked.emplace_back("playing on, for want of a playthrough");
    if (!*old_) unchecked.emplace_back("the rollback, for want of the old catalog");
    for (const Ref<QuestRun>& run : patched_.trial.runs()) {
      if (play_->script && run->status == QuestStatus::active)
        unchecked.push_back("the rest of quest '" + run->id + '\'');
      if (run->steps_lost) unchecked.push_back("new steps in quest '" + run->id + "', which ended under format 1");
    }
    const std::vector<SaveField> fields = fields_of(save).value_or(std::vector<SaveField>{});
    const auto unnamed = std::ranges::find_if(fields, &SaveField::by_position);
    if (unnamed != fields.end())
      unchecked.push_back("the order of fields and enumerators that were saved without names, as in " + unnamed->path);
  }

  const Build* old_;
  const Play* play_;
  NewGame new_game_;
  WatchedLoad patched_;
  std::map<std::string, Course> old_courses_;
  PatchReport report_;
};

}  // namespace

Result<PatchReport> check_patch(const Build& old, const Build& patched, const SaveGame& save, const Play& play) {
  return PatchCheck{old, patched, play}.check(save);
}

}  // namespace detail

std::string QuestChange::text() const {
  const auto listed = [](const std::string& label, const std::vector<std::string>& steps) {
    return steps.empty() ? "" : "; " + label + ' ' + detail::in_quotes(steps);
  };
  const std::string when = on_rollback ? "on a rollback, " : "";
  if (quest.empty()) return when + problem;
  return when + "quest '" + quest + "' is " + std::string{to_text(status)} +
         (problem.empty() ? "" : " (" + problem + ')') + (sent_backwards ? " and was sent backwards" : "") +
         listed("ran", ran) + listed("now waits for", now_waits_for) + listed("did not reach", not_reached) +
         listed("skips", skipped) + listed("counts again", restarted) + listed("later ran", ran_later) +
         listed("may have paid a second time for", replaced) + listed("never ran", missed) +
         (stuck ? "; did not end" : "");
}

std::string PatchReport::text() const {
  std::string lines;
  for (const QuestChange& change : *this) lines += change.text() + '\n';
  return lines + detail::unchecked_lines(unchecked);
}

}  // namespace tickweave
