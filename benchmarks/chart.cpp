#include <algorithm>
#include <cmath>
#include <format>
#include <span>

#include "report.hpp"

namespace bench {
namespace {

constexpr int left = 70;
constexpr std::size_t plot_width = 700;
constexpr int plot_height = 130;
constexpr int panel_height = plot_height + 50;
constexpr double lowest = 0.001;  // In milliseconds, on a logarithmic scale.
constexpr double highest = 100;

double y_of(double milliseconds) {
  return plot_height * std::log(highest / std::clamp(milliseconds, lowest, highest)) / std::log(highest / lowest);
}

std::string level(double milliseconds, std::string_view stroke) {
  return std::format(R"(<path d="M0 {:.1f}h{}" stroke="{}"/>)", y_of(milliseconds), plot_width, stroke);
}

std::string panel(const FrameTimes& run) {
  const std::vector<double>& times = run.milliseconds;
  std::string svg =
      std::format(R"(<text y="-10">{}: {} frames; p50 {:.3g} ms, p99 {:.3g} ms, max {:.3g} ms</text>)", run.name,
                  grouped(std::ssize(times)), percentile(times, 50), percentile(times, 99), percentile(times, 100));
  for (const double time : {0.001, 0.01, 0.1, 1.0, 10.0, 100.0}) {
    svg += level(time, "#ddd");
    svg += std::format(R"(<text x="-8" y="{:.1f}" text-anchor="end">{} ms</text>)", y_of(time) + 4, time);
  }
  svg += level(1000.0 / 60, "#c33");
  svg += std::format(R"(<text x="{}" y="{:.1f}" fill="#c33">60 Hz</text>)", plot_width + 6, y_of(1000.0 / 60) + 4);

  // Each column shows the longest of its frames, so that no spike is lost.
  svg += R"(<polyline fill="none" stroke="#247" points=")";
  const std::size_t columns = std::min(times.size(), plot_width);
  for (std::size_t column = 0; column != columns; ++column) {
    const std::size_t first = column * times.size() / columns;
    const auto frames = std::span{times}.subspan(first, ((column + 1) * times.size() / columns) - first);
    svg += std::format("{},{:.1f} ", column * plot_width / columns, y_of(std::ranges::max(frames)));
  }
  return svg + "\"/>";
}

}  // namespace

std::string chart(const std::vector<FrameTimes>& runs) {
  std::string svg = std::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="12">)"
      R"(<rect width="100%" height="100%" fill="#fff"/>)",
      plot_width + left + 50, std::max<std::size_t>(runs.size(), 1) * panel_height);
  int top = 30;
  for (const FrameTimes& run : runs) {
    svg += std::format("\n<g transform=\"translate({} {})\">{}</g>", left, top, panel(run));
    top += panel_height;
  }
  return svg + "\n</svg>\n";
}

}  // namespace bench
