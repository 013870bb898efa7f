#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <tickweave/core/finally.hpp>

#include "live/tool/child.hpp"

namespace tickweave::live {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Result<std::unique_ptr<Child>> Child::start(Role role, std::vector<std::string> command,
                                            std::vector<std::string> environment) {
  const auto refuse = [&](int cause) { return fail(command.front() + ": " + std::generic_category().message(cause)); };
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return refuse(errno);
  const auto [ours, theirs] = ends;
  ::fcntl(ours, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawnattr_init(&attributes);
  const Finally tidy{[&] {
    ::posix_spawn_file_actions_destroy(&actions);
    ::posix_spawnattr_destroy(&attributes);
    ::close(theirs);
  }};
  sigset_t none;
  sigemptyset(&none);
  ::posix_spawnattr_setsigmask(&attributes, &none);
  ::posix_spawnattr_setflags(
      &attributes, role == Role::build ? POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP : POSIX_SPAWN_SETSIGMASK);
  if (role == Role::build) {
    for (const int output : {STDOUT_FILENO, STDERR_FILENO})
      ::posix_spawn_file_actions_adddup2(&actions, theirs, output);
  } else {
    environment.push_back(std::string{channel_variable} + '=' + std::to_string(theirs));
  }
  for (char* const* inherited = environ; *inherited != nullptr; ++inherited) environment.emplace_back(*inherited);

  pid_t id = 0;
  const int error = ::posix_spawnp(&id, command.front().c_str(), &actions, &attributes, pointers_to(command).data(),
                                   pointers_to(environment).data());
  if (error == 0) return std::make_unique<Child>(role, id, ours);
  ::close(ours);
  return refuse(error);
}

Child::~Child() {
  if (ending_) return;
  ::kill(role_ == Role::build ? -id_ : id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

std::optional<Child::Ending> Child::ending() {
  if (int how = 0; !ending_ && ::waitpid(id_, &how, WNOHANG) == id_)
    ending_ = WIFSIGNALED(how) ? Ending{.signal = WTERMSIG(how)} : Ending{.status = WEXITSTATUS(how)};
  return ending_;
}

void Child::interrupt() const {
  if (!ending_) ::kill(-id_, SIGTERM);
}

std::string Child::Ending::text() const {
  if (signal == 0) return "ended with status " + std::to_string(status);
  return std::string{"crashed ("} + ::strsignal(signal) + ')';  // NOLINT(concurrency-mt-unsafe): there is one thread
}

void hold_signals() {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : ending_signals) sigaddset(&held, signal);
  ::pthread_sigmask(SIG_BLOCK, &held, nullptr);
}

bool asked_to_end() {
  sigset_t pending;
  ::sigpending(&pending);
  return std::ranges::any_of(ending_signals, [&pending](int signal) { return sigismember(&pending, signal) == 1; });
}

}  // namespace tickweave::live
