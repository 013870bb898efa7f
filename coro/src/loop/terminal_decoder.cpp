#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <optional>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/loop/terminal.hpp>
#include <utility>

namespace tickweave {
namespace {

constexpr char escape = '\x1b';

void tap(std::optional<Key> key, std::optional<char32_t> text, std::vector<InputEvent>& events) {
  if (key) events.push_back(InputEvent::press(*key));
  if (text) events.push_back(InputEvent::text(*text));
  if (key) events.push_back(InputEvent::release(*key));
}

template <std::size_t N>
std::optional<Key> look_up(char wanted, std::string_view characters, const std::array<Key, N>& keys) {
  const std::size_t at = characters.find(wanted);
  return at < N ? std::optional{keys[at]} : std::nullopt;
}

std::optional<Key> key_of_character(char c) {
  if (c >= 'a' && c <= 'z') return key_after(Key::a, c - 'a');
  if (c >= 'A' && c <= 'Z') return key_after(Key::a, c - 'A');
  if (c >= '0' && c <= '9') return key_after(Key::num0, c - '0');
  return look_up(c, " \r\n\t\b\x7f-=[]\\;'`,./",
                 std::array{Key::space, Key::enter, Key::enter, Key::tab, Key::backspace, Key::backspace, Key::minus,
                            Key::equal, Key::left_bracket, Key::right_bracket, Key::backslash, Key::semicolon,
                            Key::apostrophe, Key::grave, Key::comma, Key::period, Key::slash});
}

// `body` is what follows "ESC [" or "ESC O", through its final character, as xterm sends it.
std::optional<Key> key_of_sequence(std::string_view body) {
  // rxvt ends with $, ^ or @ instead of ~ when Shift or Control is held.
  if (std::string_view{"~$^@"}.find(body.back()) == std::string_view::npos) {
    return look_up(body.back(), "ABCDHFPQRSZ",
                   std::array{Key::up, Key::down, Key::right, Key::left, Key::home, Key::end, Key::f1, Key::f2, Key::f3,
                              Key::f4, Key::tab});
  }
  int number = 0;
  std::from_chars(body.data(), body.data() + body.size(), number);
  constexpr std::array editing{Key::home,    Key::insert,    Key::del,  Key::end,
                               Key::page_up, Key::page_down, Key::home, Key::end};
  if (number >= 1 && number <= 8) return editing[static_cast<std::size_t>(number - 1)];
  if (number >= 11 && number <= 15) return key_after(Key::f1, number - 11);
  if (number >= 17 && number <= 21) return key_after(Key::f6, number - 17);
  if (number == 23 || number == 24) return key_after(Key::f11, number - 23);
  return std::nullopt;
}

void tap_with_alt(std::optional<Key> key, std::vector<InputEvent>& events) {
  if (!key) return;
  events.push_back(InputEvent::press(Key::left_alt));
  tap(key, std::nullopt, events);
  events.push_back(InputEvent::release(Key::left_alt));
}

bool opens_sequence(char c) { return c == '[' || c == 'O'; }

// `rest` starts with "ESC [" or "ESC O".
std::size_t decode_sequence(std::string_view rest, std::vector<InputEvent>& events) {
  // The Linux console sends F1 to F5 as "ESC [ [ A" to "ESC [ [ E".
  if (rest.starts_with("\x1b[[")) {
    if (rest.size() > 3 && rest[3] >= 'A' && rest[3] <= 'E')
      tap(key_after(Key::f1, rest[3] - 'A'), std::nullopt, events);
    return rest.size() > 3 ? 4 : 0;
  }
  constexpr std::size_t longest = 64;
  for (std::size_t at = 2; at < std::min(rest.size(), longest); ++at) {
    const bool ends_as_rxvt = rest[at] == '$' && rest.find_first_not_of("0123456789", 2) == at;
    if (rest[at] >= ' ' && rest[at] < '@' && !ends_as_rxvt) continue;
    if (rest[at] < ' ' || rest[at] > '~') return at;
    tap(key_of_sequence(rest.substr(2, at - 1)), std::nullopt, events);
    return at + 1;
  }
  return rest.size() < longest ? 0 : longest;
}

std::size_t decode_multibyte(std::string_view rest, std::vector<InputEvent>& events) {
  const auto ones = [](char c) { return static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(c))); };
  const std::size_t wanted = std::min<std::size_t>(ones(rest[0]), 4);
  std::size_t size = 1;
  while (size < std::min(wanted, rest.size()) && ones(rest[size]) == 1) ++size;
  if (size < wanted && size == rest.size()) return 0;
  const char32_t character = decode_utf8(rest.substr(0, size)).front();
  if (character != U'\ufeff') tap(std::nullopt, character, events);
  return size;
}

// A terminal sends Alt and a key as an escape and that key, with no pause between.
std::size_t decode_escape(std::string_view rest, TerminalDecoder::Source source, std::vector<InputEvent>& events) {
  if (rest.size() < 2) return 0;
  const char next = rest[1];
  if (opens_sequence(next)) return decode_sequence(rest, events);
  if (next == escape && rest.size() < 3) return 0;
  if (next == escape ? opens_sequence(rest[2]) : static_cast<unsigned char>(next) >= 0x80) return 1;

  // A script has no pauses, and its Escape is often followed by the end of a line.
  const bool is_blank = static_cast<unsigned char>(next) <= ' ';
  if (next == escape || (is_blank && source == TerminalDecoder::Source::script)) {
    tap(Key::escape, std::nullopt, events);
    return 1;
  }
  tap_with_alt(key_of_character(next), events);
  return 2;
}

}  // namespace

void TerminalDecoder::feed(std::string_view bytes, std::vector<InputEvent>& events) {
  unfinished_ += bytes;
  std::string_view rest = unfinished_;
  while (!rest.empty()) {
    const std::size_t taken = decode(rest, events);
    if (taken == 0) break;
    rest.remove_prefix(taken);
  }
  unfinished_.erase(0, unfinished_.size() - rest.size());
}

void TerminalDecoder::pause(std::vector<InputEvent>& events) {
  if (unfinished_.size() == 2 && unfinished_[0] == escape && opens_sequence(unfinished_[1])) {
    tap_with_alt(key_of_character(unfinished_[1]), events);
  } else if (unfinished_.find_first_not_of(escape) == std::string::npos) {
    for (std::size_t left = unfinished_.size(); left > 0; --left) tap(Key::escape, std::nullopt, events);
  } else {
    return;
  }
  unfinished_.clear();
}

std::size_t TerminalDecoder::decode(std::string_view rest, std::vector<InputEvent>& events) {
  const char first = rest[0];
  if (std::exchange(after_return_, first == '\r') && first == '\n') return 1;
  if (first == escape) return decode_escape(rest, source_, events);
  if (static_cast<unsigned char>(first) >= 0x80) return decode_multibyte(rest, events);
  const bool visible = first >= ' ' && first <= '~';
  tap(key_of_character(first), visible ? std::optional{static_cast<char32_t>(first)} : std::nullopt, events);
  return 1;
}

}  // namespace tickweave
