#include <algorithm>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/cutscene.hpp>
#include <tickweave/coro/pacing.hpp>

#include "panel.hpp"

namespace tickweave {
namespace {

using detail::padding;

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

}  // namespace tickweave
