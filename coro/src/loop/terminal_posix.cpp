#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <tickweave/coro/loop/terminal.hpp>

namespace tickweave {

/// A crash or SIGKILL runs no destructor. So a small child process waits on a pipe that closes when this one ends, and
/// restores the terminal if nobody else has.
class Terminal::RawMode {
public:
  RawMode(int terminal, const termios& original) : terminal_(terminal), original_(original), raw_(original) {
    raw_.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw_.c_cc[VMIN] = 1;
    raw_.c_cc[VTIME] = 0;
    raw_.c_cc[VSUSP] = _POSIX_VDISABLE;  // A suspended game would leave the shell without echo.
    start_guardian();
    ::tcsetattr(terminal_, TCSANOW, &raw_);
  }
  RawMode(const RawMode&) = delete;
  RawMode& operator=(const RawMode&) = delete;

  ~RawMode() {
    ::tcsetattr(terminal_, TCSANOW, &original_);
    if (guardian_ > 0) {
      ::kill(guardian_, SIGKILL);
      while (::waitpid(guardian_, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
    if (lifeline_ >= 0) ::close(lifeline_);
  }

  [[nodiscard]] char end_of_input() const { return static_cast<char>(original_.c_cc[VEOF]); }

private:
  void start_guardian() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) return;
    lifeline_ = ends[1];
    ::fcntl(lifeline_, F_SETFD, FD_CLOEXEC);
    // The child keeps every signal blocked: Ctrl-C reaches it too, and it may have to act from the background.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    guardian_ = ::fork();
    if (guardian_ == 0) guard(ends[0]);
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    ::close(ends[0]);
  }

  // Only async-signal-safe calls are allowed here.
  [[noreturn]] void guard(int lifeline) const {
    // It must not keep the game's sockets and pipes open.
    constexpr int likely_descriptors = 1024;
    for (int other = 0; other < likely_descriptors || other <= lifeline_; ++other) {
      if (other != lifeline && other != terminal_) ::close(other);
    }
    char nothing = 0;
    termios current{};
    if (::read(lifeline, &nothing, 1) == 0 && ::tcgetattr(terminal_, &current) == 0 &&
        current.c_lflag == raw_.c_lflag && current.c_cc[VSUSP] == raw_.c_cc[VSUSP]) {
      ::tcsetattr(terminal_, TCSANOW, &original_);
    }
    ::_exit(0);
  }

  int terminal_;
  termios original_;
  termios raw_;
  int lifeline_ = -1;
  pid_t guardian_ = -1;
};

Terminal::Terminal() : Terminal(Options{}) {}

Terminal::Terminal(Options options) : options_(options) {
  if (termios original{}; ::tcgetattr(options.descriptor, &original) == 0) {
    raw_mode_ = std::make_unique<RawMode>(options.descriptor, original);
  } else {
    decoder_ = TerminalDecoder{TerminalDecoder::Source::script};
  }
}

Terminal::~Terminal() = default;

void Terminal::poll(std::vector<InputEvent>& events) {
  if (ended_) return;
  // Asking first avoids O_NONBLOCK, which is shared with the shell and would outlive the process.
  pollfd request{.fd = options_.descriptor, .events = POLLIN, .revents = 0};
  if (::poll(&request, 1, 0) <= 0) {
    decoder_.pause(events);
    return;
  }
  std::array<char, 4096> buffer{};
  const ssize_t got = ::read(options_.descriptor, buffer.data(), buffer.size());
  if (got < 0 && (errno == EINTR || errno == EAGAIN)) return;

  const std::string_view bytes{buffer.data(), got > 0 ? static_cast<std::size_t>(got) : 0};
  const std::size_t end = raw_mode_ ? bytes.find(raw_mode_->end_of_input()) : std::string_view::npos;
  decoder_.feed(bytes.substr(0, end), events);
  ended_ = bytes.empty() || end != std::string_view::npos;
  if (!ended_) return;
  decoder_.pause(events);
  if (options_.quit_at_end) events.push_back(InputEvent::quit());
}

}  // namespace tickweave
