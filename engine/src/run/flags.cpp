#include "options.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

namespace demo {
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

}  // namespace

std::variant<Options, int> parse_options(int argc, char** argv) {
  Options options;
  CLI::App app{"A small adventure, made with tickweave."};
  app.add_flag("--headless", options.headless, "No window, and virtual time: as fast as it can");
  app.add_flag("--realtime", options.realtime, "No window, but paced");
  auto* const autoplay = app.add_flag("--autoplay", options.autoplay, "A bot plays, and quits on winning");
  app.add_option("--ticks", options.ticks, "Quit after this many ticks")
      ->transform(decimal<std::int64_t>(0, INT64_MAX));
  auto* const rate = app.add_option("--rate", options.rate, "Ticks per second (60)")->transform(decimal(0.001, 1e6));
  auto* const seed =
      app.add_option("--seed", options.seed, "For a new game (1)")->transform(decimal<std::uint64_t>(0, UINT64_MAX));
  app.add_option("--save", options.save, "Save the game to this file at exit");
  auto* const load = app.add_option("--load", options.load, "Start from this save");
  auto* const record = app.add_option("--record", options.record, "Record the game to this file");
  app.add_option("--replay", options.replay, "Replay this recording")->excludes(autoplay, rate, seed, load, record);
  app.add_option("--screenshot", options.screenshot, "Write the last frame to this PNG at exit");
  app.add_flag("--stats", options.stats, "Print frame times at exit");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  options.headless = options.headless || options.realtime;
  return options;
}

}  // namespace demo
