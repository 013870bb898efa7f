#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace bench {

/// One implementation, set up for one workload.
class Contestant {
public:
  virtual ~Contestant() = default;

  /// Runs before each step, untimed.
  virtual void prepare() {}
  virtual void step() = 0;

  /// The operations so far, as counted by the code that did them.
  [[nodiscard]] virtual std::int64_t operations() const = 0;
};

struct Plan {
  int warm_up = 2;  ///< Steps.
  int steps = 10;   ///< In each repetition.
  int repetitions = 5;
  int settle = 1;  ///< Untimed steps before each repetition, since the other contestants have emptied the caches.
};

struct Measured {
  double nanoseconds = 0;  ///< Per operation, in the best repetition.
  std::int64_t operations = 0;
  std::vector<double> step_times;  ///< In nanoseconds.
};

/// The contestants take turns at each repetition, so that a slow spell of the machine falls on them all.
[[nodiscard]] std::vector<Measured> measure(const std::vector<std::unique_ptr<Contestant>>& contestants, Plan plan);

/// A contestant whose step is a function that returns how many operations it did.
[[nodiscard]] std::unique_ptr<Contestant> stepping(std::function<std::size_t()> work);

/// One line of the results.
struct Row {
  std::string workload;
  std::string size;
  double ours = 0;
  std::string unit = "ns";
  std::string peer{};
  std::optional<double> theirs{};  ///< Nothing if the peer is not installed.
  std::optional<double> target{};  ///< The least ratio theirs / ours; or with no peer, the most that ours may be.

  [[nodiscard]] std::optional<bool> met() const;
};

/// Decides what runs, and prints each row as it comes.
class Report {
public:
  Report(std::vector<std::string> only, int most_tasks);

  [[nodiscard]] bool wants(const std::string& workload) const;

  /// Those of `sizes` that are within the limit on tasks.
  [[nodiscard]] std::vector<int> within_limit(std::vector<int> sizes) const;

  void add(const Row& row);

  /// Adds rows for the median, the 99th percentile and the longest of `frames`, in nanoseconds.
  void add_frames(const std::string& workload, const std::string& size, std::vector<double> frames,
                  std::optional<double> p99_target_ms = {});

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] std::string summary() const;

private:
  std::vector<std::string> only_;
  int most_tasks_;
  std::vector<Row> rows_;
};

/// Throws if a workload did not do its work.
void check(bool holds, const std::string& what);

/// With thousands separated.
[[nodiscard]] std::string grouped(std::int64_t number);

void run_scheduling(Report& report);
void run_drawing(Report& report);

}  // namespace bench
