#include <charconv>
#include <tickweave/gameplay/script/phrase.hpp>

namespace tickweave {

Phrase::Argument Phrase::argument(const Phrase& phrase) {
  if (!phrase.arguments.empty()) throw Misuse{"the argument '" + phrase.key + "' of a Phrase cannot have arguments"};
  return {phrase.key, true};
}

std::string Phrase::in_words(const Translator& translate) const {
  const auto look_up = [&](const std::string& text) { return translate && !text.empty() ? translate(text) : text; };
  std::string words = look_up(key);
  if (arguments.empty()) return words;
  for (std::size_t at = words.find('{'); at != std::string::npos; at = words.find('{', at)) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(words.data() + at + 1, words.data() + words.size(), number);
    if (error != std::errc{} || *end != '}' || number >= arguments.size()) {
      ++at;
      continue;
    }
    const Argument& given = arguments[number];
    const std::string value = given.is_key ? look_up(given.text) : given.text;
    words.replace(at, static_cast<std::size_t>(end - words.data()) + 1 - at, value);
    at += value.size();
  }
  return words;
}

void Phrase::Argument::sync(Archive& archive) { archive("text", text, "is_key", is_key); }

void Phrase::sync(Archive& archive) { detail::sync_unless_blank(archive, "text", key, "arguments", arguments); }

}  // namespace tickweave
