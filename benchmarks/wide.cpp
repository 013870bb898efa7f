#include "wide.hpp"

namespace bench {

void run_wide(Report& report) {
  // Caches account for a few times the cost per operation. Quadratic work would take ten times.
  constexpr double least_ratio = 1.0 / 5;
  for (const auto& list : {wide_tasks(), wide_quests(), wide_pictures()}) {
    for (const Wide& wide : list) {
      if (report.within_limit({wide.size}).empty() || !report.begins(wide.name)) continue;
      Measured small;
      Measured large;
      isolated([&] { small = measure(wide.make(wide.size / 10), wide.plan); });
      isolated([&] { large = measure(wide.make(wide.size), wide.plan); });
      const std::string size = grouped(wide.size);
      report.add(
          {wide.name + " /" + wide.per, size, large.nanoseconds, "ns", "a tenth", small.nanoseconds, least_ratio});
      if (!wide.most_ms) continue;
      const double whole = percentile(large.step_times, 0) / 1e6;
      report.add({.workload = wide.name, .size = size, .ours = whole, .unit = "ms", .target = wide.most_ms});
    }
  }
}

}  // namespace bench
