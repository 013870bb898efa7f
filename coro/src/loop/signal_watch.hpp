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

/// While it lives, the first SIGINT or SIGTERM calls `on_first`, and a second ends the process. It has a thread of its
/// own, because a stuck game never comes back to its loop.
class SignalWatch {
public:
  explicit SignalWatch(std::function<void()> on_first) {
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
  asio::io_context context_;
  asio::signal_set signals_{context_, SIGINT, SIGTERM};
  std::jthread thread_;
};

}  // namespace tickweave::detail
