// Behaviours beside a state machine and beside ordinary tasks.

#include "report.hpp"
#include "slimes.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

enum class Job : std::uint8_t { tick, snapshot, restore, roll_back };

/// Slimes of either kind, which have lived long enough to be at every point of their passes.
struct Slimes final : Contestant {
  Slimes(bool with_behaviours, int slimes, Job to_do) : behaviours(with_behaviours), size(slimes), job(to_do) {
    (behaviours ? begin_behaviour_slimes : begin_switch_slimes)(simulation, size);
    for (int tick = 0; tick < 300; ++tick) simulation.step();
    check(distance_moved(simulation, behaviours) > 10.0 * size, "the slimes did not move");
    save = simulation.snapshot();
  }

  void step() override {
    if (job == Job::tick) simulation.step();
    if (job == Job::snapshot) save = simulation.snapshot();
    if (job == Job::restore || job == Job::roll_back) check(simulation.restore(save).has_value(), "the restore failed");
    for (int tick = 0; job == Job::roll_back && tick < 8; ++tick) {
      simulation.step();
      const std::uint64_t before = std::exchange(hash, simulation.hash());
      check(hash != before, "the hash stood still");
    }
    count += size;
  }

  void review() override {
    check(job != Job::restore || simulation.hash() == save.hash(), "the restored game differs");
  }
  [[nodiscard]] std::int64_t operations() const override { return count; }

  bool behaviours;
  int size;
  Job job;
  std::int64_t count = 0;
  std::uint64_t hash = 0;
  tw::Simulation simulation;
  tw::SaveGame save;
};

struct Dot {
  tw::Vec2 at;
  void sync(auto& archive) { archive("at", at); }
};

struct Field {
  std::int64_t done = 0;
  tw::Actors<Dot> dots;
  void sync(auto& archive) { archive("done", done, "dots", dots); }
};

using DotSelf = tw::Self<Field, Dot>;

constexpr auto nudge = [](Field& field, Dot& dot, tw::Duration step, tw::Vec2 velocity) {
  dot.at += velocity * tw::to_seconds(step);
  ++field.done;
};

// A pass has four waits, as the slime's has three or two.
tw::Behaviour<> waking(DotSelf self, tw::Duration period) {
  for (int wait = 0; wait < 4; ++wait) {
    co_await self.delay(period);
    self.act(nudge, period, tw::Vec2{1, 2});
  }
}

tw::Task<> waking_task(Field& field, Dot& dot, tw::Duration period) {
  for (;;) {
    co_await tw::delay(period);
    nudge(field, dot, period, {1, 2});
  }
}

tw::Behaviour<> moving(DotSelf self, tw::Duration period) {
  co_await self.during(1h, nudge, tw::Vec2{1, tw::to_seconds(period)});
}

tw::Task<> moving_task(Field& field, Dot& dot, tw::Duration period) {
  for (const tw::Vec2 velocity{1, tw::to_seconds(period)};;) {
    const tw::Duration step = co_await tw::next_tick();
    nudge(field, dot, step, velocity);
  }
}

struct Dots final : Contestant {
  Dots(bool behaviours, bool wakes, int size) {
    const auto behaviour = wakes ? waking : moving;
    simulation.set_rules(tw::Rules<Field>{tw::QuestCatalog<Field>{}.add("dot", behaviour, &Field::dots)});
    simulation.new_game(1);
    tw::Game<Field>& game = simulation.game<Field>();
    // A behaviour starts in the first tick, so the tasks are spawned after that.
    if (!behaviours) simulation.step();
    for (int dot = 0; dot < size; ++dot) {
      const tw::Id<Dot> id = game.world.dots.add({});
      const tw::Duration period = (game.random.between(1, 60) * tick_time) - 1ms;
      if (behaviours) game.behaviours.start(behaviour, id, period);
      if (!behaviours)
        game.tasks.spawn((wakes ? waking_task : moving_task)(game.world, game.world.dots.at(id), period));
    }
    if (behaviours) simulation.step();
  }

  void step() override { simulation.step(); }
  [[nodiscard]] std::int64_t operations() const override { return simulation.game<Field>().world.done; }

  tw::Simulation simulation;
};

/// Ours and the peer, in nanoseconds for each operation.
template <class T, class... Args>
std::pair<double, double> compare(Plan plan, Args... args) {
  std::vector<Measured> measured;
  isolated([&] {
    Contestants both;
    for (const bool ours : {true, false}) both.push_back(std::make_unique<T>(ours, args...));
    measured = measure(both, plan);
  });
  return {measured[0].nanoseconds, measured[1].nanoseconds};
}

void run_slimes(Report& report) {
  constexpr int size = 10'000;
  if (report.within_limit({size}).empty()) return;
  const auto add = [&](const std::string& name, Job job, Plan plan, double most_times) {
    if (!report.begins(name)) return;
    const auto [ours, theirs] = compare<Slimes>(plan, size, job);
    report.add({name + " /slime", grouped(size), ours, "ns", "a switch", theirs, 1 / most_times});
  };
  add("slime tick", Job::tick, {2, 120, 7, 5}, 1.25);
  add("slime snapshot", Job::snapshot, {2, 5, 7, 1}, 3);
  add("slime restore", Job::restore, {2, 3, 7, 1}, 12);
  if (!report.begins("slime save")) return;
  const auto bytes = [](bool ours) {
    return static_cast<double>(Slimes{ours, size, Job::tick}.save.encode().size()) / size;
  };
  report.add({"slime save /slime", grouped(size), bytes(true), "B", "a switch", bytes(false), 0.5});
}

void run_dots(Report& report, const std::string& name, bool wakes, std::array<double, 2> most_times) {
  if (!report.begins(name)) return;
  for (const int size : report.within_limit({10'000, 100'000})) {
    const auto [ours, theirs] = compare<Dots>({wakes ? 120 : 5, wakes ? 60 : 20, 7, 3}, wakes, size);
    report.add({name, grouped(size), ours, "ns", "a task", theirs, 1 / most_times[size == 10'000 ? 0 : 1]});
  }
}

}  // namespace

void run_behaviours(Report& report) {
  run_slimes(report);
  if (report.begins("slime rollback")) {
    constexpr int size = 1000;
    const double each = compare<Slimes>({2, 10, 7, 1}, size, Job::roll_back).first;
    report.add(
        {.workload = "slime rollback", .size = grouped(size), .ours = each * size / 1e6, .unit = "ms", .target = 1});
  }
  run_dots(report, "behaviour wake", true, {2.5, 4});
  run_dots(report, "behaviour during", false, {1, 2});
}

}  // namespace bench
