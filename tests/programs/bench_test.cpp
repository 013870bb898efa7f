#include <nlohmann/json.hpp>
#include <tickweave/core/files.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

TEST_CASE("the benchmarks run the workloads that are named, and write JSON and a chart") {
  const Scratch scratch;
  Process bench{{program("bench"), "crowd", "cancel", "--most-tasks", "1000", "--json", scratch / "results.json",
                 "--chart", scratch / "chart.svg"}};
  REQUIRE(bench.finish() == 0);
  CHECK_THAT(bench.output, has("crowd frame p99") && has("Asio") && !has("timers"));
  const auto results = nlohmann::json::parse(tickweave::read_file(scratch / "results.json").value());
  CHECK(results.at("rows").at(0).at("workload") == "cancel");
  CHECK(results.at("frame_milliseconds").at("crowd frame, 1,000").size() == 600);
  CHECK_THAT(tickweave::read_file(scratch / "chart.svg").value(), has("600 frames") && has("<polyline"));

  Process unknown{{program("bench"), "nothing"}};
  CHECK(unknown.finish() == 1);
}
