#include "harness.hpp"

#include <algorithm>
#include <fstream>
#include <future>
#include <limits>
#include <stdexcept>

namespace bench {

std::vector<Measured> measure(const Contestants& contestants, Plan plan) {
  const auto run = [plan](Contestant& contestant, int steps, std::vector<double>& times) {
    double total = 0;
    for (int step = 0; step < steps; step += plan.batch) {
      contestant.prepare();
      const auto began = std::chrono::steady_clock::now();
      for (int done = 0; done < plan.batch; ++done) contestant.step();
      total += times.emplace_back(
          std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - began).count());
      contestant.review();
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

Measured measure(std::unique_ptr<Contestant> contestant, Plan plan) {
  Contestants alone;
  alone.push_back(std::move(contestant));
  return measure(alone, plan).front();
}

void isolated(const std::function<void()>& work) { std::async(std::launch::async, work).get(); }

double resident_bytes() {
  double kilobytes = 0;
  std::ifstream status{"/proc/self/status"};
  for (std::string word; status >> word;) {
    if (word == "RssAnon:") status >> kilobytes;
  }
  return kilobytes * 1024;
}

}  // namespace bench
