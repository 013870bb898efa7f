// How well the loop keeps real time, and how soon it quits.

#include <SFML/Window/Window.hpp>
#include <csignal>
#include <ctime>
#include <thread>
#include <tickweave/engine.hpp>
#include <tickweave/render/window.hpp>

#include "report.hpp"

namespace bench {
namespace {

namespace tw = tickweave;
using namespace std::chrono_literals;
using RealClock = std::chrono::steady_clock;

/// Notes when each frame of five seconds at 60 Hz begins.
class Beats {
public:
  /// False once it has enough.
  bool note() {
    times_.push_back(RealClock::now());
    if (times_.size() == 1) first_cpu_ = std::clock();
    if (times_.size() <= frames) return true;
    cpu_percent = 100.0 * static_cast<double>(std::clock() - first_cpu_) / CLOCKS_PER_SEC /
                  tw::to_seconds(times_.back() - times_.front());
    return false;
  }

  [[nodiscard]] double median_error_us() const {
    std::vector<double> errors;
    for (std::size_t at = 1; at != times_.size(); ++at) errors.push_back(error_ms(at - 1, at) * 1000);
    return percentile(errors, 50);
  }

  [[nodiscard]] double drift_ms() const { return error_ms(0, frames); }

  double cpu_percent = 0;

private:
  static constexpr std::size_t frames = 300;

  [[nodiscard]] double error_ms(std::size_t from, std::size_t to) const {
    return std::abs(tw::to_milliseconds(times_.at(to) - times_.at(from) - (tick_time * static_cast<int>(to - from))));
  }

  std::vector<RealClock::time_point> times_;
  std::clock_t first_cpu_ = 0;
};

tw::Task<> beat(Beats& beats) {
  for (bool more = true; more; more = beats.note()) co_await tw::next_tick();
}

std::optional<Beats> pace_with_sfml() {
  if (!tw::open_window()) return std::nullopt;
  // It is never opened, so that it has the limiter and nothing to draw.
  sf::Window window;
  window.setFramerateLimit(60);
  Beats beats;
  for (bool more = true; more; more = beats.note()) window.display();
  return beats;
}

void run_beats(Report& report) {
  Beats ours;
  tw::Engine{std::make_unique<tw::Headless>(tw::Size{640, 360})}.run(beat(ours));
  const std::optional<Beats> sfml = pace_with_sfml();
  if (!sfml) report.skip("SFML", "there is no display");
  const auto theirs = [&](auto figure) { return sfml ? std::optional{std::invoke(figure, *sfml)} : std::nullopt; };
  report.add({"pacing error", "5 s", ours.median_error_us(), "us", "SFML", theirs(&Beats::median_error_us), 3});
  report.add({"pacing drift", "5 s", ours.drift_ms(), "ms", "SFML", theirs(&Beats::drift_ms)});
  report.add({.workload = "pacing drift", .size = "5 s", .ours = ours.drift_ms(), .unit = "ms", .target = 1});
  report.add({"pacing CPU", "5 s", ours.cpu_percent, "%", "SFML", theirs(&Beats::cpu_percent)});
  report.add({.workload = "pacing CPU", .size = "5 s", .ours = ours.cpu_percent, .unit = "%", .target = 2});
}

struct CloseButton final : tw::EventSource {
  void poll(std::vector<tw::InputEvent>& events) override {
    if (clicked) events.push_back(tw::InputEvent::quit());
  }
  std::atomic<bool> clicked = false;
};

// The longest of 20 tries, each asked for at another point of the loop's sleep.
double time_to_quit_ms(tw::Stop way) {
  double longest = 0;
  for (int attempt = 0; attempt < 20; ++attempt) {
    CloseButton button;
    tw::Loop loop{{.rate = 1}};
    loop.add_source(button);
    std::atomic<RealClock::time_point> asked;
    const std::jthread user{[&] {
      std::this_thread::sleep_for(20ms + (attempt * 210us));
      asked = RealClock::now();
      if (way == tw::Stop::signal) std::raise(SIGTERM);
      button.clicked = way == tw::Stop::quit;
    }};
    check(loop.run(tw::delay(1h)) == way, "the loop stopped for another reason");
    longest = std::max(longest, tw::to_milliseconds(RealClock::now() - asked.load()));
  }
  return longest;
}

}  // namespace

void run_pacing(Report& report) {
  if (report.begins("pacing")) run_beats(report);
  if (!report.begins("quit")) return;
  for (const auto& [name, way] :
       {std::pair{"quit on an event", tw::Stop::quit}, {"quit on a signal", tw::Stop::signal}})
    report.add({.workload = name, .size = "1 Hz", .ours = time_to_quit_ms(way), .unit = "ms", .target = 10});
}

}  // namespace bench
