#include <algorithm>
#include <tickweave/gameplay/checks/reload_check.hpp>

#include "checks/trial.hpp"
#include "save/container.hpp"
#include "save/differences.hpp"

namespace tickweave {
namespace detail {
namespace {

std::string describe_step(const std::string& quest, const std::string& step) {
  return "step '" + step + "' of quest '" + quest + '\'';
}

/// A step that began or was done, or the end of a tick.
struct Moment {
  int tick = 0;
  std::string what;
  std::uint64_t state = 0;
  friend bool operator==(const Moment&, const Moment&) = default;
};

/// What is done to a game between its ticks.
struct Plan {
  bool reloads = false;  // After each tick that is outside a scene.
  int scene_tick = -1;   // Or else only after this one, when its scenes start again whether or not it is reloaded.
};

/// One playthrough.
class Run {
public:
  Run(const Build& build, const Play& play, Plan plan) : trial(build), play_(&play), plan_(plan) {
    trial.probe.on_step = [this](const LiveStep& step) {
      if (tick_ <= plan_.scene_tick) return;
      const std::uint64_t state = hash_bytes(trial.game().encoded_world() + to_packed_bytes(trial.game().random));
      moments.push_back(
          {tick_, describe_step(step.run().id, step.name()) + (step.done() ? " was done" : " began"), state});
    };
    trial.begin();
  }

  /// Plays up to the end of `last_tick`, and calls `after_tick` with the number of each. Only a load can fail.
  Result<> play(int last_tick, const std::function<void(int)>& after_tick = {}) {
    for (; tick_ <= last_tick; ++tick_) {
      if (play_->script) play_->script(trial.game(), tick_);
      trial.scheduler.tick(play_->step);
      if (tick_ > plan_.scene_tick) moments.push_back({tick_, {}, trial.game().state_hash()});
      if (after_tick) after_tick(tick_);
      const bool due = plan_.scene_tick < 0 ? !playing() && behaviours().scenes == 0 : tick_ == plan_.scene_tick;
      if (Result<> loaded = due && plan_.reloads ? reload() : Result<>{}; !loaded) return loaded;
      if (tick_ == plan_.scene_tick) restart_scenes();
    }
    return {};
  }

  [[nodiscard]] bool playing() const {
    return std::ranges::any_of(trial.runs(), [](const auto& run) { return run->playing(); });
  }

  [[nodiscard]] BehaviourRunner& behaviours() const { return trial.game().behaviour_runner(); }

  Trial trial;
  std::vector<Moment> moments;

private:
  Result<> reload() {
    const std::string which = "the save of tick " + std::to_string(tick_);
    const SaveGame save = trial.game().save();
    if (const Result<> loaded = trial.load(save); !loaded) return fail(which + " does not load", loaded.error());
    if (!behaviours().changes.empty())
      return fail("after loading " + which + ", " + behaviours().changes.front().text());
    if (trial.game().state_hash() == save.hash()) return {};
    for (const auto& run : trial.runs()) {
      if (!run->problem.empty()) return fail("loading " + which + " suspends quest '" + run->id + "': " + run->problem);
    }
    const bool did_something = !moments.empty() && !moments.back().what.empty();
    return fail("loading " + which + " changed the game" + (did_something ? ", and " + moments.back().what : "") +
                first_difference(save, trial.game().save()));
  }

  void restart_scenes() {
    for (const Ref<QuestRun>& run : std::vector<Ref<QuestRun>>{trial.runs().begin(), trial.runs().end()}) {
      if (run->playing()) trial.runner().relaunch(*run);
    }
  }

  const Play* play_;
  Plan plan_;
  int tick_ = 0;
};

/// Compares a run with the same one reloaded.
Result<> compare(const Build& build, const Play& play, const std::vector<Moment>& straight, int scene_tick) {
  Run reloaded{build, play, {true, scene_tick}};
  if (Result<> played = reloaded.play(play.ticks - 1); !played) return played;
  const auto [expected, got] = std::ranges::mismatch(straight, reloaded.moments);
  if (expected == straight.end() || got == reloaded.moments.end()) return {};

  const std::string when = "in tick " + std::to_string(expected->tick) + ", ";
  const std::string after =
      scene_tick < 0 ? "after reloading" : "after reloading in tick " + std::to_string(scene_tick);
  const auto what = [](const Moment& moment) { return moment.what.empty() ? "no further step ran" : moment.what; };
  if (expected->what != got->what) return fail(when + what(*expected) + ", but " + after + ' ' + what(*got));

  const auto save_then = [&](bool reloads) {
    Run again{build, play, {reloads, scene_tick}};
    return again.play(expected->tick) ? again.trial.game().save() : SaveGame{};
  };
  const SaveGame without = save_then(false);
  const std::string field = first_difference(without, save_then(true));
  if (!expected->what.empty()) return fail(when + "the world differs " + after + ", once " + expected->what + field);
  return fail(when + "the game differs " + after + ", outside any quest's step" + field);
}

/// One scene, played from a save with everything else standing still.
class Solo {
public:
  Solo(const Build& build, const Play& play, std::string quest, std::string step)
      : trial_(build, {.holds_waits = true, .quiet = true}),
        play_(&play),
        quest_(std::move(quest)),
        step_(std::move(step)) {
    trial_.probe.holds_scene = [this](const LiveStep& scene) { return ended_ || !is_mine(scene); };
    trial_.probe.on_step = [this](const LiveStep& any) {
      if (is_mine(any) && any.done() && !std::exchange(ended_, true)) world_ = trial_.game().encoded_world();
    };
  }

  /// Fails if a load in its middle changes what it leaves of the world.
  Result<> check(const SaveGame& save, ReloadCheck& report) {
    const std::string scene = "the scene of " + describe_step(quest_, step_);
    const Result<std::vector<int>> played = play(save, -1);
    if (!played) return fail("a save in " + scene + " does not load", played.error());
    const std::vector<int>& changes = *played;
    if (emits_) report.unchecked.push_back("the events that " + scene + " emits, which a load makes it emit again");
    const Bytes whole = world_;
    const SaveGame uninterrupted = trial_.game().save();
    if (!ended_) report.unchecked.push_back("the end of " + scene + ", which it does not reach when it plays alone");
    if (!ended_ && !changes.empty() && changes.back() > limit() / 2) return {};
    for (const int tick : spread(changes, 6)) {
      if (const auto again = play(save, tick); !again)
        return fail("a save in " + scene + " does not load", again.error());
      if (world_ == whole) continue;
      return fail(scene + " changes the world again when a load starts it again. Move that into a once()" +
                  first_difference(uninterrupted, trial_.game().save()));
    }
    return {};
  }

private:
  [[nodiscard]] bool is_mine(const LiveStep& step) const { return step.run().id == quest_ && step.name() == step_; }
  [[nodiscard]] int limit() const { return std::clamp(play_->ticks, 600, 6000); }

  // Gives the ticks in which it changed the world and went on.
  Result<std::vector<int>> play(const SaveGame& save, int reload_after) {
    ended_ = false;
    if (const Result<> loaded = trial_.load(save); !loaded) return fail(loaded.error());
    const Random random = trial_.game().random;
    world_ = trial_.game().encoded_world();
    const EntryId first_entry = trial_.game().log.next_id();
    std::vector<int> changes;
    for (int tick = 0; tick <= reload_after + limit() && !ended_; ++tick) {
      Trial::despite_errors([this] { trial_.scheduler.tick(play_->step); });
      if (ended_) break;
      emits_ = emits_ || trial_.game().log.next_id() != first_entry;
      const Bytes before = std::exchange(world_, trial_.game().encoded_world());
      if (before != world_) changes.push_back(tick);
      if (tick != reload_after) continue;
      if (const Result<> loaded = trial_.load(trial_.game().save()); !loaded) return fail(loaded.error());
      trial_.game().random = random;
    }
    return changes;
  }

  Trial trial_;
  const Play* play_;
  std::string quest_;
  std::string step_;
  bool ended_ = false;
  bool emits_ = false;  // Before its last tick.
  Bytes world_;
};

/// What the straight run shows of where to look.
struct Survey {
  static constexpr std::size_t most_times = 16;

  struct Scene {
    std::string quest;
    std::string step;
    SaveGame save;
  };

  void after_tick(const Run& run, int tick) {
    const bool eventful = run.moments.size() > 1 && !run.moments[run.moments.size() - 2].what.empty();
    if (run.behaviours().scenes > 0) {
      ++ticks_in_behaviours_scenes;
    } else if (run.playing()) {
      (eventful ? eventful_ticks : other_ticks).push_back(tick);
    }
    for (const Mind& mind : run.behaviours().minds()) behaviours.insert(mind.script);
    for (const Ref<QuestRun>& quest : run.trial.runs()) {
      for (const LiveStep* const step : quest->live) {
        if (step->record().kind != StepKind::play || !seen.insert(step->record().order).second) continue;
        std::vector<Scene>& times = scenes[{quest->script_name, step->name()}];
        if (times.size() <= most_times) times.push_back({quest->id, step->name(), run.trial.game().save()});
      }
    }
  }

  /// Ticks inside scenes, for choice those in which a step began or was done.
  [[nodiscard]] std::vector<int> ticks_to_reload(std::size_t most) const {
    std::vector<int> ticks = spread(eventful_ticks, most - std::min(other_ticks.size(), most / 4));
    std::ranges::copy(spread(other_ticks, most - ticks.size()), std::back_inserter(ticks));
    return ticks;
  }

  std::vector<int> eventful_ticks;
  std::vector<int> other_ticks;
  int ticks_in_behaviours_scenes = 0;
  std::set<const BehaviourScript*> behaviours;  // Those that a save had.
  std::set<std::uint64_t> seen;
  std::map<std::pair<std::string, std::string>, std::vector<Scene>> scenes;  // Each time that it began.
};

void note_coverage(const Run& straight, ReloadCheck& report) {
  std::set<std::string_view> begun;
  for (const Moment& moment : straight.moments) {
    if (moment.what.ends_with(" began")) begun.insert(moment.what);
  }
  report.steps = begun.size();
  std::set<std::string> unplayed;
  for (const auto& [name, script] : straight.trial.runner().scripts->by_name) unplayed.insert(script->name);
  for (const Ref<QuestRun>& run : straight.trial.runs()) {
    if (run->status != QuestStatus::unstarted) unplayed.erase(run->script_name);
    if (run->status == QuestStatus::active) report.unchecked.push_back("the rest of quest '" + run->id + '\'');
  }
  if (!unplayed.empty()) report.unchecked.push_back("the quests that did not start: " + in_quotes(unplayed));
}

void note_behaviours(const Run& straight, const Survey& survey, ReloadCheck& report) {
  report.behaviours = survey.behaviours.size();
  report.ticks_reloaded -= survey.ticks_in_behaviours_scenes;
  if (survey.ticks_in_behaviours_scenes > 0) report.unchecked.emplace_back("the ticks inside a behaviour's play()");
  std::vector<std::string> unplayed;
  for (const auto& script : straight.behaviours().scripts->all) {
    if (!survey.behaviours.contains(script.get())) unplayed.push_back(script->name);
  }
  if (!unplayed.empty()) report.unchecked.push_back("the behaviours that did not run: " + in_quotes(unplayed));
}

Result<> check(const Build& build, const Play& play, ReloadCheck& report) {
  if (play.ticks <= 0) return fail(Error{"the playthrough has no ticks, so nothing was checked"});
  Run straight{build, play, {}};
  Survey survey;
  static_cast<void>(straight.play(play.ticks - 1, [&](int tick) { survey.after_tick(straight, tick); }));
  note_coverage(straight, report);
  if (Result<> same = compare(build, play, straight.moments, -1); !same) return same;
  report.ticks_reloaded = play.ticks - static_cast<int>(survey.eventful_ticks.size() + survey.other_ticks.size());
  note_behaviours(straight, survey, report);

  for (const int tick : survey.ticks_to_reload(static_cast<std::size_t>(std::max(play.reloads_in_scenes, 0)))) {
    Run restarted{build, play, {false, tick}};
    static_cast<void>(restarted.play(play.ticks - 1));
    if (Result<> same = compare(build, play, restarted.moments, tick); !same) return same;
    ++report.ticks_reloaded;
  }
  for (const auto& [name, times] : survey.scenes) {
    for (const Survey::Scene& scene : times) {
      if (Result<> same = Solo{build, play, scene.quest, scene.step}.check(scene.save, report); !same) return same;
    }
    ++report.scenes;
    if (times.size() > Survey::most_times)
      report.unchecked.push_back("any later playings of the scene of " + describe_step(name.first, name.second));
  }
  std::set<std::string> said;
  std::erase_if(report.unchecked, [&said](const std::string& line) { return !said.insert(line).second; });
  return {};
}

}  // namespace

ReloadCheck check_reloading(const Build& build, const Play& play) {
  ReloadCheck report{};
  report.ticks = play.ticks;
  static_cast<Result<>&>(report) = check(build, play, report);
  return report;
}

}  // namespace detail

std::string ReloadCheck::text() const {
  if (!has_value()) return error().message + '\n';
  return "reloaded after " + std::to_string(ticks_reloaded) + " of " + std::to_string(ticks) + " ticks, over " +
         std::to_string(steps) + " steps and " + std::to_string(scenes) + " scenes" +
         (behaviours > 0 ? ", with " + std::to_string(behaviours) + (behaviours > 1 ? " behaviours\n" : " behaviour\n")
                         : "\n") +
         detail::unchecked_lines(unchecked);
}

}  // namespace tickweave
