#include <CLI/CLI.hpp>
#include <print>
#include <tickweave/core/files.hpp>

#include "report.hpp"

namespace tw = tickweave;

int main(int argc, char** argv) try {
  CLI::App app{"Measures tickweave beside its peers, in one run."};
  app.option_defaults()->take_last();
  std::vector<std::string> only;
  int most_tasks = 1'000'000;
  std::string json;
  std::string chart;
  app.add_option("workloads", only, "Run only the workloads whose names start with one of these")->take_all();
  app.add_option("--most-tasks", most_tasks, "Skip larger sizes")->check(CLI::Range(1000, 1'000'000));
  app.add_option("--json", json, "Write the results to this file");
  app.add_option("--chart", chart, "Write an SVG chart of frame times to this file");
  CLI11_PARSE(app, argc, argv);

  bench::Report report{only, most_tasks};
  for (const auto run : {bench::run_scheduling, bench::run_frames, bench::run_drawing, bench::run_behaviours,
                         bench::run_whole_game, bench::run_wide, bench::run_pacing, bench::run_compiling}) {
    run(report);
  }
  if (report.rows().empty()) return tw::report({"no workload has such a name and size"});
  std::println("\n{}", report.summary());
  if (report.frames().empty()) chart.clear();
  for (const auto& [path, contents] : {std::pair{json, report.json()}, {chart, bench::chart(report.frames())}}) {
    if (path.empty()) continue;
    if (const tw::Result<> written = tw::write_file(path, contents); !written) return tw::report(written.error());
    std::println("Wrote {}", path);
  }
} catch (const std::exception& error) {
  return tw::report({error.what()});
}
