#include "report.hpp"

#include <unistd.h>
#include <format>
#include <print>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace bench {
namespace {

std::string figure(double value, const std::string& unit) {
  const int decimals = value == 0 ? 0 : (value < 0.1 ? 4 : (value < 10 ? 2 : (value < 100 ? 1 : 0)));
  return std::format("{:.{}f} {}", value, decimals, unit);
}

void show_progress(const std::string& text) {
  if (::isatty(STDERR_FILENO) != 0) std::print(stderr, "\r\x1b[K{}", text);
}

void print_line(const std::array<std::string, 7>& cells) {
  std::string line = std::format("{:<26}{:>11}{:>12}  {:<13}{:>11}{:>10}  {}", cells[0], cells[1], cells[2], cells[3],
                                 cells[4], cells[5], cells[6]);
  show_progress("");
  std::println("{}", line.erase(line.find_last_not_of(' ') + 1));
  std::fflush(stdout);
}

}  // namespace

std::string grouped(std::int64_t number) {
  return number < 1000 ? std::to_string(number) : std::format("{},{:03}", grouped(number / 1000), number % 1000);
}

double percentile(std::vector<double> values, std::size_t percent) {
  std::ranges::sort(values);
  return values.at((values.size() - 1) * percent / 100);
}

std::optional<bool> Row::met() const {
  if (!target || (!peer.empty() && !theirs)) return std::nullopt;
  return theirs ? *theirs / ours >= *target : ours <= *target;
}

Report::Report(std::vector<std::string> only, int most_tasks) : only_(std::move(only)), most_tasks_(most_tasks) {}

bool Report::begins(const std::string& workload) const {
  const auto names_it = [&](const std::string& name) { return workload.starts_with(name); };
  if (!only_.empty() && std::ranges::none_of(only_, names_it)) return false;
  show_progress(
      std::format("{} s: {}...", (std::chrono::steady_clock::now() - began_) / std::chrono::seconds{1}, workload));
  return true;
}

std::vector<int> Report::within_limit(std::vector<int> sizes) const {
  std::erase_if(sizes, [this](int size) { return size > most_tasks_; });
  return sizes;
}

void Report::add(const Row& row) {
  if (rows_.empty()) print_line({"workload", "size", "tickweave", "beside", "its figure", "ratio", "target"});
  rows_.push_back(row);
  std::string verdict;
  if (const std::optional<bool> met = row.met()) {
    verdict = (row.theirs ? std::format("{:.3g}x", *row.target) : "at most " + figure(*row.target, row.unit)) +
              (*met ? " met" : " MISSED");
  }
  const std::string absent = row.peer.empty() ? "" : "skipped";
  print_line({row.workload, row.size, figure(row.ours, row.unit), row.peer,
              row.theirs ? figure(*row.theirs, row.unit) : absent,
              row.theirs ? std::format("{:.2f}x", *row.theirs / row.ours) : "", verdict});
}

void Report::add_frames(const std::string& workload, const std::string& size, const std::vector<double>& frames,
                        std::optional<double> p99_target_ms) {
  std::erase_if(frames_, [&](const FrameTimes& run) { return run.name.starts_with(workload); });
  std::vector<double>& times = frames_.emplace_back(FrameTimes{workload + ", " + size, frames}).milliseconds;
  for (double& time : times) time /= 1e6;
  add({workload + " p50", size, percentile(times, 50), "ms"});
  add({.workload = workload + " p99",
       .size = size,
       .ours = percentile(times, 99),
       .unit = "ms",
       .target = p99_target_ms});
  add({workload + " max", size, percentile(times, 100), "ms"});
}

void Report::skip(const std::string& peer, const std::string& cause) {
  const std::string line = std::format("{} was skipped: {}.\n", peer, cause);
  if (skipped_.find(line) == std::string::npos) skipped_ += line;
}

std::string Report::summary() const {
  const auto count = [this](bool met) {
    return std::ranges::count_if(rows_, [met](const Row& row) { return row.met() == met; });
  };
  return std::format("{}{} targets met, {} missed. A ratio is the other figure over tickweave's.", skipped_,
                     count(true), count(false));
}

std::string Report::json() const {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const auto& maybe) { return maybe ? Json(*maybe) : Json(); };
  Json all{{"rows", Json::array()}, {"frame_milliseconds", Json::object()}};
  for (const Row& row : rows_) {
    all["rows"].push_back({{"workload", row.workload},
                           {"size", row.size},
                           {"unit", row.unit},
                           {"tickweave", row.ours},
                           {"beside", row.peer},
                           {"its_figure", or_null(row.theirs)},
                           {"target", or_null(row.target)},
                           {"met", or_null(row.met())}});
  }
  for (const FrameTimes& run : frames_) all["frame_milliseconds"][run.name] = run.milliseconds;
  return all.dump(1) + '\n';
}

}  // namespace bench
