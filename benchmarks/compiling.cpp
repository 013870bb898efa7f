#include <cstdlib>
#include <format>

#include "report.hpp"

namespace bench {
namespace {

std::unique_ptr<Contestant> compiling(const std::string& headers) {
  return stepping([headers] {
    const std::string command = std::format("{} {} -x c++ /dev/null -o /dev/null", TICKWEAVE_COMPILE, headers);
    // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed when this is built.
    check(std::system(command.c_str()) == 0, "this failed: " + command);
    return 1U;
  });
}

}  // namespace

void run_compiling(Report& report) {
  if (!report.begins("compile time")) return;
  Contestants contestants;
  contestants.push_back(compiling("-include tickweave/coro.hpp -include tickweave/gameplay.hpp"));
  contestants.push_back(compiling("-include asio.hpp"));
  const std::vector<Measured> results = measure(contestants, {0, 1, 4, 0});
  report.add({"compile time", "", results[0].nanoseconds / 1e9, "s", "asio.hpp", results[1].nanoseconds / 1e9, 1});
}

}  // namespace bench
