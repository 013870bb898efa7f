#include "support/tasks.hpp"

namespace {

using tw::InputEvent;
using tw::Key;

struct InputRig : Rig {
  void send(std::initializer_list<InputEvent> events) {
    for (const InputEvent& event : events) input.feed(event);
    run(1);
  }

  tw::Input input{scheduler};
};

tw::Task<> edges(tw::InputContext& input, Trace& trace) {
  for (;;) {
    co_await input.pressed(Key::space);
    trace.emplace_back(input.held(Key::space) ? "down" : "down, not held");
    co_await input.released(Key::space);
    trace.emplace_back("up");
  }
}

}  // namespace

TEST_CASE_METHOD(InputRig, "presses and releases within one frame all arrive, in order") {
  scope.spawn(edges(input, trace));
  send({InputEvent::press(Key::space), InputEvent::release(Key::space), InputEvent::press(Key::space)});
  run(3);
  CHECK(trace == Trace{"down", "up", "down"});
}

TEST_CASE_METHOD(InputRig, "losing focus releases every key") {
  scope.spawn(note(input.released(Key::left_alt), trace, "released"));
  send({InputEvent::press(Key::left_alt), InputEvent::press(tw::MouseButton::left), InputEvent::focus_lost()});
  CHECK(trace == Trace{"released"});
  CHECK_FALSE(input.held(Key::left_alt));
  CHECK_FALSE(input.held(tw::MouseButton::left));
}

TEST_CASE_METHOD(InputRig, "a held key is one press, unless repeats are asked for") {
  int plain = 0;
  int repeating = 0;
  scope.spawn(count(input.pressed(Key::a), plain));
  scope.spawn(count(input.pressed(Key::a, tw::Repeats::yes), repeating));
  send({InputEvent::press(Key::a), InputEvent::press(Key::a), InputEvent::press(Key::a)});
  CHECK(plain == 1);
  CHECK(repeating == 3);
}

TEST_CASE_METHOD(InputRig, "the press that opens a dialogue does not skip it, and the dialogue hides later ones") {
  int below = 0;
  scope.spawn(count(input.pressed(Key::e), below));
  scope.spawn(note(input.released(Key::e), trace, "release seen below"));
  scope.spawn([](tw::Input& keys, Trace& steps) -> tw::Task<> {
    co_await keys.pressed(Key::e);
    const tw::InputContext dialogue = keys.modal();
    co_await dialogue.pressed(Key::e, tw::Repeats::yes);
    steps.emplace_back("closed");
  }(input, trace));
  send({InputEvent::press(Key::left), InputEvent::press(Key::e), InputEvent::press(Key::e),
        InputEvent::release(Key::e)});
  CHECK(trace == Trace{"release seen below"});
  CHECK_FALSE(input.held(Key::left));
  send({InputEvent::press(Key::e)});
  CHECK(trace.back() == "closed");
  CHECK(below == 1);
  CHECK(input.held(Key::left));
  CHECK_FALSE(input.held(Key::e));
}

TEST_CASE_METHOD(InputRig, "an unhidden context sees presses under a modal one, and hides none") {
  const tw::InputContext hotkeys = input.unhidden();
  scope.spawn(note(input.any_key(), trace, "below"));
  send({InputEvent::press(Key::a)});
  const tw::InputContext dialogue = input.modal();
  scope.spawn(note(dialogue.any_key(), trace, "dialogue"));
  scope.spawn(note(hotkeys.any_key(), trace, "hotkey"));
  send({InputEvent::press(Key::f5)});
  CHECK(trace == Trace{"below", "hotkey", "dialogue"});
}

TEST_CASE_METHOD(InputRig, "an action spans devices, and can be rebound under a wait") {
  input.bind("jump", {Key::space, tw::PadButton::south});
  tw::Control which;
  scope.spawn(keep(input.pressed("jump"), which));
  scope.spawn(note(input.released("jump"), trace, "released"));
  send({InputEvent::press(tw::PadButton::south), InputEvent::press(Key::space), InputEvent::release(Key::space)});
  CHECK(which == tw::PadButton::south);
  CHECK(input.axis(Key::a, "jump") == 1);
  CHECK(trace.empty());
  send({InputEvent::release(tw::PadButton::south)});
  CHECK(trace == Trace{"released"});

  scope.spawn(keep(input.pressed("jump"), which));
  input.bind("jump", {tw::MouseButton::right});
  send({InputEvent::press(Key::space), InputEvent::press(tw::MouseButton::right)});
  CHECK(which == tw::MouseButton::right);
  CHECK(input.actions() == Trace{"jump"});
  CHECK_THROWS_WITH(input.held("jmup"), has("'jmup'"));
}

TEST_CASE_METHOD(InputRig, "any_key ignores the mouse, and a click knows its position") {
  tw::Control key;
  tw::Point clicked;
  scope.spawn(keep(input.any_key(), key));
  scope.spawn(then(input.any_control(), [&] { clicked = input.mouse(); }));
  send({InputEvent::mouse_move({3, 4}), InputEvent::press(tw::MouseButton::left), InputEvent::mouse_move({9, 9}),
        InputEvent::press(Key::q)});
  CHECK(key == Key::q);
  CHECK(clicked == tw::Point{3, 4});
}

TEST_CASE_METHOD(InputRig, "typed text arrives as UTF-8") {
  std::string text;
  scope.spawn([](tw::Input& keys, std::string& line) -> tw::Task<> {
    for (;;) line += co_await keys.typed();
  }(input, text));
  send({InputEvent::text(U'ç'), InputEvent::text(U'\b'), InputEvent::press(Key::a), InputEvent::text(U'a')});
  CHECK(text == "ça");
}

TEST_CASE_METHOD(InputRig, "holding starts again after an early release") {
  const tw::Job job = scheduler.spawn(input.held_for(Key::r, 100ms));
  send({InputEvent::press(Key::r)});
  run(8);
  send({InputEvent::release(Key::r), InputEvent::press(Key::r)});
  run(9);
  CHECK_FALSE(job.done());
  run(1);
  CHECK(job.done());
}

TEST_CASE_METHOD(Rig, "a task may destroy the input in mid-delivery, and other waits then stay suspended") {
  auto input = std::make_unique<tw::Input>(scheduler);
  scope.spawn(then(input->pressed(Key::a), [&] { input.reset(); }));
  scope.spawn(note(input->pressed(Key::b), trace, "b"));
  input->feed(InputEvent::press(Key::a));
  input->feed(InputEvent::press(Key::b));
  run(2);
  CHECK(trace.empty());
  CHECK(scope.size() == 1);
}

TEST_CASE_METHOD(Rig, "input that pauses with a clock gives no presses in a pause, and its release afterwards") {
  tw::Input input{scheduler};
  const tw::InputContext hero = input.paused_with(scheduler.game_clock());
  int presses = 0;
  scope.spawn(count(hero.any_key(), presses));
  scope.spawn(note(hero.released(tw::Key::a), trace, "released"));
  input.feed(tw::InputEvent::press(tw::Key::a));
  run(1);

  tw::Pause pause = scheduler.game_clock().pause();
  CHECK_FALSE(hero.held(tw::Key::a));
  input.feed(tw::InputEvent::press(tw::Key::b));
  input.feed(tw::InputEvent::release(tw::Key::a));
  run(2);
  CHECK(input.held(tw::Key::b));
  CHECK(trace.empty());

  pause = {};
  run(1);
  CHECK(presses == 1);
  CHECK(hero.held(tw::Key::b));
  CHECK(trace == Trace{"released"});
}
