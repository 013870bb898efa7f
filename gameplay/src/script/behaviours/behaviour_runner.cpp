// Starting and stopping behaviours, and running their passes.

#include <tickweave/core/finally.hpp>
#include <tickweave/gameplay/script/detail/behaviour_waits.hpp>

#include "script/behaviours/saved_behaviours.hpp"

namespace tickweave::detail {
namespace {

using Mode = Mind::Mode;

class FirstStep : public StartStep {
public:
  // A task that has ended may have left time under the same job id.
  bool begin(Mind& mind) {
    if (mind.runner->leftover.job == frame().job) mind.runner->leftover.job = no_job;
    return false;
  }
};

template <class Step>
bool was_saved_at(const Mind& mind) {
  return mind.mode == Mode::rerun && mind.has_saved(label<Step::deed, typename Step::Subject, Progress::under_way>);
}

}  // namespace

BehaviourRunner::BehaviourRunner(Clock game_clock, GameLog& game_log, std::shared_ptr<const BehaviourScripts> catalog,
                                 void* of_game)
    : log(game_log), scripts(std::move(catalog)), game(of_game), clock_(std::move(game_clock)) {
  if (!scripts->empty()) static_cast<void>(lanes());
}

BehaviourRunner::~BehaviourRunner() {
  for (Mind& mind : minds_) mind.mode = Mode::dropped;
  while (!minds_.empty()) minds_.first().stop();
  if (lanes_) lanes_->closed = true;
}

Lanes& BehaviourRunner::lanes() {
  if (!lanes_) lanes_ = make_ref<Lanes>(clock_, log.state());
  lanes_->add(scripts->clocks);
  return *lanes_;
}

ActorPlace BehaviourRunner::place_of(Casting casting) const {
  const BehaviourScript& script = *casting.script;
  if (script.container && !casting.id)
    throw Misuse{"behaviour '" + script.name + "' is for one of many actors. Give it the tw::Id of that one"};
  if (!script.container && casting.id)
    throw Misuse{"behaviour '" + script.name + "' is not for a container of actors, so it takes no id"};
  return script.find_actor(game, casting.id.value_or(0));
}

Chain<Mind, OnActor>& BehaviourRunner::minds_at(const ActorPlace& place, const BehaviourScript& script) {
  if (place.cell != nullptr) return place.cell->minds;
  while (outside_containers_.size() <= script.index)
    outside_containers_.push_back(std::make_unique<Chain<Mind, OnActor>>());
  return *outside_containers_[script.index];
}

bool BehaviourRunner::start(Mind& mind, Casting casting, Life life, Mind* owner) {
  const ActorPlace place = place_of(casting);
  if (place.actor == nullptr || (owner != nullptr && owner->stopped)) return false;
  if (life == Life::starts_again) {
    for (const Mind& other : minds_at(place, *casting.script)) {
      if (other.script == casting.script && other.life == life) return false;
    }
  }
  mind.life = life;
  enrol(mind, *casting.script, place, owner);
  launch(mind);
  return true;
}

void BehaviourRunner::enrol(Mind& mind, const BehaviourScript& script, const ActorPlace& place, Mind* owner) {
  mind.script = &script;
  mind.runner = this;
  mind.runtime = clock_.state().runtime.get();
  mind.next_order = &next_order;
  mind.game = game;
  mind.actor = place.actor;
  if (place.cell != nullptr) mind.cell = *place.cell;
  mind.owner = owner;
  if (owner != nullptr) owner->owned.add(mind);
  minds_at(place, script).add(mind);
  minds_.add(mind);
}

void BehaviourRunner::launch(Mind& mind) {
  Frame& driver = live(mind).release();
  mind.driver = &driver;
  lanes()[mind.script->lane].behaviours_clock.spawn_into(mind.job, Task<>{driver});
}

bool BehaviourRunner::stop(Casting casting) {
  const ActorPlace place = place_of(casting);
  if (place.actor == nullptr) return false;
  std::vector<Ref<Mind>> found;
  for (Mind& mind : minds_at(place, *casting.script)) {
    if (mind.script == casting.script) found.emplace_back(mind);
  }
  for (const Ref<Mind>& mind : found) mind->stop();
  return !found.empty();
}

bool BehaviourRunner::running(Casting casting) {
  const ActorPlace place = place_of(casting);
  if (place.actor == nullptr) return false;
  for (const Mind& mind : minds_at(place, *casting.script)) {
    if (mind.script == casting.script) return true;
  }
  return false;
}

// A load enters it at whichever of its three waits the save names: its start, a rest, or a pass.
Task<> BehaviourRunner::live(Ref<Mind> kept) try {
  using Rest = TickStep<Deed::rest>;
  Mind& mind = *kept;
  bool rests = was_saved_at<Rest>(mind);
  if (mind.mode == Mode::live || was_saved_at<FirstStep>(mind)) {
    co_await make_wait<Journaled<FirstStep>>(&mind);
    mind.root.clear();
    rests = mind.runner->lanes()[mind.script->lane].clock.paused();
  }
  for (;;) {
    if (rests) {
      co_await make_wait<Journaled<Rest>>(&mind);
      mind.root.clear();
    }
    if (mind.restarted && mind.mode == Mode::live) [[unlikely]] {
      mind.restarted = false;
      if (mind.script->on_restart) mind.script->on_restart(mind);
    }
    const std::uint32_t wakes = mind.wakes;
    co_await mind.pass();
    if (mind.mode == Mode::rerun) mind.misfit("it now ends before the step under way");
    if (mind.mode == Mode::dropped) co_return;
    if (mind.mode == Mode::failed) co_return mind.refuse_to_go_on();
    if (mind.life != Life::starts_again) co_return mind.stop(true);
    mind.root.clear();
    rests = mind.wakes == wakes;
  }
} catch (...) {
  if (kept->mode == Mode::rerun) kept->runner->rerun->problem = "it now throws: " + current_error().message;
  if (kept->mode == Mode::rerun || kept->mode == Mode::dropped) co_return;
  kept->stop();
  throw;
}

}  // namespace tickweave::detail
