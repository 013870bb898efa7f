#include <algorithm>
#include <deque>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/cutscene.hpp>
#include <tickweave/coro/pacing.hpp>
#include <tickweave/engine/ui.hpp>

namespace tickweave {
namespace {

constexpr int fade_layer = ui_layer + 100;
constexpr int panel_layer = ui_layer + 200;
constexpr int padding = 6;
constexpr int dialogue_lines = 3;

Task<> type_out(Text& text, std::size_t characters, Duration each) {
  for (Periodic beats{std::max(each, Duration{1})}; text.revealed < characters; ++text.revealed) co_await beats.next();
}

// As many characters from the front of `text` as fill the box.
std::size_t page_length(std::u32string_view text, const Text& box) {
  const auto fits = [&](std::size_t length) {
    return TextLayout{encode_utf8(text.substr(0, length)), {box.font, box.width}}.size().height <=
           dialogue_lines * box.font.line_height();
  };
  std::size_t length = 0;
  while (length < text.size()) {
    const std::size_t next = std::min(text.find_first_of(U" \n", length), text.size() - 1) + 1;
    if (!fits(next)) break;
    length = next;
  }
  // A single word that is longer than a page.
  if (length == 0) {
    while (length < text.size() && (length == 0 || fits(length + 1))) ++length;
  }
  return length;
}

}  // namespace

/// A box with things on it, which takes the input while it lives.
class Ui::Panel {
public:
  Panel(Ui& ui, Rect area)
      : input(ui.engine_->input().modal()), ui_(&ui), box_{area, ui.theme_.panel, ui.theme_.border, panel_layer} {
    shown_.push_back(ui.engine_->stage().show(box_));
    ++ui.open_;
  }
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { --ui_->open_; }

  /// `at` is relative to the inside of the box.
  Text& add_text(std::string text, Point at, Color color, int width = 0) {
    return add(texts_, Text{.text = std::move(text),
                            .at = inside(at),
                            .layer = panel_layer,
                            .color = color,
                            .width = width,
                            .font = ui_->theme_.font});
  }

  Sprite& add_picture(Point at) { return add(sprites_, Sprite{.at = inside(at), .layer = panel_layer}); }

  /// Ends on a left click, if the theme allows the mouse.
  Task<> clicked() const {
    if (!ui_->theme_.mouse) co_await forever();
    co_await input.pressed(MouseButton::left);
  }

  Task<> mouse_moved() const {
    if (!ui_->theme_.mouse) co_await forever();
    const Point before = input.mouse();
    co_await until([&] { return input.mouse() != before; });
  }

  [[nodiscard]] Point inside(Point at) const { return box_.area.corner() + Point{padding, padding - 2} + at; }

  InputContext input;

private:
  template <class T>
  T& add(std::deque<T>& things, T thing) {
    shown_.push_back(ui_->engine_->stage().show(things.emplace_back(std::move(thing))));
    return things.back();
  }

  Ui* ui_;
  Box box_;
  std::deque<Text> texts_;
  std::deque<Sprite> sprites_;
  std::vector<Shown> shown_;
};

Ui::Ui(Engine& engine, Theme theme)
    : engine_(&engine),
      theme_(std::move(theme)),
      fade_shown_(engine.stage().show(fade_, fade_layer)),
      sounds_(engine.scheduler().ui_clock()) {
  const std::vector<std::string> bound = engine.input().actions();
  const auto bind = [&](const std::string& action, std::vector<Control> controls) {
    if (std::ranges::find(bound, action) == bound.end()) engine.input().bind(action, std::move(controls));
  };
  bind("confirm", {Key::space, Key::enter, PadButton::south});
  bind("cancel", {Key::escape, Key::backspace, PadButton::east});
  bind("up", {Key::up, Key::w, PadButton::up, PadButton::stick_up});
  bind("down", {Key::down, Key::s, PadButton::down, PadButton::stick_down});
  bind("left", {Key::left, Key::a, PadButton::left, PadButton::stick_left});
  bind("right", {Key::right, Key::d, PadButton::right, PadButton::stick_right});
}

Task<> Ui::say(std::string speaker, std::string text) { co_await converse(std::move(speaker), std::move(text), {}); }

Task<int> Ui::converse(std::string speaker, std::string text, std::vector<MenuItem> answers) {
  const Size screen = engine_->stage().size();
  const int line = theme_.font.line_height();
  const int height = ((dialogue_lines + 1) * line) + (2 * padding) - 2;
  const int width = screen.width - (4 * padding);
  Panel panel{*this, {padding, screen.height - height - 4, width + (2 * padding), height}};
  panel.add_text(speaker, {}, theme_.accent);
  Text& body = panel.add_text("", {0, speaker.empty() ? line / 2 : line}, theme_.text, width);
  Text& more = panel.add_text("▼", {width - 5, 0}, theme_.accent);
  more.font = {};

  const std::u32string characters = decode_utf8(text);
  for (std::u32string_view rest = characters; !rest.empty();) {
    const std::size_t length = page_length(rest, body);
    body.text = encode_utf8(rest.substr(0, length));
    rest.remove_prefix(length);
    body.revealed = 0;
    more.visible = false;
    co_await race(skipped(), type_out(body, length, theme_.per_character), panel.input.pressed("confirm"),
                  panel.clicked());
    body.revealed = length;
    more.visible = !rest.empty() || answers.empty();
    if (more.visible) co_await race(skipped(), panel.input.pressed("confirm"), panel.clicked());
  }
  if (answers.empty()) co_return 0;

  Menu menu{"", std::move(answers)};
  menu.anchor = {1, 1};
  menu.bottom_margin = height;
  menu.cancellable = false;
  const std::optional<int> answer = co_await choose(std::move(menu));
  co_return answer.value_or(0);
}

Task<std::optional<int>> Ui::choose(Menu menu) {
  enum class Did : std::uint8_t { confirm, cancel, up, down, click, point };
  constexpr int indent = 8;
  const Size screen = engine_->stage().size();
  const int widest = screen.width - (4 * padding);
  const auto measure = [&](const std::string& text) { return TextLayout{text, {theme_.font, widest}}.size(); };
  const Size title = measure(menu.title);
  const Size body = measure(menu.body);
  Size picture;
  Size row{0, 1};
  for (const MenuItem& item : menu.items) {
    picture = {std::max(picture.width, item.picture.size().width + (item.picture.empty() ? 0 : padding)),
               std::max(picture.height, item.picture.size().height + 2)};
    row = {std::max(row.width, measure(item.text).width),
           std::max({row.height, measure(item.text).height, picture.height})};
  }
  const int count = static_cast<int>(menu.items.size());
  const int top = title.height + body.height + (title.height > 0 ? 2 : 0);
  const int room = screen.height - menu.bottom_margin - (2 * padding);
  const int rows = std::min(count, std::max(1, (room - top - (2 * padding)) / row.height));
  const Size size{
      std::min(widest, std::max({title.width, body.width, indent + picture.width + row.width})) + (2 * padding),
      top + (rows * row.height) + (2 * padding) - 2};
  const Vec2 corner{menu.anchor.x * static_cast<float>(screen.width - (2 * padding) - size.width),
                    menu.anchor.y * static_cast<float>(room - size.height)};

  Panel panel{*this, Rect::at(corner.rounded() + Point{padding, padding}, size)};
  panel.add_text(menu.title, {}, theme_.accent, widest);
  panel.add_text(menu.body, {0, top - body.height}, theme_.text, widest);
  Text& pointer = panel.add_text(count > 0 ? "▶" : "", {}, theme_.accent);
  pointer.font = {};
  std::vector<std::pair<Sprite*, Text*>> lines;
  for (int at = 0; at < rows; ++at) {
    const int y = top + (at * row.height);
    Sprite& beside = panel.add_picture({indent, y + 2});
    lines.emplace_back(&beside, &panel.add_text("", {indent + picture.width, y}, theme_.text, widest));
  }

  for (int chosen = 0, first = 0;;) {
    first = std::clamp(first, chosen - std::max(rows, 1) + 1, chosen);
    for (int at = first; at < first + rows; ++at) {
      const auto [beside, label] = lines[static_cast<std::size_t>(at - first)];
      beside->image = menu.items[static_cast<std::size_t>(at)].picture;
      label->text = menu.items[static_cast<std::size_t>(at)].text;
      label->color = at == chosen ? theme_.text : theme_.dim;
      if (at == chosen) pointer.at.y = label->at.y;
    }
    const InputContext& input = panel.input;
    const auto pressed =
        co_await race(input.pressed("confirm"), input.pressed("cancel"), input.pressed("up", Repeats::yes),
                      input.pressed("down", Repeats::yes), panel.clicked(), panel.mouse_moved());
    const auto did = static_cast<Did>(pressed.index());
    if (did == Did::click || did == Did::point) {
      const Rect items = Rect::at(panel.inside({0, top}), {size.width - (2 * padding), rows * row.height});
      if (!items.contains(input.mouse())) continue;
      chosen = first + ((input.mouse().y - items.y) / row.height);
      if (did == Did::point) continue;
    }
    if (did == Did::cancel && !menu.cancellable) continue;
    sounds_.spawn(engine_->play(theme_.blip));
    if (did == Did::cancel || (did == Did::confirm && count == 0)) co_return std::nullopt;
    if (did == Did::confirm || did == Did::click) co_return chosen;
    if (count > 0) chosen = (chosen + (did == Did::up ? count - 1 : 1)) % count;
  }
}

}  // namespace tickweave
