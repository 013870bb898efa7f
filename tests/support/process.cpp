#include "support/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <utility>

Process::Process(const std::function<int()>& body) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error{"cannot create a pipe"};
  std::fflush(nullptr);
  id_ = ::fork();
  if (id_ < 0) throw std::runtime_error{"cannot fork"};
  if (id_ == 0) {
    ::dup2(ends[1], STDOUT_FILENO);
    ::dup2(ends[1], STDERR_FILENO);
    // Catch2's handlers would report the child's end as a failed test.
    for (const int number : {SIGINT, SIGTERM, SIGABRT}) std::signal(number, SIG_DFL);
    int status = 99;
    try {
      status = body();
    } catch (const std::exception& error) {
      std::puts(error.what());
    }
    std::fflush(nullptr);
    ::_exit(status);
  }
  ::close(ends[1]);
  pipe_ = ends[0];
}

Process::Process(std::vector<std::string> command, const std::vector<std::string>& environment)
    : Process([&] {
        for (const std::string& setting : environment) {
          const std::size_t equals = setting.find('=');
          if (equals == std::string::npos) {
            ::unsetenv(setting.c_str());
          } else {
            ::setenv(setting.substr(0, equals).c_str(), setting.substr(equals + 1).c_str(), 1);
          }
        }
        std::vector<char*> words(command.size() + 1);
        for (std::size_t at = 0; at != command.size(); ++at) words[at] = command[at].data();
        ::execvp(words[0], words.data());
        std::perror(words[0]);
        return 127;
      }) {}

Process::~Process() {
  if (id_ > 0) {
    signal(SIGKILL);
    ::waitpid(id_, nullptr, 0);
  }
  ::close(pipe_);
}

bool Process::read_some() {
  std::array<char, 4096> buffer{};
  const ssize_t got = ::read(pipe_, buffer.data(), buffer.size());
  if (got > 0) output.append(buffer.data(), static_cast<std::size_t>(got));
  return got > 0;
}

bool Process::read_until(const std::string& text) {
  while (output.find(text) == std::string::npos) {
    if (!read_some()) return false;
  }
  return true;
}

void Process::signal(int number) const {
  if (id_ > 0) ::kill(id_, number);
}

int Process::finish() {
  while (read_some()) {
  }
  int status = 0;
  ::waitpid(std::exchange(id_, -1), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}
