#include "support/catch.hpp"
#include "support/desktop.hpp"
#include "support/files.hpp"

namespace {

std::string output_of(const std::vector<std::string>& command) {
  Process example{command};
  CHECK(example.finish() == 0);
  return example.output;
}

}  // namespace

TEST_CASE("the examples without a window do what they say") {
  CHECK_THAT(output_of({"sh", "-c", "printf '  \\033 ' | \"$0\"", program("console")}),
             has("health 8") && !has("health 7"));
  CHECK_THAT(output_of({program("saved-quest")}),
             has("after rat 2: active, 5 gold") && has("after rat 3: done, 55 gold"));
  const Scratch scratch;
  const std::string lines = output_of({program("own-simulation"), scratch / "game"});
  const std::string played = lines.substr(0, lines.find('\n') + 1);
  CHECK_THAT(played, has("played: ") && !has(": 0 coins"));
  CHECK(lines == played + "re" + played);
  CHECK(output_of({program("sockets"), scratch.write("file", "12345")}) == "The bridge is open.\nLoaded 5 bytes.\n");
}

TEST_CASE("the examples with a window draw, and end when it is closed") {
  const auto [name, lit] = GENERATE(std::pair{"hello", tw::Point{480, 270}}, std::pair{"pixels", tw::Point{100, 100}},
                                    std::pair{"swarm", tw::Point{10, 8}}, std::pair{"own-loop", tw::Point{320, 320}});
  CAPTURE(name);
  Desktop desktop;
  Process example{{program(name)}, {"DISPLAY=" + desktop.name(), "ASAN_OPTIONS=detect_leaks=0"}};
  REQUIRE(eventually([&] { return desktop.find_window(); }));
  const tw::Point spot = lit;
  CHECK(eventually([&] { return desktop.pixel(spot).r > 0; }));
  desktop.close_window();
  CHECK(example.finish() == 0);
}
