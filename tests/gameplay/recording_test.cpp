#include <tickweave/core/files.hpp>

#include "simulation/recorder.hpp"
#include "support/files.hpp"
#include "support/quests.hpp"

namespace {

enum class Mode : std::uint8_t { live, recorded, replayed };

// What a game sees of the outside world, and in which ticks.
tw::Task<> look_outside(tw::Simulation& simulation, std::filesystem::path missing, Trace& seen) {
  const auto saw = [&](const std::string& what) { seen.push_back(what + " in " + std::to_string(simulation.tick())); };
  for (int sample = 0; sample < 2; ++sample) {
    const tw::Result<std::string> read = co_await simulation.recorded([&] { return tw::read_file(missing); });
    saw(!read && read.error().code == std::errc::no_such_file_or_directory ? "missing" : "another error");
    co_await tw::next_tick();
  }
  const int late = co_await simulation.recorded(value_after(20ms, 7));
  saw(std::to_string(late));
  try {
    co_await simulation.recorded([&] { return std::filesystem::file_size(missing); });
  } catch (const std::system_error& error) {
    saw(error.code() == std::errc::no_such_file_or_directory ? "thrown" : error.what());
  }
}

}  // namespace

TEST_CASE("a game sees the same outside results in the same ticks, live, recorded or replayed") {
  const Scratch scratch;
  for (const Mode mode : {Mode::live, Mode::recorded, Mode::replayed}) {
    CAPTURE(mode);
    tw::Simulation simulation{100};
    if (mode == Mode::recorded) must(simulation.record(scratch / "game", {}));
    if (mode == Mode::replayed) {
      simulation.replay(must(tw::Replay::load(scratch / "game")));
      scratch.write("file", "It is there now.");
    }
    Trace seen;
    simulation.start(look_outside(simulation, scratch / "file", seen));
    while (!simulation.over()) simulation.step();
    must(simulation.finish());
    CHECK(seen == Trace{"missing in 0", "missing in 1", "7 in 5", "thrown in 5"});
  }
}

TEST_CASE("a wait that is under way when a recording or a replay ends still gets its result") {
  const Scratch scratch;
  for (const Mode mode : {Mode::recorded, Mode::replayed}) {
    tw::Simulation simulation{100};
    if (mode == Mode::recorded) must(simulation.record(scratch / "game", {}));
    if (mode == Mode::replayed) simulation.replay(must(tw::Replay::load(scratch / "game")));
    int result = 0;
    simulation.start(keep(simulation.recorded(value_after(50ms, 7)), result));
    simulation.step();
    must(simulation.finish());
    for (int tick = 0; tick < 10; ++tick) simulation.step();
    CHECK(result == 7);
  }
}

TEST_CASE("a recording that would grow too large to load stops with an error, and replays up to there") {
  const Scratch scratch;
  tw::detail::Recorder recorder{scratch / "game", {}, {}, 1000};
  must(recorder.open());
  for (int tick = 0; tick < 100; ++tick) recorder.begin_tick({});
  CHECK_THAT(error_of(recorder.finish()), has("game: would grow over the limit"));
  CHECK(file_size(scratch / "game") <= 1000);
  CHECK(must(tw::Replay::load(scratch / "game")).ticks.size() > 30);
}
