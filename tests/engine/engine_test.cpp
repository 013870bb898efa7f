#include <tickweave/core/files.hpp>
#include <tickweave/engine.hpp>

#include "support/files.hpp"
#include "support/format_1_game.hpp"
#include "support/process.hpp"
#include "support/tasks.hpp"

namespace {

using tw::InputEvent;

struct Speaker final : tw::Display {
  [[nodiscard]] tw::Size size() const override { return {32, 16}; }
  [[nodiscard]] bool audible() const override { return true; }
  void poll(std::vector<InputEvent>& /*events*/) override {}
  void present(const tw::Canvas& /*picture*/, std::span<const tw::Rect> changed) override {
    presented += changed.empty() ? 0 : 1;
  }
  int presented = 0;
};

struct TracedVoice final : tw::Voice {
  explicit TracedVoice(Trace& to) : trace(to) {}
  ~TracedVoice() override { trace.emplace_back("stopped"); }
  void set_volume(float to) override { volume = to; }
  void set_paused(bool paused) override {
    const std::string state = paused ? "paused" : "volume " + std::to_string(std::lround(volume * 100));
    if (trace.empty() || trace.back() != state) trace.push_back(state);
  }
  Trace& trace;
  float volume = 0;
};

struct EngineRig {
  tw::Engine engine{std::make_unique<tw::Headless>(tw::Size{32, 16}), {.rate = 100, .pace = tw::Pace::virtual_time}};
};

// The game that tests/fixtures/format-1.twreplay was recorded from. Its state mixes the seed, input, and an outside
// result.
struct Recorded : EngineRig {
  tw::Task<> game(std::uint64_t seed, int outside_value) {
    state = seed;
    const tw::StateWatch watch = engine.watch_state([this] { return state; });
    const tw::Result<int> result =
        co_await engine.recorded(engine.background([outside_value] { return outside_value; }));
    mix(static_cast<std::uint64_t>(result.value()));
    for (;;) {
      const tw::Control key = co_await engine.input().any_key();
      mix(key.code() + static_cast<std::uint64_t>(engine.input().mouse().x));
      if (key == tw::Key::x) throw std::runtime_error{"crash"};
    }
  }

  tw::Task<> player(std::vector<tw::Key> keys) {
    co_await tw::until([this] { return engine.scheduler().ticks() >= 3 && state != 42; });
    for (const tw::Key key : keys) {
      for (const InputEvent event : {InputEvent::mouse_move({7, 1}), InputEvent::press(key), InputEvent::release(key)})
        engine.inject(event);
      co_await tw::delay(20ms);
    }
  }

  void record(const std::filesystem::path& file, std::vector<tw::Key> keys) {
    must(engine.record(file, {.seed = 42}));
    engine.run(tw::race(game(42, 5), player(std::move(keys))));
  }

  tw::Result<> replay(const tw::Replay& recording) {
    engine.replay(recording);
    engine.run(game(recording.start.seed, -1));
    return engine.finish();
  }

  void mix(std::uint64_t value) {
    state = tw::scramble(state + value) + static_cast<std::uint64_t>(engine.scheduler().ticks());
  }

  std::uint64_t state = 0;
};

}  // namespace

TEST_CASE("an unchanged frame has nothing to present") {
  tw::Engine engine{std::make_unique<Speaker>(), {.pace = tw::Pace::virtual_time, .tick_limit = 50}};
  tw::Sprite sprite{.image = tw::Image::filled({4, 4}, tw::colors::red)};
  const tw::Shown shown = engine.stage().show(sprite);
  engine.run(tw::all(then(tw::delay(100ms), [&] { sprite.at = {10, 10}; }), tw::forever()));
  CHECK(static_cast<Speaker&>(engine.display()).presented == 2);
  CHECK(engine.stage().picture()[{10, 10}] == tw::Pixel{tw::colors::red});
  CHECK(must(tw::Image::from_png(engine.thumbnail(16))).size() == tw::Size{16, 8});
}

TEST_CASE_METHOD(EngineRig, "an animation can be awaited, and does not drift") {
  const tw::Animation frames{
      {{tw::Image::filled({1, 1}, tw::colors::red), 15ms}, {tw::Image::filled({2, 2}, tw::colors::red), 25ms}}};
  tw::Sprite sprite;
  engine.run(tw::animate(sprite, frames));
  CHECK(engine.scheduler().now() == 40ms);
  CHECK(sprite.image == frames.frames[1].image);
  engine.run(tw::timeout(tw::animate_loop(sprite, frames), 4010ms));
  CHECK(sprite.image == frames.frames[0].image);
  CHECK(engine.run(tw::timeout(tw::animate_loop(sprite, {}), 10ms)) == tw::Stop::finished);
}

TEST_CASE_METHOD(EngineRig, "a sound's end is awaited on game time, with nothing to hear it") {
  engine.scheduler().game_clock().set_scale(0.5);
  engine.run(engine.play({1s}));
  CHECK(engine.scheduler().ticks() == 200);
}

TEST_CASE("a sound fades, pauses with its clock, and stops with its owner") {
  Trace trace;
  tw::Engine engine{std::make_unique<Speaker>(), {.rate = 500, .max_catch_up = 1}};
  engine.volume = 0.5;
  const tw::Sound sound{1h, [&](bool) { return std::make_unique<TracedVoice>(trace); }};
  engine.run([](tw::Engine& own, tw::Sound music) -> tw::Task<> {
    const tw::Playback playback = own.start(music, own.scheduler().game_clock());
    co_await playback.fade_to(0, 4ms);
    co_await tw::next_tick();
    const tw::Pause pause = own.scheduler().game_clock().pause();
    co_await tw::on(own.scheduler().ui_clock(), tw::next_tick());
  }(engine, sound));
  CHECK(trace == Trace{"volume 50", "volume 25", "volume 0", "paused", "stopped"});
}

TEST_CASE_METHOD(EngineRig, "a load is awaited off the loop's thread, and gives errors as results") {
  const Scratch scratch;
  must(tw::Canvas{{3, 2}}.save_png(scratch / "a.png"));
  std::tuple<tw::Result<tw::Image>, tw::Result<tw::TileMap>> loaded;
  engine.run(
      keep(tw::all(engine.load<tw::Image>(scratch / "a.png"), engine.load<tw::TileMap>(scratch / "none.tmx")), loaded));
  CHECK(must(std::get<0>(loaded)).size() == tw::Size{3, 2});
  CHECK_THAT(error_of(std::get<1>(loaded)), has("none.tmx: No such file"));
}

TEST_CASE_METHOD(EngineRig, "notifications show the last five seconds of an event") {
  tw::GameLog log{engine.scheduler()};
  tw::Text text;
  const tw::Job job =
      engine.scheduler().spawn(tw::notify<tw::Looted>(log, text, [](const tw::Looted& loot) { return loot.item; }));
  for (const char* item : {"a", "b", "c"}) {
    log.emit(tw::Looted{item});
    engine.run(tw::delay(2s));
  }
  CHECK(text.text == "b\nc\n");
}

TEST_CASE("a recording replays to the same state, outside results included") {
  const Scratch scratch;
  Recorded original;
  original.record(scratch / "game", {tw::Key::a, tw::Key::b, tw::Key::c});
  must(original.engine.finish());
  tw::Replay recording = must(tw::Replay::load(scratch / "game"));
  CHECK(recording.complete);

  Recorded again;
  SECTION("as it is") {
    must(again.replay(recording));
    CHECK(again.state == original.state);
    CHECK(again.engine.scheduler().ticks() == original.engine.scheduler().ticks());
  }
  SECTION("a game that ends too soon has diverged") {
    again.engine.replay(recording);
    again.engine.run(tw::race(again.game(42, -1), tw::next_tick()));
    CHECK_THAT(error_of(again.engine.finish()), has("diverged in tick 1 of"));
  }
  SECTION("a divergence is reported with its first tick") {
    const auto changed =
        std::ranges::find_if(recording.ticks, [](const tw::Replay::Tick& tick) { return !tick.input.empty(); });
    changed->input.erase(changed->input.begin());
    CHECK_THAT(error_of(again.replay(recording)),
               has("diverged in tick " + std::to_string(changed - recording.ticks.begin() + 1) + " of"));
  }
}

TEST_CASE("nested and failing outside waits replay as they were recorded") {
  const Scratch scratch;
  const auto game = [](tw::Engine& engine, Trace& trace) -> tw::Task<> {
    const int nested = co_await engine.recorded(engine.recorded(value_after(10ms, 1)));
    try {
      co_await engine.recorded(throw_after(10ms));
    } catch (const std::runtime_error& error) {
      trace.push_back(std::to_string(nested) + error.what());
    }
  };
  Trace trace;
  EngineRig first;
  must(first.engine.record(scratch / "game", {}));
  first.engine.run(game(first.engine, trace));
  must(first.engine.finish());
  EngineRig second;
  second.engine.replay(must(tw::Replay::load(scratch / "game")));
  second.engine.run(game(second.engine, trace));
  CHECK(trace == Trace{"1boom", "1boom"});
}

TEST_CASE("a recording that a crash cut short replays up to the crash") {
  const Scratch scratch;
  Recorded original;
  original.engine.scheduler().on_failure({});
  CHECK_THROWS_WITH(original.record(scratch / "game", {tw::Key::a, tw::Key::x}), "crash");
  const std::string bytes = must(tw::read_file(scratch / "game"));
  const tw::Replay recording = must(tw::Replay::decode(bytes));
  CHECK_FALSE(recording.complete);
  Recorded again;
  again.engine.scheduler().on_failure({});
  CHECK_THROWS_WITH(again.replay(recording), "crash");

  const tw::Replay torn = must(tw::Replay::decode(bytes.substr(0, bytes.size() - 3)));
  CHECK(torn.ticks.size() == recording.ticks.size() - 1);
  must(Recorded{}.replay(torn));
  CHECK_THAT(error_of(tw::Replay::decode(std::string{bytes}.replace(bytes.size() - 12, 1, "?"))), has("is damaged"));
  CHECK_THAT(error_of(tw::Replay::load(fixture("format-1.twsave"))), has("is not a tickweave replay"));
}

TEST_CASE_METHOD(EngineRig, "a raw outside wait while recording is an error, and so is a full disk") {
  const Scratch scratch;
  CHECK_THAT(error_of(engine.record("/dev/full", {})), has("No space left"));
  must(engine.record(scratch / "game", {}));
  engine.scheduler().on_failure({});
  CHECK_THROWS_WITH(engine.run(engine.background([] {})), has("Engine::recorded"));
}

TEST_CASE_METHOD(Recorded, "a replay of format version 1 plays whole") {
  must(replay(must(tw::Replay::load(fixture("format-1.twreplay")))));
  CHECK(state == 0xbfc1cbd518ad94f8U);
}

TEST_CASE("a replay of format 1 whose hashes are of a Game plays all its input, and says so once") {
  Process player{[] {
    tw::Engine engine{std::make_unique<tw::Headless>(tw::Size{4, 4}), {.pace = tw::Pace::virtual_time}};
    auto game = std::make_unique<tw::Game<format_1::Fair>>(engine.scheduler(), format_1::catalog(), 3);
    const tw::StateWatch watch = engine.watch_state([&] { return game->state_hash(); });
    engine.replay(tw::Replay::load(fixture("format-1-game.twreplay")).value());
    tw::Result<tw::SaveGame> slot = tw::fail("the replay brings the slot");
    engine.run(format_1::play(engine, game, slot));
    std::printf("%d ticks: %s\n", static_cast<int>(engine.scheduler().ticks()), game->world.effects.back().c_str());
    return engine.finish() ? 0 : 1;
  }};
  CHECK(player.finish() == 0);
  CHECK(player.output ==
        "this replay is of format 1, whose state hashes can no longer be compared; it plays on unchecked\n"
        "143 ticks: prize 18\n");
}

TEST_CASE("the host drops the sounds and writes of ticks that it simulates again, but not a wish for music") {
  const Scratch scratch;
  Trace voiced;
  tw::Engine engine{std::make_unique<Speaker>(), {.tick_limit = 0}};
  const auto sound = [&](const std::string& name) {
    return tw::Sound{1h, [&voiced, name](bool) {
                       voiced.push_back(name);
                       return std::unique_ptr<tw::Voice>{};
                     }};
  };
  const tw::Clock& clock = engine.scheduler().game_clock();
  const tw::Playback music = engine.start(sound("music"), clock, {.looping = true});
  const tw::Playback old = engine.start(sound("old"), clock);
  engine.request_write(scratch / "old", "");
  engine.simulation().requests().drop();
  const tw::Playback fresh = engine.start(sound("fresh"), clock);
  engine.request_write(scratch / "fresh", "");
  engine.run(tw::forever());
  CHECK(voiced == Trace{"fresh", "music"});
  CHECK(exists(scratch / "fresh"));
  CHECK_FALSE(exists(scratch / "old"));
}

TEST_CASE("music plays on if it is wished for again in the frame in which it ended") {
  struct Silent final : tw::Voice {
    void set_volume(float /*volume*/) override {}
    void set_paused(bool /*paused*/) override {}
  };
  int voices = 0;
  const tw::Sound tune{1h, [&voices](bool) {
                         ++voices;
                         return std::make_unique<Silent>();
                       }};
  tw::Engine engine{std::make_unique<Speaker>(), {.tick_limit = 0}};
  const auto frame_with = [&](const tw::Sound& sound) {
    const tw::Playback music = engine.start(sound, engine.scheduler().game_clock(), {.looping = true});
    engine.run(tw::forever());
    return voices;
  };
  CHECK(frame_with(tune) == 1);
  CHECK(frame_with(tune) == 1);
  CHECK(frame_with({1h, tune.make_voice}) == 2);
}

TEST_CASE_METHOD(EngineRig, "animations and tweens in a row take the sum of their times") {
  engine.run([](tw::Sprite sprite) -> tw::Task<> {
    const tw::Animation frames{{{tw::Image{}, 13ms}}};
    for (int link = 0; link < 50; ++link) {
      co_await tw::animate(sprite, frames);
      co_await tw::tween(sprite.opacity, 0, 21ms);
    }
  }({}));
  CHECK(engine.scheduler().now() == 1700ms);
}

TEST_CASE_METHOD(EngineRig, "a short fade that starts during a long one wins") {
  tw::Ui ui{engine};
  engine.stage().background = tw::colors::white;
  const tw::Playback music = engine.start({1h}, engine.scheduler().game_clock());
  const tw::Job slow = engine.scheduler().spawn(tw::all(music.fade_to(0, 1s), ui.fade_to(1, 1s)));
  engine.run(tw::delay(100ms));
  engine.run(tw::all(music.fade_to(1, 100ms), ui.fade_to(0, 100ms), tw::delay(2s)));
  CHECK(music.volume() == 1);
  CHECK(engine.stage().picture()[{0, 0}] == tw::Pixel{tw::colors::white});
}
