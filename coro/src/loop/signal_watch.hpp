#pragma once

#include <utility>
// clang-format off
#include <asio/io_context.hpp>
#include <asio/signal_set.hpp>
// clang-format on
#include <csignal>
#include <functional>
#include <thread>

namespace tickweave::detail {

/// Puts a signal's handler back as it was. Asio leaves the default instead.
class SavedHandler {
public:
  explicit SavedHandler(int signal) : signal_(signal) { ::sigaction(signal_, nullptr, &saved_); }
  SavedHandler(const SavedHandler&) = delete;
  SavedHandler& operator=(const SavedHandler&) = delete;

  /// Called once Asio has taken the signal. If it had it already, it is Asio's to give up.
  void note_taken() { was_asios_ = current().sa_handler == saved_.sa_handler; }

  ~SavedHandler() {
    if (!was_asios_ && current().sa_handler == SIG_DFL) ::sigaction(signal_, &saved_, nullptr);
  }

private:
  [[nodiscard]] struct sigaction current() const {
    struct sigaction action{};
    ::sigaction(signal_, nullptr, &action);
    return action;
  }

  int signal_;
  struct sigaction saved_{};
  bool was_asios_ = false;
};

/// While it lives, the first SIGINT or SIGTERM calls `on_first`, and a second ends the process. It has a thread of its
/// own, because a stuck game never comes back to its loop.
class SignalWatch {
public:
  explicit SignalWatch(std::function<void()> on_first) {
    interrupt_.note_taken();
    terminate_.note_taken();
    signals_.async_wait([this, on_first = std::move(on_first)](std::error_code, int) {
      on_first();
      signals_.async_wait([](std::error_code, int second) {
        std::signal(second, SIG_DFL);
        std::raise(second);
      });
    });
    thread_ = std::jthread{[this] { context_.run(); }};
  }
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch() { context_.stop(); }

private:
  SavedHandler interrupt_{SIGINT};
  SavedHandler terminate_{SIGTERM};
  asio::io_context context_;
  asio::signal_set signals_{context_, SIGINT, SIGTERM};
  std::jthread thread_;
};

}  // namespace tickweave::detail
