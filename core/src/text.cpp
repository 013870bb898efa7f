#include <utf8.h>

#include <array>
#include <cstdio>
#include <iterator>
#include <tickweave/core/text.hpp>

namespace tickweave {

void decode_utf8(std::string_view text, std::u32string& decoded) {
  decoded.clear();
  const std::string_view::const_iterator invalid = utf8::find_invalid(text.begin(), text.end());
  utf8::unchecked::utf8to32(text.begin(), invalid, std::back_inserter(decoded));
  text = {invalid, text.end()};
  if (text.empty()) return;
  // The terminator ends a sequence that was cut short, which the library would otherwise throw on.
  decoded += utf8::utf8to32(utf8::replace_invalid(std::string{text} + '\0'));
  decoded.pop_back();
}

std::u32string decode_utf8(std::string_view text) {
  std::u32string decoded;
  decode_utf8(text, decoded);
  return decoded;
}

std::string encode_utf8(std::u32string_view text) {
  std::string encoded;
  for (const char32_t character : text) {
    const bool valid = character < 0xd800 || (character > 0xdfff && character <= 0x10ffff);
    utf8::append(valid ? character : U'\ufffd', std::back_inserter(encoded));
  }
  return encoded;
}

std::string printable(std::string_view text) {
  std::string line;
  for (const char32_t character : decode_utf8(text)) {
    if (character < 0x20 || (character >= 0x7f && character < 0xa0)) {
      std::array<char, 8> escape{};
      std::snprintf(escape.data(), escape.size(), "\\u%04x", static_cast<unsigned>(character));
      line += escape.data();
    } else {
      utf8::append(character, std::back_inserter(line));
    }
  }
  return line;
}

std::string to_text(Duration time) {
  const bool brief = time < std::chrono::microseconds{999'500};
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), brief ? "%.3g ms" : "%.1f s",
                brief ? to_milliseconds(time) : to_seconds(time));
  return text.data();
}

}  // namespace tickweave
