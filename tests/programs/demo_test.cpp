#include <tickweave/core/random.hpp>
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

TEST_CASE("the demo fails if its results cannot be printed") {
  Process demo{{"sh", "-c", "\"$0\" --headless --ticks 1 >/dev/full", program("demo")}};
  CHECK(demo.finish() == 1);
  CHECK_THAT(demo.output, has("standard output: No space left"));
}

TEST_CASE_METHOD(Demo, "the bot wins, and its recording replays to the same state") {
  const std::string played =
      run({"--headless", "--autoplay", "--rate", "30", "--seed", "18446744073709551615", "--record", scratch / "game"});
  CHECK_THAT(played, has("quest king: done") && !has("active") && !has("failed"));
  CHECK(run({"--headless", "--replay", scratch / "game"}) == played);
}

TEST_CASE_METHOD(Demo, "the bot wins from any seed", "[.playthroughs]") {
  const std::string seed = std::to_string(GENERATE(range(0, 20)));
  CHECK_THAT(run({"--headless", "--autoplay", "--ticks", "60000", "--seed", seed}),
             has("quest king: done") && !has("active"));
}

TEST_CASE_METHOD(Demo, "the bot wins from saves taken all through a playthrough", "[.playthroughs]") {
  int saves = 0;
  for (; saves < 100; ++saves) {
    const std::string ticks = std::to_string(saves * 397);
    if (has("king: done").match(run({"--headless", "--autoplay", "--ticks", ticks, "--save", scratch / "save"}))) break;
    CHECK_THAT(run({"--headless", "--autoplay", "--ticks", "60000", "--load", scratch / "save"}),
               has("quest king: done") && !has("active"));
  }
  CHECK(saves > 15);
}

TEST_CASE_METHOD(Demo, "a recorded playthrough ends the same when it is reloaded at every tick", "[.playthroughs]") {
  const std::string played = run({"--headless", "--autoplay", "--record", scratch / "game"});
  const std::string reloaded = run({"--headless", "--replay", scratch / "game", "--reload-every", "1"});
  CHECK(reloaded.ends_with(played));
  CHECK(std::stoi(reloaded.substr(std::string_view{"reloads "}.size())) > 5000);
}

TEST_CASE_METHOD(Demo, "rewinding to random ticks gives the state and the quests of straight play", "[.playthroughs]") {
  tw::Random random{3};
  for (int turn = 0; turn < 8; ++turn) {
    const int back = random.between(1, 7000);
    CHECK(run({"--headless", "--autoplay", "--ticks", "7000", "--rewind", std::to_string(back)}) ==
          run({"--headless", "--autoplay", "--ticks", std::to_string(7000 - back)}));
  }
}

TEST_CASE_METHOD(Demo, "a save in the boss fight comes back in the same wind-up", "[.playthroughs]") {
  // The king's mark lies on the floor beside the hero, who is in the middle of the screen.
  const auto floor_in = [&](const std::string& name) { return must(tw::Image::load(scratch / name)).row(96)[143]; };
  const auto picture = [&](int tick) {
    run({"--headless", "--autoplay", "--ticks", std::to_string(tick), "--save", scratch / "save", "--screenshot",
         scratch / "a.png"});
    run({"--headless", "--load", scratch / "save", "--ticks", "0", "--screenshot", scratch / "b.png"});
    CHECK(floor_in("a.png") == floor_in("b.png"));
    return floor_in("b.png");
  };
  CHECK(picture(6960) != picture(6985));
}

TEST_CASE_METHOD(Demo, "the saves of 0.1.0 can be won", "[.playthroughs]") {
  const std::string save = fixture(GENERATE("format-1-demo-woods.twsave", "format-1-demo-crypt.twsave"));
  CHECK_THAT(run({"--headless", "--autoplay", "--ticks", "60000", "--load", save, "--reload-every", "7"}),
             has("quest king: done") && !has("active"));
}

TEST_CASE_METHOD(Demo, "reloading and rewinding change nothing") {
  const std::vector<std::string> play{"--headless", "--autoplay", "--rate", "20", "--ticks"};
  const auto with = [&](std::vector<std::string> flags, int status = 0) {
    flags.insert(flags.begin(), play.begin(), play.end());
    return run(flags, status);
  };
  const std::string straight = with({"450"});
  CHECK(with({"500", "--rewind", "50"}) == straight);
  CHECK_THAT(with({"450", "--reload-every", "5"}), has(straight) && has("reloads") && !has("reloads 0"));
  CHECK_THAT(with({"5", "--rewind", "6"}, 1), has("only 5 ticks are kept"));
}

TEST_CASE_METHOD(Demo, "loading and saving again changes nothing") {
  const std::string saved =
      run({"--headless", "--autoplay", "--rate", "33", "--ticks", "900", "--save", scratch / "a"});
  CHECK_THAT(saved, has("active"));
  CHECK(run({"--headless", "--load", scratch / "a", "--ticks", "0", "--save", scratch / "b", "--screenshot",
             scratch / "b.png"}) == saved);
  CHECK(run({"--headless", "--load", scratch / "b", "--ticks", "0"}) == saved);
  CHECK(must(tw::Image::load(scratch / "b.png")).size() == tw::Size{320, 180});
}

TEST_CASE_METHOD(Demo, "with no display it says so and plays itself") {
  CHECK_THAT(run({"--ticks", "600", "--stats"}), has("no display") && has("p99") && has("talked to the elder"));
}

TEST_CASE_METHOD(Demo, "a bad file is one line and status 1") {
  CHECK(run({"--headless", "--load", scratch.write("bad", "junk")}, 1) ==
        (scratch / "bad").string() + ": is not a tickweave save\n");
  CHECK_THAT(run({"--headless", "--ticks", "1", "--save", scratch / "no/folder"}, 1), has("no/folder: No such file"));
  CHECK(Process{{program("demo"), "--seed", "-1"}}.finish() != 0);
}

TEST_CASE_METHOD(Demo, "one flag never overwrites the file of another") {
  const std::string saved = run({"--headless", "--ticks", "9", "--save", scratch / "save"});
  CHECK_THAT(run({"--headless", "--load", scratch / "save", "--record", scratch / "./save"}, 1),
             has("is given to both --load and --record"));
  CHECK_THAT(run({"--headless", "--ticks", "1", "--record", scratch / "new", "--save", scratch / "new"}, 1),
             has("both"));
  CHECK(run({"--headless", "--ticks", "0", "--load", scratch / "save", "--save", scratch / "save"}) == saved);
}

TEST_CASE_METHOD(Demo, "keys drive the real window, with no audio device, and closing it ends the game cleanly") {
  Desktop desktop;
  Process demo{{program("demo"), "--save", scratch / "save"},
               {"DISPLAY=" + desktop.name(), "XDG_DATA_HOME=" + scratch.path().string(), "ASAN_OPTIONS=detect_leaks=0",
                "ALSOFT_DRIVERS=none"}};
  REQUIRE(eventually([&] { return desktop.find_window(); }));
  // The corner of the dialogue box, which the opening scene shows and skipping it removes.
  const auto dialogue_is_open = [&] { return desktop.pixel({6 * 3, 175 * 3}) == tw::Color::hex(0x77789a); };
  desktop.act({"windowfocus", "WINDOW", "key", "space"});
  CHECK(eventually(dialogue_is_open));
  desktop.act({"key", "Tab", "F5"});
  CHECK(eventually([&] { return !dialogue_is_open() && exists(scratch / "tickweave-demo/saves/Quick.twsave"); }));
  desktop.close_window();
  CHECK(demo.finish() == 0);
  CHECK_THAT(demo.output, has("quest lantern: active") && !has("OpenAL call failed"));
  CHECK(exists(scratch / "save"));
}
