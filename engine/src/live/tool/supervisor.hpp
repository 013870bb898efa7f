#pragma once

#include <functional>

#include "live/tool/child.hpp"
#include "live/tool/frame.hpp"
#include "live/tool/watcher.hpp"

namespace tickweave::live {

struct Project {
  std::filesystem::path build;  ///< The CMake build tree.
  std::vector<std::filesystem::path> watched;
  std::vector<std::string> command;  ///< The program, whose file has the name of its target, and its arguments.
};

/// Builds a game whenever its files change, and hands it from each process to the next. See protocol.hpp.
class Supervisor {
public:
  explicit Supervisor(Project project) : project_(std::move(project)), watcher_(project_.watched) {}

  /// Until the game or the user ends it. Gives the exit status.
  int run();

private:
  using RealClock = std::chrono::steady_clock;

  [[nodiscard]] bool build();
  void reload();
  [[nodiscard]] Result<Message> start_successor();
  [[nodiscard]] Result<Message> hear_from_successor(Duration patience);
  void fetch_estate();
  void end_game();

  /// Attends to everything until `done` holds or `patience` runs out, and says whether it holds.
  bool wait_until(const std::function<bool()>& done, Duration patience = std::chrono::years{1});
  void serve_game();
  void keep(Estate estate);
  void set_problem(const std::string& problem);

  Project project_;
  Watcher watcher_;
  Frame frame_;
  Changes changes_;
  std::optional<int> exit_status_;  // Set once it is to end.
  std::string build_problem_;
  std::pair<std::filesystem::file_time_type, std::filesystem::file_time_type> last_build_;  // From and to.
  std::filesystem::file_time_type running_version_;                                         // Of the program.

  Estate estate_;        // The last good one.
  bool handed_ = false;  // The game has given that, and stands still.

  std::unique_ptr<Child> build_;
  std::unique_ptr<Child> game_;
  std::unique_ptr<Child> successor_;
};

}  // namespace tickweave::live
