#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <tickweave/core/files.hpp>
#include <tickweave/gameplay/save/save_view.hpp>

#include "support/files.hpp"
#include "support/format_1_game.hpp"
#include "support/process.hpp"
#include "support/quests.hpp"

namespace {

// The quest that tests/fixtures/format-1.twsave was saved from.
tw::Quest<> fixture_quest(Context& q) {
  const tw::Talked talk = co_await q.event<tw::Talked>("accept", "miller");
  pay(q, "advance");
  co_await q.repeat("rounds", 0, [](Context& pass, int round) -> tw::Quest<tw::Pass<int>> {
    co_await pass.race("hunt", pass.count<tw::Killed>("rats", "rat", 3), pass.delay("dusk", 1min));
    pay(pass, "round " + std::to_string(round));
    co_return tw::Pass{round + 1, round < 1};
  });
  pay(q, "thanks from " + talk.person);
}

struct SaveRig : QuestRig {
  SaveRig() {
    begin(only(fixture_quest));
    happen(tw::Talked{"miller"});
    happen(tw::Killed{"rat"}, 4);
    game->log.emit(tw::Killed{"rat"});
  }

  tw::Result<> save_to(const std::string& slot) {
    tw::Result<> result = tw::fail(std::string{"unfinished"});
    const tw::Job job = scheduler.spawn(keep(slots.save(*game, slot, "Title é", "thumb"), result));
    while (!job.done()) run(1, 0s);
    return result;
  }

  Scratch scratch;
  tw::SaveSlots slots{scratch / "new/saves"};
};

Trace fields_that_differ(const tw::SaveGame& first, const tw::SaveGame& second) {
  Trace paths;
  for (const tw::SaveDifference& difference : must(tw::compare_saves(first, second))) {
    // The entries of format 1 stay as they were until they age out, and it did not say what a step had waited for.
    const bool not_said = difference.path.ends_with("events.event") || difference.path.ends_with("events.key");
    if (!difference.path.starts_with("history.") && !not_said) paths.push_back(difference.path);
  }
  return paths;
}

}  // namespace

TEST_CASE_METHOD(SaveRig, "a task saves to a slot, also while paused, and slots list their titles") {
  CHECK(must(slots.list()).empty());
  const tw::Pause pause = scheduler.game_clock().pause();
  const std::uint64_t hash = game->state_hash();
  must(save_to("quick"));
  scratch.write("new/saves/broken.twsave", "junk");

  const auto listed = must(slots.list());
  REQUIRE(listed.size() == 2);
  CHECK_THAT(error_of(listed[0].info), has("broken.twsave: is not a tickweave save"));
  const tw::SaveInfo info = must(listed[1].info);
  CHECK(std::tuple{listed[1].name, info.title, info.thumbnail, info.play_time} ==
        std::tuple{"quick", "Title é", "thumb", 20ms});
  CHECK(must(slots.read("quick")).hash() == hash);
  must(slots.remove("quick"));
  CHECK_THAT(error_of(slots.read("quick")), has("No such file"));
  CHECK_THAT(error_of(save_to("../escape")), has("cannot be the name"));
}

TEST_CASE_METHOD(SaveRig, "a save that was asked for is written, whatever ends next") {
  const auto ask_and_cancel = [&] {
    game->world.gold = 7;
    scheduler.spawn(slots.save(*game, "slot")).cancel();
  };
  SECTION("with no tick to follow") { ask_and_cancel(); }
  SECTION("its task, in mid-tick") {
    scope.spawn(then(tw::next_tick(), ask_and_cancel));
    run(1);
  }
  SECTION("its task and its game, in mid-tick") {
    scope.spawn(then(then(tw::next_tick(), ask_and_cancel), [&] { game.reset(); }));
    run(1);
  }
  load(only(fixture_quest), must(slots.read("slot")));
  CHECK(game->world.gold == 7);
  happen(tw::Killed{"rat"});
  CHECK(status() == tw::QuestStatus::done);
}

TEST_CASE_METHOD(SaveRig, "writes that are under way finish, in order, after their tasks are cancelled") {
  {
    tw::SaveSlots brief{slots.folder()};
    for (int write = 0; write < 5; ++write)
      scheduler.spawn(brief.write("slot", game->save(std::to_string(write)))).cancel();
  }
  CHECK(must(slots.read("slot")).info.title == "4");
}

TEST_CASE_METHOD(SaveRig, "writes that wait for a slow disk share one thread") {
  const auto threads = [] { return std::distance(std::filesystem::directory_iterator{"/proc/self/task"}, {}); };
  slots = tw::SaveSlots{scratch.path()};
  // A write waits for any other writer of that file.
  const int other_writer = ::open(scratch.write("slow.twsave.writing", "").c_str(), O_RDONLY);
  REQUIRE(::flock(other_writer, LOCK_EX) == 0);
  scope.spawn(slots.write("slow", game->save()));
  const auto with_one_write = threads();
  for (int write = 0; write < 20; ++write) scope.spawn(slots.write("slot", game->save(std::to_string(write))));
  CHECK(threads() <= with_one_write);

  ::close(other_writer);
  CHECK(must(slots.read("slot")).info.title == "19");
}

TEST_CASE_METHOD(SaveRig, "a full disk returns its error and leaves the earlier save whole") {
  must(tw::write_save(scratch / "slot.twsave", game->save("earlier")));
  Process full{[&] {
    const rlimit limit{100, 100};
    ::setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, SIG_IGN);
    slots = tw::SaveSlots{scratch.path()};
    return tw::report({error_of(save_to("slot"))});
  }};
  full.finish();
  CHECK_THAT(full.output, has("slot.twsave: File too large"));
  CHECK(must(tw::read_save(scratch / "slot.twsave")).info.title == "earlier");
}

TEST_CASE_METHOD(SaveRig, "every truncation and every damaged byte is refused, with its cause") {
  const tw::Bytes whole = game->save("title", "thumb").encode();
  std::size_t cut = 0;
  std::size_t damaged = 0;
  for (std::size_t at = 1; at < whole.size(); ++at) {
    if (error_of(tw::SaveGame::decode(whole.substr(0, at))) == "is cut short") ++cut;
    tw::Bytes flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
    if (!tw::SaveGame::decode(flipped)) ++damaged;
  }
  CHECK(cut == whole.size() - 1);
  CHECK(damaged == whole.size() - 1);
  CHECK_THAT(error_of(tw::SaveGame::decode(tw::Bytes{whole}.replace(8, 1, "\3"))), has("version 3, which is newer"));
  CHECK_THAT(error_of(tw::SaveGame::decode(whole + "x")), has("after its end"));
  CHECK_THAT(error_of(tw::SaveGame::decode("")), has("empty"));
}

TEST_CASE_METHOD(SaveRig, "a load that fails leaves the running game untouched") {
  const tw::SaveGame good = game->save();
  tw::SaveGame foreign = good;
  foreign.info.game = "chess";
  CHECK_THAT(error_of(TownGame::load(scheduler, only(fixture_quest), foreign)), has("another game, 'chess'"));
  CHECK_THAT(error_of(tw::Game<int>::load(scheduler, {}, good)), has("its world does not fit"));

  // Damage behind the checksum may load or be refused, but must not crash.
  tw::Random random{1};
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    tw::SaveGame odd = good;
    odd.state[random.between<std::size_t>(0, odd.state.size() - 1)] = static_cast<char>(random.bits());
    if (!TownGame::load(scheduler, only(fixture_quest), odd)) ++refused;
  }
  CHECK(refused > 50);
  CHECK(game->state_hash() == good.hash());
}

TEST_CASE_METHOD(SaveRig, "a save with a huge number in any field is refused, or plays on and saves again") {
  const tw::SaveGame good = game->save();
  scheduler.on_failure({});
  const std::uint64_t huge = GENERATE(std::uint64_t{INT64_MAX}, std::uint64_t{INT64_MAX} + 1);
  Trace causes;
  for (std::string_view rest = good.state; !rest.empty();) {
    const std::size_t start = good.state.size() - rest.size();
    if (tw::detail::take_token(rest).tag != tw::detail::Tag::positive) continue;
    tw::SaveGame odd = good;
    odd.state.resize(start);
    tw::detail::TokenWriter writer{&odd.state};
    writer.token(tw::detail::Tag::positive, huge);
    writer.flush() += rest;
    auto loaded = TownGame::load(scheduler, only(fixture_quest), odd);
    if (!loaded) causes.push_back(loaded.error().message);
    if (!loaded) continue;
    game = std::move(*loaded);
    happen(tw::Killed{"rat"}, 3);
    REQUIRE(TownGame::load(scheduler, only(fixture_quest), game->save()));
  }
  CHECK(std::ranges::count(causes, "is damaged: its log's next id is out of range") > 0);
  CHECK(std::ranges::count(causes, "is damaged: its count of steps is out of range") > 0);
}

TEST_CASE_METHOD(SaveRig, "a game loads from a path, and an error names the file") {
  must(tw::write_save(scratch / "a.twsave", game->save()));
  CHECK(must(TownGame::load(scheduler, only(fixture_quest), scratch / "a.twsave"))->state_hash() == game->state_hash());
  CHECK_THAT(error_of(tw::Game<int>::load(scheduler, {}, scratch / "a.twsave")), has("a.twsave: its world"));
}

TEST_CASE_METHOD(SaveRig, "the clock's speed and the random numbers carry on after a load") {
  game->clock.set_scale(0.5);
  game->log.set_retention(1ms);
  tw::Random expected = game->random;
  reload(only(fixture_quest));
  run(2);
  CHECK(game->clock.now() == 30ms);
  CHECK(game->log.since<tw::Killed>(0s).empty());
  CHECK(game->random.bits() == expected.bits());
}

TEST_CASE_METHOD(SaveRig, "a save of format version 1 loads whole") {
  const tw::SaveGame expected = game->save();
  const tw::SaveGame save = must(tw::read_save(fixture("format-1.twsave")));
  CHECK(save.info.title == "By the mill");
  load(only(fixture_quest), save);
  CHECK(fields_that_differ(game->save(), expected).empty());
  CHECK(objectives() == Trace{"rats 1/3", "dusk 0/60000000000"});
  happen(tw::Killed{"rat"});
  CHECK(effects() == Trace{"advance", "round 0", "round 1", "thanks from miller"});
}

TEST_CASE_METHOD(Rig, "every kind of step in a save of format 1 goes on as it would have") {
  tw::Game<format_1::Fair> straight{scheduler, format_1::catalog(), 3};
  for (int tick = 0; tick < 30; ++tick, run(1)) format_1::script(straight, tick);
  const auto game =
      must(tw::Game<format_1::Fair>::load(scheduler, format_1::catalog(), fixture("format-1-steps.twsave")));
  // Format 1 did not keep the steps of a quest that had ended.
  for (const std::string& path : fields_that_differ(game->save(), straight.save()))
    CHECK_THAT(path, has("quests.early.steps") || has("rats.listing"));
  CHECK(game->log.since<tw::Killed>(0s).size() == 4);

  int tick = 30;
  for (; game->quests.status("day") == tw::QuestStatus::active; ++tick, run(1)) format_1::script(*game, tick);
  CHECK(tick == 213);
  CHECK(game->world.effects == Trace{"ticket 4", "lap 0", "lap 1", "lap 2", "paid stall", "prize 18"});
}

TEST_CASE_METHOD(Rig, "an effect that moves out of a quest which ended under format 1 is not run") {
  auto catalog = format_1::catalog().add("refund", [](format_1::Context& q) -> tw::Quest<> {
    q.once(tw::StepName{"pay"}.was_in("early"), format_1::note, "paid again");
    co_await q.event<tw::Talked>("thanks");
  });
  const auto game = must(tw::Game<format_1::Fair>::load(scheduler, catalog, fixture("format-1-steps.twsave")));
  game->quests.start("refund");
  CHECK(game->quests.info("refund").skipped == Trace{"pay"});
  CHECK(game->world.effects.back() != "paid again");
}

TEST_CASE_METHOD(Rig, "the fuzzer's seeds still load, so that it gets past the first field") {
  CHECK(must(TownGame::load(scheduler, {}, fixture("../fuzz/seeds/saves/finished")))->quests.list().size() == 3);
}
