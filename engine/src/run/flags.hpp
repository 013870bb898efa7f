#pragma once

#include <tickweave/engine/run.hpp>
#include <variant>

namespace tickweave::detail {

/// The command line of a game that uses run().
struct Flags {
  bool headless = false;
  bool realtime = false;
  bool autoplay = false;
  bool stats = false;
  std::optional<std::int64_t> ticks;
  std::optional<std::int64_t> reload_every;
  std::optional<std::int64_t> rewind;
  std::optional<double> rate;
  std::optional<std::uint64_t> seed;
  std::optional<std::string> save;
  std::optional<std::string> load;
  std::optional<std::string> record;
  std::optional<std::string> replay;
  std::optional<std::string> screenshot;
};

/// The flags, or an exit status if help was shown or one was wrong.
[[nodiscard]] std::variant<Flags, int> parse_flags(int argc, char** argv, const RunOptions& options);

/// Fails if one flag would overwrite the file that another names. Saving over the save that was loaded is allowed.
[[nodiscard]] Result<> check_files_differ(const Flags& flags);

}  // namespace tickweave::detail
