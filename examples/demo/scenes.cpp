#include "scenes.hpp"

#include "view.hpp"

namespace demo {
namespace {

constexpr tw::Vec2 lantern{232, 152};

/// Takes the camera and the controls for as long as it lives.
class Cutscene {
public:
  explicit Cutscene(App& app)
      : app_(&app),
        pause_(app.action().pause()),
        input_(app.engine.input().modal()),
        shown_{app.engine.stage().show(bar_), app.engine.stage().show(hint_)} {
    app.look_at = app.world().hero.at;
  }
  Cutscene(const Cutscene&) = delete;
  Cutscene& operator=(const Cutscene&) = delete;
  ~Cutscene() { app_->look_at.reset(); }

  tw::Task<> play(tw::Task<> scene) const { return tw::skippable(std::move(scene), app_->hotkeys.pressed("skip")); }

private:
  App* app_;
  tw::Pause pause_;
  tw::InputContext input_;
  tw::Box bar_{{0, 0, screen.width, 14}, ink::dark};
  tw::Text hint_{
      .text = "Space: go on    Tab: skip", .at = {screen.width - 4, 1}, .shadow = ink::dark, .align = tw::Align::right};
  std::array<tw::Shown, 2> shown_;
};

tw::Task<> pan(App& app, tw::Vec2 to) { return tw::tween(app.look_at.value(), to, 1200ms, tw::Ease::in_out_sine); }

tw::Task<> theft(App& app) {
  co_await pan(app, lantern);
  Figure ember{app, "ember", lantern};
  ember.sprite.layer = 1;
  co_await app.ui.say("", "For a hundred years, one ember in one lantern kept the woods at bay.");
  Figure king{app, "king", lantern + tw::Vec2{200, -40}};
  king.sprite.layer = 1;
  co_await tw::tween(king.sprite.at, lantern + tw::Vec2{18, 16}, 1500ms, tw::Ease::out_cubic);
  app.sound("slam");
  co_await app.ui.say("Hollow King", "It is so cold in my crypt. You will not mind if I borrow this... for ever.");
  const tw::Vec2 away{220, -60};
  co_await tw::all(tw::tween(king.sprite.at, king.sprite.at + away, 1s, tw::Ease::in_back),
                   tw::tween(ember.sprite.at, lantern + away, 1s, tw::Ease::in_back));
  co_await pan(app, app.world().hero.at);
  co_await app.ui.say("",
                      "Walk with the arrows or WASD. Space talks, and swings your sword. J opens the journal, and "
                      "Escape the menu. Hold R to turn back time.");
}

tw::Task<> carry_ember(App& app) {
  co_await app.ui.say("Elder", "You have it! Quickly, put it back where it belongs.");
  Figure ember{app, "ember", app.world().hero.at - tw::Vec2{0, 16}};
  ember.sprite.layer = 1;
  co_await tw::all(pan(app, lantern), tw::tween(ember.sprite.at, lantern + tw::Vec2{0, 8}, 2s, tw::Ease::in_out_cubic));
}

}  // namespace

tw::Task<> speech(App& app, std::string speaker, std::string text) {
  const tw::Pause pause = app.action().pause();
  co_await app.ui.say(speaker, text);
}

tw::Task<> small_talk(App& app, std::string person) {
  const std::map<std::string, std::string> lines{
      {"elder", "When something glows red beneath your feet, stand elsewhere. That is how I came to be old."},
      {"smith", "Slimes squat before they spring. Hit them first."},
      {"healer", "Hold still. There, as good as new. Come to me whenever you are hurt."},
      {"cook", "No ember, no oven. I have been making soup by glaring at it."},
      {"woodcutter", "The crypt is up the north fork. I do not cut trees there. They look back."},
  };
  const std::string line = app.world().lantern_lit ? "Just look at it shine. Thank you!" : lines.at(person);
  person[0] = static_cast<char>(person[0] - 'a' + 'A');
  return speech(app, person, line);
}

tw::Task<int> question(App& app, std::string speaker, std::string text, std::vector<std::string> answers) {
  const tw::Pause pause = app.action().pause();
  co_return co_await app.ui.ask(speaker, text, answers);
}

tw::Task<> intro(App& app) {
  const Cutscene cutscene{app};
  co_await cutscene.play(theft(app));
}

tw::Task<> procession(App& app) {
  const Cutscene cutscene{app};
  co_await cutscene.play(carry_ember(app));
}

tw::Task<> ending(App& app, const Game& game) {
  const tw::Pause pause = app.action().pause();
  app.sound("fanfare");
  co_await app.ui.say("", "The lantern burns again, the woods draw back, and the cook's oven is warm at last.");
  tw::Menu card{"The End", {"Keep walking about"}};
  card.body = "You brought the light home in " + play_time(game.clock.now()) + ".\nThank you for playing.";
  card.anchor.y = 1;
  co_await app.ui.choose(card);
}

}  // namespace demo
