#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

inline constexpr std::chrono::nanoseconds tick_time{16'666'667};

/// One implementation, set up for one workload.
class Contestant {
public:
  virtual ~Contestant() = default;

  /// Runs before each step, untimed.
  virtual void prepare() {}
  virtual void step() = 0;

  /// Runs after each step, untimed.
  virtual void review() {}

  /// The operations so far, as counted by the code that did them.
  [[nodiscard]] virtual std::int64_t operations() const = 0;
};

using Contestants = std::vector<std::unique_ptr<Contestant>>;

struct Plan {
  int warm_up = 2;  ///< Steps.
  int steps = 10;   ///< In each repetition.
  int repetitions = 5;
  int settle = 1;  ///< Untimed steps before each repetition, since the other contestants have emptied the caches.
  int batch = 1;   ///< Steps between readings of the clock, where one is so short that reading it would count.
};

struct Measured {
  double nanoseconds = 0;  ///< Per operation, in the best repetition.
  std::int64_t operations = 0;
  std::vector<double> step_times;  ///< In nanoseconds.
};

/// The contestants take turns at each repetition, so that a slow spell of the machine falls on them all. Throws unless
/// they all count the same operations.
[[nodiscard]] std::vector<Measured> measure(const Contestants& contestants, Plan plan);

[[nodiscard]] Measured measure(std::unique_ptr<Contestant> contestant, Plan plan);

/// A contestant whose step is a function that returns how many operations it did.
[[nodiscard]] std::unique_ptr<Contestant> stepping(std::function<std::size_t()> work);

/// Runs `work` on a thread of its own, which starts with an empty frame pool and gives its memory back.
void isolated(const std::function<void()>& work);

/// Throws if a workload did not do its work.
void check(bool holds, const std::string& what);

/// How often this thread has called operator new.
[[nodiscard]] std::int64_t allocations();

/// The process's own resident memory, or zero where the system does not say.
[[nodiscard]] double resident_bytes();

}  // namespace bench
