// The title screen and the pause menu.

#include "play.hpp"
#include "view.hpp"

namespace demo {
namespace {

enum class Next : std::uint8_t { play, title, quit };

tw::Task<std::optional<std::string>> pick_slot(App& app, std::string title) {
  const std::vector<std::string> names{"Slot 1", "Slot 2", std::string{tw::PlayerSaves::quick_slot}};
  const auto listed = co_await app.saves.list();
  tw::Menu menu{title};
  for (const std::string& name : names) {
    tw::MenuItem& item =
        menu.items.emplace_back(name + "\nEmpty", tw::Image::filled({64, 36}, tw::Color::hex(0x2f2a4a)));
    for (const tw::SaveSlots::Slot& slot : listed.value_or(std::vector<tw::SaveSlots::Slot>{})) {
      if (slot.name != name) continue;
      item.text = name + '\n' +
                  (slot.info ? slot.info->title + "\nPlayed " + play_time(slot.info->play_time) : "Cannot be read");
      if (slot.info) item.picture = tw::Image::from_png(slot.info->thumbnail).value_or(item.picture);
    }
  }
  const std::optional<int> choice = co_await app.ui.choose(menu);
  co_return choice ? std::optional{names[static_cast<std::size_t>(*choice)]} : std::nullopt;
}

tw::Task<> show_page(App& app, std::string title, std::string body) {
  tw::Menu page{title, {"Back"}};
  page.body = body;
  co_await app.ui.choose(page);
}

tw::Task<> journal(App& app) {
  std::string text;
  for (const tw::QuestInfo& quest : app.game().quests.list()) {
    if (quest.status == tw::QuestStatus::done) {
      text += "✓ " + quest.title + '\n';
      continue;
    }
    // There is room for the objectives under way, and the last one that was done.
    std::string done;
    std::string to_do;
    for (const tw::Objective& objective : app.game().quests.journal(quest.id)) {
      if (objective.state == tw::ObjectiveState::done) done = "   ✓ " + objective.text + '\n';
      if (objective.state == tw::ObjectiveState::under_way) to_do += "     " + to_text(objective) + '\n';
    }
    if (!to_do.empty()) text.append("• " + quest.title + '\n').append(done).append(to_do);
  }
  return show_page(app, "Journal", text);
}

tw::Task<> controls(App& app) {
  return show_page(app, "Controls",
                   "Walk: arrows, WASD, or the stick\nTalk, swing, choose: Space, Enter, or A\nJournal: J, or Y\nMenu: "
                   "Escape, or Start\n"
                   "Skip a cutscene: Tab, or Back\nQuick save and load: F5 and F9\nTurn back time: hold R\nFull "
                   "screen: F11\nThe inspector: F3");
}

tw::Task<Next> pause_menu(App& app) {
  const tw::Bytes thumbnail = app.engine.thumbnail(app.saves.thumbnail_width);
  const tw::Greyscale grey{0.8F};
  const tw::Shown shown = app.engine.stage().show(grey);
  const tw::Menu menu{"Paused", {"Resume", "Journal", "Save", "Load", "Controls", "Return to the title", "Quit"}};
  for (;;) {
    const std::optional<int> choice = co_await app.ui.choose(menu);
    if (choice.value_or(0) == 0) co_return Next::play;
    if (choice == 1) co_await journal(app);
    if (choice == 4) co_await controls(app);
    if (choice >= 5) co_return choice == 5 ? Next::title : Next::quit;
    if (choice != 2 && choice != 3) continue;
    const std::optional<std::string> slot = co_await pick_slot(app, choice == 2 ? "Save" : "Load");
    if (!slot) continue;
    if (choice == 2) app.saves.save(*slot, thumbnail);
    if (choice == 3) app.saves.load(*slot);
    co_return Next::play;
  }
}

/// Ends when the player leaves the game.
tw::Task<Next> menu_keys(App& app) {
  for (;;) {
    const auto key = co_await tw::race(app.hotkeys.pressed("menu"), app.hotkeys.pressed("journal"));
    const tw::Pause pause = app.engine.scheduler().game_clock().pause();
    if (key.index() == 1) {
      co_await tw::race(journal(app), app.hotkeys.pressed("journal"));
      continue;
    }
    const Next next = co_await pause_menu(app);
    if (next != Next::play) co_return next;
  }
}

tw::Task<Next> title_screen(App& app) {
  const tw::Pause pause = app.game().clock.pause();
  const tw::Fade shade{ink::dark, 0.55F};
  const tw::Text name{.text = "The Dark Lantern",
                      .at = {screen.width / 2, 8},
                      .color = ink::gold,
                      .shadow = ink::dark,
                      .align = tw::Align::centre,
                      .scale = 3};
  const tw::Text hint{.text = "Arrows choose, Space confirms",
                      .at = {screen.width / 2, 166},
                      .color = ink::light,
                      .shadow = ink::dark,
                      .align = tw::Align::centre};
  const std::array shown{app.engine.stage().show(shade), app.engine.stage().show(name), app.engine.stage().show(hint)};
  app.look_at = {232, 98};
  const tw::Finally look_back{[&app] { app.look_at.reset(); }};
  const tw::Job backdrop = app.engine.scheduler().spawn(show_area(app));
  tw::Menu menu{"", {"New game", "Load", "Controls", "Quit"}};
  menu.anchor.y = 0.85F;
  menu.cancellable = false;
  for (;;) {
    const std::optional<int> choice = co_await app.ui.choose(menu);
    if (choice == 0 || choice == 3) co_return choice == 0 ? Next::play : Next::quit;
    if (choice == 2) co_await controls(app);
    if (choice != 1) continue;
    const std::optional<std::string> slot = co_await pick_slot(app, "Load");
    if (slot) app.saves.load(*slot);
  }
}

tw::Task<> run_screens(App& app) {
  const tw::Job rewinding = app.engine.scheduler().ui_clock().spawn(show_rewinding(app));
  if (app.world().at_title) {
    const Next next = co_await title_screen(app);
    if (next == Next::quit) co_return;
    co_await tw::tick_end();
    app.world().at_title = false;
  }
  start_play(app.game());
  const auto left = co_await tw::race(menu_keys(app), tw::on(app.game().clock, tw::all(show_play(app), show_hud(app))));
  if (std::get<0>(left) == Next::quit) co_return;
  app.engine.simulation().new_game(app.engine.simulation().seed());
  co_await tw::forever();
}

}  // namespace

tw::Task<> direct(App& app) { return tw::on(app.engine.scheduler().ui_clock(), run_screens(app)); }

}  // namespace demo
