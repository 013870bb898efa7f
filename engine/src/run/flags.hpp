#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace demo {

struct Options {
  bool headless = false;
  bool realtime = false;
  bool autoplay = false;
  bool stats = false;
  std::optional<std::int64_t> ticks;
  double rate = 60;
  std::uint64_t seed = 1;
  std::optional<std::string> save;
  std::optional<std::string> load;
  std::optional<std::string> record;
  std::optional<std::string> replay;
  std::optional<std::string> screenshot;
};

/// The options, or an exit status if help was shown or a flag was wrong.
[[nodiscard]] std::variant<Options, int> parse_options(int argc, char** argv);

}  // namespace demo
