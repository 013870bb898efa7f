#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <tickweave/core/archive.hpp>
#include <vector>

namespace tickweave {

/// Gives the text for a key in the player's language, or the key itself if it has none.
using Translator = std::function<std::string(std::string_view key)>;

/// Text for the player, kept as a key and arguments. It is put into words only when it is shown, so the language never
/// reaches a save. With no translator the key is the text: `tw::Phrase{"Slay {0} {1}", 5, tw::Phrase{"rats"}}`.
struct Phrase {
  struct Argument {
    std::string text;
    bool is_key = false;
    friend bool operator==(const Argument&, const Argument&) = default;
    void sync(Archive& archive);
  };

  Phrase() = default;

  /// An argument is an integer, a string that is shown as it is, or a Phrase without arguments, which is translated.
  template <std::convertible_to<std::string_view> Key, class... Args>
  Phrase(const Key& text, const Args&... args) : key(std::string_view{text}), arguments{argument(args)...} {}

  [[nodiscard]] bool empty() const { return key.empty(); }

  /// The translation of its key, with `{0}`, `{1}` and so on replaced by its arguments.
  [[nodiscard]] std::string in_words(const Translator& translate = {}) const;

  friend bool operator==(const Phrase&, const Phrase&) = default;
  void sync(Archive& archive);

  std::string key;
  std::vector<Argument> arguments;

private:
  static Argument argument(std::integral auto number) { return {std::to_string(number)}; }
  static Argument argument(const std::convertible_to<std::string_view> auto& text) {
    return {std::string{std::string_view{text}}};
  }
  static Argument argument(const Phrase& phrase);
};

}  // namespace tickweave
