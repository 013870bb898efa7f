#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <tickweave/core/result.hpp>

#include "harness.hpp"

int main(int argc, char** argv) try {
  CLI::App app{"Measures tickweave beside its peers, in one run."};
  std::vector<std::string> only;
  int most_tasks = 1'000'000;
  app.add_option("workloads", only, "Run only the workloads whose names start with one of these");
  app.add_option("--most-tasks", most_tasks, "Skip larger sizes")->check(CLI::Range(1000, 1'000'000));
  CLI11_PARSE(app, argc, argv);

  bench::Report report{only, most_tasks};
  bench::run_scheduling(report);
  bench::run_drawing(report);
  if (report.rows().empty()) return tickweave::report({"no workload has such a name and size"});
  fmt::print("\n{}\n", report.summary());
} catch (const std::exception& error) {
  return tickweave::report({error.what()});
}
