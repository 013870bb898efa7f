// Every call of ours that can be awaited is given each of our types that it takes, as a temporary that owns memory.
// The sanitizers judge it.

#include <tickweave/engine.hpp>

#include "support/files.hpp"
#include "support/quests.hpp"

namespace {

// Too long to fit inside a std::string.
constexpr const char* words = "a line of text that needs memory of its own";

tw::Task<> pictures_and_sounds(tw::Engine& engine, tw::Ui& ui) {
  const std::vector<tw::AnimationFrame> frames{{tw::Image::filled({1, 1}, tw::colors::red), 10ms}};
  const tw::Sound::VoiceMaker voices = [kept = std::string{words}](bool) { return std::unique_ptr<tw::Voice>{}; };
  const std::vector<tw::MenuItem> items{words};
  tw::Sprite sprite;
  co_await tw::animate(sprite, tw::Animation{frames});
  co_await tw::animate(sprite, {frames});
  co_await tw::timeout(tw::animate_loop(sprite, tw::Animation{frames}), 20ms);
  co_await engine.play(tw::Sound{10ms, voices}, tw::SoundOptions{.volume = 0.5});
  co_await engine.play({10ms, voices});
  co_await tw::tween(sprite.at, tw::Vec2{1, 2}, 10ms);
  co_await tw::tween(sprite.tint, tw::Color{1, 2, 3}, 10ms);
  co_await tw::timeout(ui.choose(tw::Menu{words, items}), 10ms);
  co_await tw::timeout(ui.say(words, std::string{words}), 10ms);
  co_await tw::timeout(ui.ask(words, words, std::string{words}, tw::MenuItem{words, frames[0].image}), 10ms);
  co_await engine.load<tw::Font>(std::filesystem::path{words}, 12);
}

tw::Task<> saves_and_waits(tw::Engine& engine, tw::SaveSlots& slots) {
  tw::Simulation& simulation = engine.simulation();
  const tw::SaveInfo info{.game = words, .title = words, .thumbnail = words};
  co_await slots.write("slot", tw::SaveGame{info, words});
  co_await slots.save(simulation, std::string{words}, words, tw::Bytes{words});
  co_await simulation.load(tw::SaveGame{info, words});

  const tw::Channel<tw::Killed> kills{1};
  co_await kills.send(tw::Killed{words});
  co_await tw::timeout(simulation.game<Town>().log.next<tw::Looted>(std::string{words}), 10ms);
  co_await tw::timeout(engine.input().held_for(tw::Trigger{"confirm"}, 1s), 10ms);
  co_await tw::on(tw::Clock{engine.scheduler().ui_clock()}, tw::timeout(tw::Signal<tw::Talked>{}, 10ms));
  co_await engine.background([](const tw::Animation&, const tw::Error&) {}, tw::Animation{}, tw::Error{words});
  co_await engine.recorded(engine.background([](tw::Killed killed) { return killed; }, tw::Killed{words}));
  co_await tw::all(std::array{value_now(1), value_now(2)});
}

tw::Quest<> steps(Context& q) {
  co_await q.play(
      tw::StepName{words}.was(words + std::string{"!"}), [](tw::Killed) { return tw::next_tick(); }, tw::Killed{words});
  co_await q.race(std::string{"the race for "} + words, q.event<tw::Talked>("talk", std::string{words}).text(words),
                  q.delay("time", 10ms));
}

}  // namespace

TEST_CASE("any of our types can be a temporary in a co_await of one of our calls") {
  const Scratch scratch;
  tw::Engine engine{std::make_unique<tw::Headless>(tw::Size{320, 180}), {.pace = tw::Pace::virtual_time}};
  tw::Ui ui{engine};
  tw::SaveSlots slots{scratch.path()};
  engine.simulation().set_rules<Town>({only(steps)});
  engine.simulation().new_game(1);
  engine.simulation().quests().start("quest");
  CHECK(engine.run(tw::all(pictures_and_sounds(engine, ui), saves_and_waits(engine, slots))) == tw::Stop::finished);
  CHECK(engine.simulation().quests().status("quest") == tw::QuestStatus::done);
}
