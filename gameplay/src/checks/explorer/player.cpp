#include "checks/explorer/player.hpp"

#include <algorithm>
#include <tickweave/core/text.hpp>

#include "save/container.hpp"

namespace tickweave::detail {
namespace {

bool is_scene(const LiveStep& step) { return step.record().kind == StepKind::play && step.spec().options.empty(); }

// What a later build may read of a quest that has ended.
bool is_decision(const StepRecord& record) {
  return record.kind == StepKind::once || record.kind == StepKind::race || record.kind == StepKind::play;
}

std::uint64_t mix(std::uint64_t hash, std::uint64_t value) { return scramble(hash + value); }
std::uint64_t mix(std::uint64_t hash, std::string_view bytes) { return mix(hash, hash_bytes(bytes)); }

// It leaves out what no script can read: orders, ids of the log, and the progress of a step that is not running.
std::uint64_t key_of(const std::string& name, const StepRecord& record) {
  std::uint64_t hash = mix(mix(static_cast<std::uint64_t>(record.state), name), record.result.value.bytes);
  if (const auto* const race = std::get_if<RaceProgress>(&record.progress)) {
    for (const std::string& winner : race->winners) hash = mix(hash, winner);
  }
  if (const auto* const repeat = std::get_if<RepeatProgress>(&record.progress))
    return mix(hash, repeat->state.value.bytes);
  return record.running ? mix(hash, static_cast<std::uint64_t>(record.amount())) : hash;
}

std::uint64_t key_of(QuestRun& run) {
  for (LiveStep* const step : run.live) step->update_progress();
  std::uint64_t hash = mix(mix(static_cast<std::uint64_t>(run.status), run.id), run.script_name);
  for (const SavedValue& parameter : run.parameters) hash = mix(hash, parameter.value.bytes);
  run.book.each([&](const std::string& name, const StepBook::Entry& entry) {
    if (!has_ended(run.status) || is_decision(*entry.record)) hash = mix(hash, key_of(name, *entry.record));
  });
  return hash;
}

}  // namespace

Player::Player(const Build& build, const AnyExploration& exploration)
    : trial(build, {.quiet = true}), exploration_(&exploration) {
  trial.probe.holds_scene = [this](const LiveStep& scene) { return playing_ != StepId{scene.run().id, scene.name()}; };
}

void Player::begin() {
  trial.begin();
  if (exploration_->begin) exploration_->begin(trial.game());
  settle();
}

void Player::load(const SaveGame& save) {
  if (const Result<> loaded = trial.load(save); !loaded)
    throw Misuse{"a save of the explored game " + loaded.error().message};
}

std::uint64_t Player::key() const {
  std::uint64_t quests = 0;  // A sum, since the order in which they started does not matter.
  for (const Ref<QuestRun>& run : trial.runs()) quests += key_of(*run);
  Random random = trial.game().random;
  return mix(mix(quests, exploration_->world(trial.game())), random.bits());
}

std::vector<Player::Action> Player::actions() {
  std::vector<Action> actions;
  for (const AnyExploration::Move& move : exploration_->moves) {
    if (move.possible && !move.possible(trial.game())) continue;
    actions.push_back({move.name, [this, &move] {
                         move.make(trial.game());
                         settle();
                       }});
  }
  add_steps_actions(actions);
  if (trial.game().random != Random{exploration_->seed}) unchecked.insert("the random numbers of other seeds");
  if (exploration_->has_tasks(trial.game())) unchecked.insert("the game's ordinary tasks, which are not saved");
  if (!trial.game().behaviour_runner().minds().empty())
    unchecked.insert("how far the behaviours have got, which does not tell states apart");
  return actions;
}

void Player::add_steps_actions(std::vector<Action>& actions) {
  std::optional<Duration> soonest;
  for (const Ref<QuestRun>& run : trial.runs()) {
    for (const LiveStep* const step : run->live) {
      const StepId id{run->id, step->name()};
      for (const ChoiceOption* const option : on_offer(step->spec())) {
        actions.push_back({"answer '" + option->id + "' to '" + id.second + "' of '" + id.first + '\'',
                           [this, id, answer = option->id] { force(id.first, id.second, answer); }});
      }
      if (is_scene(*step))
        actions.push_back({"watch '" + id.second + "' of '" + id.first + '\'', [this] { settle(); }});
      if (step->record().kind != StepKind::delay) continue;
      const Duration left{step->target() - step->objective().progress};
      if (soonest) unchecked.insert("moves made part way through one delay, which would change when another ends");
      soonest = std::min(soonest.value_or(left), left);
    }
  }
  if (!soonest) return;
  actions.push_back({"wait " + to_text(*soonest), [this, time = *soonest] {
                       const double scale = trial.game().clock.scale();
                       tick(scale > 0 && scale != 1 ? to_duration(time / scale) + Duration{1} : time);
                       settle();
                     }});
}

LiveStep* Player::find(const StepId& id) const {
  const QuestRun* const run = trial.runner().table.find(id.first);
  if (run == nullptr) return nullptr;
  const auto found = std::ranges::find_if(
      run->live, [&](const LiveStep* step) { return step->name() == id.second && !holds_others(step->record().kind); });
  return found != run->live.end() ? *found : nullptr;
}

void Player::force(const std::string& quest, const std::string& step, const std::string& option) {
  if (LiveStep* const found = find({quest, step})) {
    const SavedValue result = option.empty() ? found->result_if_skipped() : SavedValue::of(option, found->names());
    Trial::despite_errors([&] { trial.runner().complete(*found, result); });
  }
  settle();
}

void Player::tick(Duration time) {
  Trial::despite_errors([&] { trial.scheduler.tick(time); });
}

void Player::tick_until_quiet() {
  constexpr int most_ticks = 100;
  const auto activity = [this] { return std::pair{trial.runner().edition, trial.game().log.next_id()}; };
  for (int ticks = 0; ticks != most_ticks; ++ticks) {
    const auto before = activity();
    tick({});
    if (activity() == before) return;
  }
}

// Each scene plays once, so that a quest which repeats one for ever comes to rest too.
void Player::settle() {
  std::set<StepId> played;
  for (;;) {
    tick_until_quiet();
    const LiveStep* next = nullptr;
    for (const Ref<QuestRun>& run : trial.runs()) {
      for (const LiveStep* const step : run->live) {
        if (!is_scene(*step) || played.contains({run->id, step->name()})) continue;
        if (next == nullptr || step->record().order < next->record().order) next = step;
      }
    }
    if (next == nullptr) return;
    play_scene(*played.emplace(next->run().id, next->name()).first);
  }
}

void Player::play_scene(const StepId& id) {
  constexpr int most_ticks = 60 * 60 * 10;
  const Ref record{find(id)->record()};
  const std::string scene = "scene '" + id.second + "' of '" + find(id)->run().script_name + '\'';
  if (find(id)->stand_in() != nullptr) unchecked.insert("other results of " + scene + "; make it a q.choose()");
  if (exploration_->skips_scenes) {
    unchecked.insert("what the scenes do, since they were skipped");
  } else {
    playing_ = id;
    Trial::despite_errors([&] { trial.runner().relaunch(find(id)->run()); });
    tick({});
    playing_.reset();
    for (int ticks = 0; ticks != most_ticks && record->running; ++ticks) tick(TickRate{}.step(0));
    if (record->running) unchecked.insert("the end of " + scene + ", which does not end by itself");
  }
  if (record->running)
    Trial::despite_errors([&] { trial.runner().complete(*find(id), find(id)->result_if_skipped()); });
}

}  // namespace tickweave::detail
