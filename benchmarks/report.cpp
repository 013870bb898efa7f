#include <fmt/core.h>

#include <limits>
#include <stdexcept>

#include "harness.hpp"

namespace bench {
namespace {

constexpr std::string_view line = "{:<22}{:>12}{:>14}  {:<12}{:>14}{:>9}  {}\n";

std::string figure(double value, const std::string& unit) {
  return fmt::format("{:.{}f} {}", value, value < 0.1 ? 4 : (value < 10 ? 2 : (value < 100 ? 1 : 0)), unit);
}

}  // namespace

std::vector<Measured> measure(const std::vector<std::unique_ptr<Contestant>>& contestants, Plan plan) {
  const auto run = [](Contestant& contestant, int steps, std::vector<double>& times) {
    double total = 0;
    for (int step = 0; step < steps; ++step) {
      contestant.prepare();
      const auto began = std::chrono::steady_clock::now();
      contestant.step();
      total += times.emplace_back(
          std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - began).count());
    }
    return total;
  };
  std::vector<double> untimed;
  for (const auto& contestant : contestants) run(*contestant, plan.warm_up, untimed);
  std::vector<Measured> results(contestants.size(), {std::numeric_limits<double>::infinity(), 0, {}});
  for (int repetition = 0; repetition < plan.repetitions; ++repetition) {
    for (std::size_t at = 0; at != contestants.size(); ++at) {
      Measured& measured = results[at];
      run(*contestants[at], plan.settle, untimed);
      const std::int64_t before = contestants[at]->operations();
      const double time = run(*contestants[at], plan.steps, measured.step_times);
      measured.operations = contestants[at]->operations();
      check(measured.operations > before, "a repetition did no work");
      check(measured.operations == results[0].operations, "the contestants did different amounts of work");
      measured.nanoseconds = std::min(measured.nanoseconds, time / static_cast<double>(measured.operations - before));
    }
  }
  return results;
}

std::unique_ptr<Contestant> stepping(std::function<std::size_t()> work) {
  struct Steps final : Contestant {
    void step() override { count += static_cast<std::int64_t>(each()); }
    [[nodiscard]] std::int64_t operations() const override { return count; }
    std::function<std::size_t()> each;
    std::int64_t count = 0;
  };
  auto steps = std::make_unique<Steps>();
  steps->each = std::move(work);
  return steps;
}

void check(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error{"the benchmark is wrong: " + what};
}

std::string grouped(std::int64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::optional<bool> Row::met() const {
  if (!target || (!peer.empty() && !theirs)) return std::nullopt;
  return theirs ? *theirs / ours >= *target : ours <= *target;
}

Report::Report(std::vector<std::string> only, int most_tasks) : only_(std::move(only)), most_tasks_(most_tasks) {}

bool Report::wants(const std::string& workload) const {
  return only_.empty() ||
         std::ranges::any_of(only_, [&](const std::string& name) { return workload.starts_with(name); });
}

std::vector<int> Report::within_limit(std::vector<int> sizes) const {
  std::erase_if(sizes, [this](int size) { return size > most_tasks_; });
  return sizes;
}

void Report::add(const Row& row) {
  if (rows_.empty()) fmt::print(line, "workload", "size", "tickweave", "peer", "its figure", "ratio", "target");
  rows_.push_back(row);
  std::string verdict;
  if (const std::optional<bool> met = row.met()) {
    verdict = (row.theirs ? fmt::format("{:.3g}x", *row.target) : "at most " + figure(*row.target, row.unit)) +
              (*met ? " met" : " MISSED");
  }
  const std::string absent = row.peer.empty() ? "" : "not installed";
  fmt::print(line, row.workload, row.size, figure(row.ours, row.unit), row.peer,
             row.theirs ? figure(*row.theirs, row.unit) : absent,
             row.theirs ? fmt::format("{:.2f}x", *row.theirs / row.ours) : "", verdict);
  std::fflush(stdout);
}

void Report::add_frames(const std::string& workload, const std::string& size, std::vector<double> frames,
                        std::optional<double> p99_target_ms) {
  std::ranges::sort(frames);
  const auto at = [&](std::size_t percent) { return frames[(frames.size() - 1) * percent / 100] / 1e6; };
  add({workload + " p50", size, at(50), "ms"});
  add({.workload = workload + " p99", .size = size, .ours = at(99), .unit = "ms", .target = p99_target_ms});
  add({workload + " max", size, at(100), "ms"});
}

std::string Report::summary() const {
  const auto count = [this](bool met) {
    return std::ranges::count_if(rows_, [met](const Row& row) { return row.met() == met; });
  };
  return fmt::format("{} targets met, {} missed. A ratio is the peer's figure over tickweave's.", count(true),
                     count(false));
}

}  // namespace bench
