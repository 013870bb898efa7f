// The title screen, the pause menu, and what leads from one game to the next.

#include "play.hpp"

namespace demo {
namespace {

/// What the player has asked for.
struct Request {
  enum class Kind : std::uint8_t { resume, new_game, load, title, quit };

  Request(Kind what = Kind::resume, std::string from = {}) : kind(what), slot(std::move(from)) {}

  Kind kind;
  std::string slot;
};

using Kind = Request::Kind;

tw::Task<tw::Result<>> write_slot(App& app, std::string slot, tw::SaveGame save) {
  if (!app.slots) co_return tw::fail(app.slots.error());
  co_return co_await app.slots->write(slot, save);
}

tw::Task<> save(App& app, std::string slot, tw::Bytes thumbnail) {
  co_await tw::tick_end();
  const tw::SaveGame snapshot = app.game->save("In the " + app.world().area, thumbnail);
  const tw::Result<> written = co_await app.engine.recorded(write_slot(app, slot, snapshot));
  app.toast(written ? "Saved" : written.error().message);
}

tw::Task<bool> load(App& app, std::string slot) {
  const tw::Result<tw::SaveGame> read = co_await app.engine.recorded(
      [&] { return app.slots.and_then([&](const tw::SaveSlots& slots) { return slots.read(slot); }); });
  co_await tw::tick_end();
  auto game = read.and_then([&](const tw::SaveGame& found) { return load_game(app, found); });
  if (game) app.game = std::move(*game);
  app.toast(game ? "Loaded"
                 : (game.error().message.ends_with("No such file or directory") ? "Nothing is saved there yet"
                                                                                : game.error().message));
  co_return game.has_value();
}

tw::Task<std::optional<std::string>> pick_slot(App& app, std::string title) {
  const std::vector<std::string> names{"Slot 1", "Slot 2", "Quick"};
  const auto listed = co_await app.engine.recorded([&] { return app.slots.and_then(&tw::SaveSlots::list); });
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
  for (const tw::QuestInfo& quest : app.game->quests.list()) {
    std::string lines;
    for (const tw::Objective& objective : quest.objectives) {
      if (!objective.text.empty()) lines += "     " + to_text(objective) + '\n';
    }
    if (quest.status == tw::QuestStatus::done) text += "✓ " + quest.title + '\n';
    if (!lines.empty()) text += "• " + quest.title + '\n' + lines;
  }
  return show_page(app, "Journal", text);
}

tw::Task<> controls(App& app) {
  return show_page(app, "Controls",
                   "Walk: arrows, WASD, or the stick\nTalk, swing, choose: Space, Enter, or A\nJournal: J, or Y\nMenu: "
                   "Escape, or Start\n"
                   "Skip a cutscene: Tab, or Back\nQuick save and load: F5 and F9\nFull screen: F11\nLive tasks and "
                   "frame times: F3");
}

tw::Task<Request> pause_menu(App& app) {
  const tw::Bytes thumbnail = app.engine.thumbnail(64);
  const tw::Greyscale grey{0.8F};
  const tw::Shown shown = app.engine.stage().show(grey);
  const tw::Menu menu{"Paused", {"Resume", "Journal", "Save", "Load", "Controls", "Return to the title", "Quit"}};
  for (;;) {
    const std::optional<int> choice = co_await app.ui.choose(menu);
    if (choice.value_or(0) == 0) co_return Kind::resume;
    if (choice == 1) co_await journal(app);
    if (choice == 4) co_await controls(app);
    if (choice >= 5) co_return choice == 5 ? Kind::title : Kind::quit;
    if (choice != 2 && choice != 3) continue;
    const std::optional<std::string> slot = co_await pick_slot(app, choice == 2 ? "Save" : "Load");
    if (!slot) continue;
    if (choice == 3) co_return Request{Kind::load, *slot};
    app.background.spawn(save(app, *slot, thumbnail));
    co_return Kind::resume;
  }
}

tw::Task<Request> menu_keys(App& app) {
  for (;;) {
    const auto key = co_await tw::race(app.hotkeys.pressed("menu"), app.hotkeys.pressed("journal"));
    const tw::Pause pause = app.engine.scheduler().game_clock().pause();
    if (key.index() == 1) {
      co_await tw::race(journal(app), app.hotkeys.pressed("journal"));
      continue;
    }
    const Request request = co_await pause_menu(app);
    if (request.kind != Kind::resume) co_return request;
  }
}

tw::Task<Request> quick_keys(App& app) {
  for (;;) {
    const auto key = co_await tw::race(app.hotkeys.pressed(tw::Key::f5), app.hotkeys.pressed(tw::Key::f9));
    if (key.index() == 1) co_return Request{Kind::load, "Quick"};
    app.background.spawn(save(app, "Quick", app.engine.thumbnail(64)));
  }
}

tw::Task<Request> title_screen(App& app) {
  const tw::Pause pause = app.game->clock.pause();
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
  const tw::Job backdrop = app.engine.scheduler().spawn(tw::all(show_area(app), app.ui.fade_to(0, 0s)));
  tw::Menu menu{"", {"New game", "Load", "Controls", "Quit"}};
  menu.anchor.y = 0.85F;
  menu.cancellable = false;
  for (;;) {
    const std::optional<int> choice = co_await app.ui.choose(menu);
    if (choice == 0 || choice == 3) co_return choice == 0 ? Kind::new_game : Kind::quit;
    if (choice == 2) co_await controls(app);
    if (choice != 1) continue;
    const std::optional<std::string> slot = co_await pick_slot(app, "Load");
    if (slot) co_return Request{Kind::load, *slot};
  }
}

tw::Task<> run_screens(App& app, bool playing) {
  for (;;) {
    Request request;
    if (playing) {
      auto ended = co_await tw::race(menu_keys(app), quick_keys(app), tw::on(app.game->clock, play(app)));
      request = ended.index() == 0 ? std::get<0>(ended) : std::get<1>(ended);
    } else {
      auto ended = co_await tw::race(title_screen(app), app.hotkeys.pressed(tw::Key::f9));
      request = ended.index() == 0 ? std::get<0>(ended) : Request{Kind::load, "Quick"};
      app.look_at.reset();
    }
    if (request.kind == Kind::quit) co_return;
    if (request.kind == Kind::load) {
      const bool loaded = co_await load(app, request.slot);
      playing = playing || loaded;
    } else {
      co_await tw::tick_end();
      app.game = new_game(app);
      playing = request.kind == Kind::new_game;
    }
  }
}

}  // namespace

tw::Task<> direct(App& app, bool skip_title) {
  return tw::on(app.engine.scheduler().ui_clock(), run_screens(app, skip_title));
}

}  // namespace demo
