#pragma once

#include <tickweave/coro/scope.hpp>
#include <tickweave/engine/engine.hpp>

namespace tickweave {

struct Theme {
  Font font{};
  Color panel = Color::hex(0x1b1526).with_alpha(240);
  Color border = Color::hex(0x77789a);
  Color text = Color::hex(0xf6f2e4);
  Color accent = Color::hex(0xffd95c);
  Color dim = Color::hex(0xaeb4c9);
  Duration per_character = std::chrono::milliseconds{20};
  Sound blip{};        ///< Played when a choice moves or is made.
  bool mouse = false;  ///< Whether the mouse can point at and click items, and click through dialogue.
};

struct MenuItem {
  template <std::convertible_to<std::string_view> S>
  MenuItem(const S& label, Image beside = {}) : text(std::string_view{label}), picture(std::move(beside)) {}

  std::string text;
  Image picture;
};

/// It scrolls if its items do not fit the screen.
struct Menu {
  static constexpr bool pass_by_value = true;

  explicit Menu(std::string heading, std::vector<MenuItem> choices = {})
      : title(std::move(heading)), items(std::move(choices)) {}

  std::string title;
  std::vector<MenuItem> items;
  std::string body;       ///< Shown between the title and the items.
  Vec2 anchor{0.5, 0.5};  ///< Where on the screen it goes: {0, 0} is the top left, and {1, 1} the bottom right.
  int bottom_margin = 0;  ///< Pixels of the screen to leave free below it.
  bool cancellable = true;
};

/// Dialogue boxes, menus and fades as tasks. Each is on the screen, and hides input from the game, until it ends or is
/// cancelled. They use the actions `confirm`, `cancel`, `up` and `down`; any of those, or of `left` and `right`, that
/// are not yet bound get the usual keys and gamepad buttons.
class Ui {
public:
  explicit Ui(Engine& engine, Theme theme = {});
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  /// Types `text` out, a page at a time. Confirming shows the rest of the page, and then goes on. Skipping a cutscene
  /// skips it.
  Task<> say(std::string speaker, std::string text);

  /// Says `text`, then gives the index of the answer.
  template <class... Answers>
  Task<int> ask(std::string speaker, std::string text, const Answers&... answers) {
    return converse(std::move(speaker), std::move(text), {MenuItem{answers}...});
  }

  Task<int> ask(std::string speaker, std::string text, const std::vector<std::string>& answers) {
    return converse(std::move(speaker), std::move(text), {answers.begin(), answers.end()});
  }

  /// Gives the index of the item, or nothing if it was cancelled or has no items.
  Task<std::optional<int>> choose(Menu menu);

  /// Covers all but dialogue and menus with black: 1 is wholly. It stays so until the next fade, which wins
  /// even if this one is still under way.
  Task<> fade_to(float amount, AnyDuration time);

  /// Shows a line at the bottom of the screen for three seconds, in place of any earlier one.
  void toast(std::string text);

  /// Whether a dialogue box or menu is open.
  [[nodiscard]] bool open() const { return open_ > 0; }

  [[nodiscard]] const Theme& theme() const { return theme_; }

  /// It applies to what is opened from now on.
  void set_theme(Theme theme) { theme_ = std::move(theme); }

private:
  class Panel;
  class MenuView;

  Task<int> converse(std::string speaker, std::string text, std::vector<MenuItem> answers);

  Engine* engine_;
  Theme theme_;
  Fade fade_;
  std::uint64_t fades_ = 0;
  Shown fade_shown_;
  int open_ = 0;
  Job toast_;
  Scope sounds_;
  SeekHook forgetting_;
};

/// The scene for a quest's choice: `q.choose("offer", tw::ask, "Smith", "What will it be?").option(...)`.
inline Task<int> ask(Ui& ui, std::string speaker, std::string text, const std::vector<std::string>& answers) {
  return ui.ask(std::move(speaker), std::move(text), answers);
}

}  // namespace tickweave
