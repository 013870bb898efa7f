#pragma once

#include <functional>
#include <string>
#include <vector>

/// A child process whose stdout and stderr go to one pipe. It is killed if it outlives this object.
class Process {
public:
  /// Runs `body` in a copy of this process, which exits with what that returns.
  explicit Process(const std::function<int()>& body);

  /// Runs a program. Each of `environment` is NAME=value to set a variable, or NAME to remove it.
  explicit Process(std::vector<std::string> command, const std::vector<std::string>& environment = {});

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Blocks until the output so far contains `text`. False if the output ends first.
  bool read_until(const std::string& text);

  void signal(int number) const;
  [[nodiscard]] int id() const { return id_; }

  /// Lets it outlive this object.
  void detach() { id_ = -1; }

  /// Blocks until it and any children of its own have ended. Gives its exit status, or minus the signal that killed it.
  int finish();

  std::string output;

private:
  bool read_some();

  int id_ = -1;
  int pipe_ = -1;
};
