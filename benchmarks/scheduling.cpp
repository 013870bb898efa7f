#include "scheduling.hpp"

#include <map>
#include <numeric>
#include <tickweave/core/random.hpp>

#include "report.hpp"

namespace bench {
namespace {

struct Peer {
  std::string name;
  std::unique_ptr<Contestant> (*make)(const Cast&);
};

struct Rival {
  Peer peer;
  std::map<int, double> targets{};  // By the number of tasks.
};

struct Contest {
  std::string name;
  Workload workload;
  std::vector<Rival> rivals;
  int most_tasks = 100'000;  // With more, its peers would take minutes.
};

Plan plan_for(const Cast& cast) {
  switch (cast.workload) {
    case Workload::timers: return {900, std::clamp(10'000'000 / cast.tasks, 100, 1000), 10, 600, 20};
    case Workload::events: return {3700, 500, 15, 1500, 20};  // Until the log is ageing out as fast as it grows.
    case Workload::idle: return {2, 20, 5};
    case Workload::crowd: return {600, 120, 5};
    case Workload::tick:
    case Workload::deep: return cast.tasks > 100'000 ? Plan{1, 2, 4} : Plan{3, 500'000 / cast.tasks, 25, 3};
    default: return {2, std::max(1, 50'000 / cast.tasks), 8};
  }
}

// Gives tickweave's measurements.
Measured compete(Report& report, const Contest& contest, int tasks) {
  const Cast cast{contest.workload, tasks};
  std::vector<Measured> results;
  isolated([&] {
    Contestants contestants;
    contestants.push_back(on_tickweave(cast));
    for (const Rival& rival : contest.rivals) {
      if (rival.peer.make == nullptr) report.skip(rival.peer.name, "it is not installed");
      if (rival.peer.make != nullptr) contestants.push_back(rival.peer.make(cast));
    }
    results = measure(contestants, plan_for(cast));
  });
  std::size_t next = 1;
  for (const Rival& rival : contest.rivals) {
    Row row{contest.name, grouped(tasks), results[0].nanoseconds, "ns", rival.peer.name};
    if (rival.peer.make != nullptr) row.theirs = results[next++].nanoseconds;
    if (rival.targets.contains(tasks)) row.target = rival.targets.at(tasks);
    report.add(row);
  }
  return results[0];
}

std::map<int, double> targets(double at_10k, double at_100k) { return {{10'000, at_10k}, {100'000, at_100k}}; }

void run_idle_growth(Report& report) {
  const int most = report.within_limit({1000, 10'000, 100'000, 1'000'000}).back();
  Contestants contestants;
  contestants.push_back(on_tickweave({Workload::idle, most}));
  contestants.push_back(on_tickweave({Workload::idle, 1000}));
  const std::vector<Measured> results = measure(contestants, {2, 20, 25});
  report.add({"idle", grouped(most), results[0].nanoseconds, "ns", "1,000 tasks", results[1].nanoseconds, 0.9});
}

void run_growing(Report& report) {
  for (const int tasks : report.within_limit({100'000, 1'000'000})) {
    Measured measured;
    isolated([&] { measured = measure(on_tickweave({Workload::growing, tasks}), {0, 1000, 1, 0}); });
    report.add_frames("growing crowd", grouped(tasks), measured.step_times);
  }
}

void run_memory(Report& report) {
  for (const int tasks : report.within_limit({1'000'000})) {
    isolated([&] {
      const double before = resident_bytes();
      const auto contestant = on_tickweave({Workload::timers, tasks});
      for (int step = 0; step < 1200; ++step) contestant->step();
      report.add({.workload = "memory per task",
                  .size = grouped(tasks),
                  .ours = (resident_bytes() - before) / tasks,
                  .unit = "B",
                  .target = 150});
    });
  }
}

}  // namespace

std::vector<int> shuffled(int count) {
  std::vector<int> order(static_cast<std::size_t>(count));
  std::iota(order.begin(), order.end(), 0);
  tickweave::Random random{1};
  for (std::size_t at = 1; at < order.size(); ++at) std::swap(order[at], order[random.between<std::size_t>(0, at)]);
  return order;
}

void run_scheduling(Report& report) {
  const Peer asio{"Asio", on_asio};
  const Peer bare{"bare loop", on_bare_handles};
#ifdef TICKWEAVE_HAS_LUAJIT
  const Peer lua{"LuaJIT", on_luajit};
#else
  const Peer lua{"LuaJIT", nullptr};
#endif
  const std::vector<Contest> contests{
      {"tick", Workload::tick, {{bare, targets(0.5, 0.5)}, {asio, targets(10, 10)}, {lua}}, 1'000'000},
      {"timers", Workload::timers, {{asio, targets(15, 40)}, {lua, targets(15, 40)}}},
      {"idle", Workload::idle, {{asio}, {lua}}, 1000},
      {"spawn", Workload::spawn, {{lua, targets(7, 10)}, {asio}}},
      {"child", Workload::child, {{asio, targets(2, 2)}}},
      {"deep", Workload::deep, {{asio, targets(12, 8)}, {lua}}},
      {"race", Workload::race, {{asio, targets(80, 80)}}},
      {"bare race", Workload::bare_race, {{lua, targets(4, 4)}, {asio}}},
      {"events", Workload::events, {{lua, targets(8, 25)}, {asio}}},
      {"cancel", Workload::cancel, {{lua, targets(10, 10)}, {asio}}},
  };
  // First, before there is any freed memory for it to reuse.
  if (resident_bytes() > 0 && report.begins("memory per task")) run_memory(report);
  for (const Contest& contest : contests) {
    if (!report.begins(contest.name)) continue;
    for (const int tasks : report.within_limit({1000, 10'000, 100'000, 1'000'000})) {
      if (tasks <= contest.most_tasks) compete(report, contest, tasks);
    }
    if (contest.workload == Workload::idle) isolated([&] { run_idle_growth(report); });
  }
  if (report.begins("growing crowd")) run_growing(report);
  if (!report.begins("crowd")) return;
  constexpr int most = 1'000'000;
  for (const int tasks : report.within_limit({1000, 10'000, 100'000, most})) {
    const Measured ours = compete(report, {"crowd, per wake", Workload::crowd, {{lua, {{most, 20}}}}}, tasks);
    report.add_frames("crowd frame", grouped(tasks), ours.step_times,
                      tasks == most ? std::optional{1000.0 / 60 / 4} : std::nullopt);
  }
}

}  // namespace bench
