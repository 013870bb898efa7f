#include "flags.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

namespace tickweave::detail {
namespace {

// CLI11 would wrap a negative number round, and read 010 as octal.
template <class T>
CLI::Validator decimal(T lowest, T highest) {
  const std::string range =
      "a number from " + CLI::detail::to_string(lowest) + " to " + CLI::detail::to_string(highest);
  return {[=](std::string& text) {
            T value{};
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
            const bool valid =
                error == std::errc{} && end == text.data() + text.size() && value >= lowest && value <= highest;
            if (valid && std::is_integral_v<T>) text = std::to_string(value);
            return valid ? "" : "must be " + range;
          },
          ""};
}

// Either may not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  const auto resolved = [&](const std::filesystem::path& path) {
    return weakly_canonical(absolute(path, ignored), ignored);
  };
  if (exists(a, ignored)) return is_regular_file(a, ignored) && equivalent(a, b, ignored);
  return resolved(a) == resolved(b);
}

}  // namespace

std::variant<Flags, int> parse_flags(int argc, char** argv, const RunOptions& options) {
  Flags flags;
  CLI::App app{options.title};
  app.add_flag("--headless", flags.headless, "No window, and virtual time: as fast as it can");
  app.add_flag("--realtime", flags.realtime, "No window, but paced");
  app.add_option("--ticks", flags.ticks, "Quit after this many ticks")->transform(decimal<std::int64_t>(0, INT64_MAX));
  app.add_option("--save", flags.save, "Save the game to this file at exit");
  app.add_option("--screenshot", flags.screenshot, "Write the last frame to this PNG at exit");
  app.add_flag("--stats", flags.stats, "Print frame times at exit");
  app.add_option("--reload-every", flags.reload_every, "Replace the game with its own snapshot after every Nth tick")
      ->transform(decimal<std::int64_t>(1, INT64_MAX));
  app.add_option("--rewind", flags.rewind, "At exit, go back by this many ticks before printing and saving")
      ->transform(decimal<std::int64_t>(0, INT64_MAX));

  std::vector<CLI::Option*> not_for_replays{
      app.add_option("--rate", flags.rate, "Ticks per second")
          ->transform(decimal(TickRate::slowest, TickRate::fastest)),
      app.add_option("--seed", flags.seed, "For a new game")->transform(decimal<std::uint64_t>(0, UINT64_MAX)),
      app.add_option("--load", flags.load, "Start from this save")};
  if (options.bot) not_for_replays.push_back(app.add_flag("--autoplay", flags.autoplay, "A bot plays"));
  if (options.recording) {
    not_for_replays.push_back(app.add_option("--record", flags.record, "Record the game to this file"));
    CLI::Option* const replay = app.add_option("--replay", flags.replay, "Replay this recording");
    for (CLI::Option* const other : not_for_replays) replay->excludes(other);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  flags.headless = flags.headless || flags.realtime;
  return flags;
}

Result<> check_files_differ(const Flags& flags) {
  const std::array<std::pair<std::string, std::optional<std::string>>, 5> files{{{"--load", flags.load},
                                                                                 {"--save", flags.save},
                                                                                 {"--record", flags.record},
                                                                                 {"--replay", flags.replay},
                                                                                 {"--screenshot", flags.screenshot}}};
  for (auto first = files.begin(); first != files.end(); ++first) {
    for (auto second = first + 1; second != files.end(); ++second) {
      if (!first->second || !second->second || (first->first == "--load" && second->first == "--save")) continue;
      if (same_file(*first->second, *second->second))
        return fail(*second->second + ": is given to both " + first->first + " and " + second->first);
    }
  }
  return {};
}

}  // namespace tickweave::detail
