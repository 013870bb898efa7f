#include <tickweave/render/image.hpp>

#include "support/catch.hpp"
#include "support/desktop.hpp"
#include "support/files.hpp"

namespace {

struct Demo {
  /// Its output, which must come with this exit status.
  std::string run(std::vector<std::string> flags, int status = 0) const {
    flags.insert(flags.begin(), program("demo"));
    Process demo{flags, {"DISPLAY", "XDG_DATA_HOME=" + scratch.path().string()}};
    const int ended = demo.finish();
    INFO(demo.output);
    CHECK(ended == status);
    return demo.output;
  }

  Scratch scratch;
};

}  // namespace

TEST_CASE_METHOD(Demo, "the bot wins, and its recording replays to the same state") {
  const std::string played =
      run({"--headless", "--autoplay", "--seed", "18446744073709551615", "--record", scratch / "game"});
  CHECK_THAT(played, has("quest rat_hunt: done") && !has("active") && !has("failed"));
  CHECK(run({"--headless", "--replay", scratch / "game"}) == played);
}

TEST_CASE_METHOD(Demo, "loading and saving again changes nothing") {
  const std::string saved =
      run({"--headless", "--autoplay", "--rate", "33", "--ticks", "100", "--save", scratch / "a"});
  CHECK_THAT(saved, has("active"));
  CHECK(run({"--headless", "--load", scratch / "a", "--ticks", "0", "--save", scratch / "b", "--screenshot",
             scratch / "b.png"}) == saved);
  CHECK(run({"--headless", "--load", scratch / "b", "--ticks", "0"}) == saved);
  CHECK(must(tw::Image::load(scratch / "b.png")).size() == tw::Size{320, 180});
}

TEST_CASE_METHOD(Demo, "with no display it says so and plays itself") {
  CHECK_THAT(run({"--ticks", "900", "--stats"}), has("no display") && has("p99") && has("quest rat_hunt"));
}

TEST_CASE_METHOD(Demo, "a bad file is one line and status 1") {
  CHECK(run({"--headless", "--load", scratch.write("bad", "junk")}, 1) ==
        (scratch / "bad").string() + ": is not a tickweave save\n");
  CHECK_THAT(run({"--headless", "--ticks", "1", "--save", scratch / "no/folder"}, 1), has("no/folder: No such file"));
  CHECK(Process{{program("demo"), "--seed", "-1"}}.finish() != 0);
}

TEST_CASE_METHOD(Demo, "keys drive the real window, and closing it ends the game cleanly") {
  Desktop desktop;
  Process demo{{program("demo"), "--save", scratch / "save"},
               {"DISPLAY=" + desktop.name(), "ASAN_OPTIONS=detect_leaks=0"}};
  REQUIRE(eventually([&] { return desktop.find_window(); }));
  const tw::Color hero = tw::Color::hex(0x3b5dc9);
  REQUIRE(eventually([&] { return desktop.pixel({120, 360}) == hero; }));
  desktop.act({"windowfocus", "WINDOW", "keydown", "Left"});
  CHECK(eventually([&] { return desktop.pixel({24, 360}) == hero; }));
  desktop.close_window();
  CHECK(demo.finish() == 0);
  CHECK_THAT(demo.output, has("quest rat_hunt: active"));
  CHECK(exists(scratch / "save"));
}
