#pragma once

#include <optional>

#include "harness.hpp"

namespace bench {

/// One line of the results.
struct Row {
  std::string workload;
  std::string size;
  double ours = 0;
  std::string unit = "ns";
  std::string peer{};
  std::optional<double> theirs{};  ///< Nothing if the peer was skipped.
  std::optional<double> target{};  ///< The least ratio theirs / ours; or with no peer, the most that ours may be.

  [[nodiscard]] std::optional<bool> met() const;
};

struct FrameTimes {
  std::string name;
  std::vector<double> milliseconds;
};

/// Decides what runs, and prints each row as it comes.
class Report {
public:
  Report(std::vector<std::string> only, int most_tasks);

  /// Whether the workload is to run. If so, a terminal shows that it is running.
  [[nodiscard]] bool begins(const std::string& workload) const;

  /// Those of `sizes` that are within the limit on tasks.
  [[nodiscard]] std::vector<int> within_limit(std::vector<int> sizes) const;

  void add(const Row& row);

  /// Adds rows for the median, the 99th percentile and the longest of `frames`, which are in nanoseconds.
  void add_frames(const std::string& workload, const std::string& size, const std::vector<double>& frames,
                  std::optional<double> p99_target_ms = {});

  /// Says in the summary why a peer was left out.
  void skip(const std::string& peer, const std::string& cause);

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] const std::vector<FrameTimes>& frames() const { return frames_; }
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::string json() const;

private:
  std::vector<std::string> only_;
  int most_tasks_;
  std::vector<Row> rows_;
  std::vector<FrameTimes> frames_;  // Of each workload's largest size.
  std::string skipped_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// With thousands separated.
[[nodiscard]] std::string grouped(std::int64_t number);

/// The value that `percent` of the others do not exceed.
[[nodiscard]] double percentile(std::vector<double> values, std::size_t percent);

/// An SVG picture of each frame's time.
[[nodiscard]] std::string chart(const std::vector<FrameTimes>& runs);

void run_scheduling(Report& report);
void run_drawing(Report& report);
void run_frames(Report& report);
void run_pacing(Report& report);
void run_behaviours(Report& report);
void run_whole_game(Report& report);
void run_wide(Report& report);
void run_compiling(Report& report);

}  // namespace bench
