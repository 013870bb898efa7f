#pragma once

#include <utility>
// clang-format off
#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>
// clang-format on
#include <algorithm>
#include <atomic>
#include <tickweave/coro/loop/loop.hpp>

namespace tickweave::detail {

/// All that a Loop needs of Asio: completed I/O, other threads, and a sleep that either can cut short.
class Reactor final : public Workers {
public:
  Reactor() = default;
  Reactor(const Reactor&) = delete;
  Reactor& operator=(const Reactor&) = delete;
  ~Reactor() override {
    if (pool_) pool_->join();
  }

  [[nodiscard]] asio::io_context& io() { return io_; }

  void start(std::shared_ptr<BackgroundWork> work) override {
    if (!pool_) pool_.emplace(std::max(2U, std::thread::hardware_concurrency()));
    asio::post(*pool_, [this, work = std::move(work)]() mutable {
      if (!work->stop.stop_requested()) work->run();
      asio::post(io_, [done = std::move(work)] {
        if (done->waiter != nullptr) done->waiter->wake();
      });
    });
  }

  /// Runs the handlers that are ready: a bounded number, so that those which keep posting others cannot hold up a
  /// frame.
  void poll() {
    constexpr int max_handlers = 10'000;
    if (io_.stopped()) io_.restart();  // The game's own code stopped it.
    for (int ran = 0; ran < max_handlers && io_.poll_one() > 0;) ++ran;
  }

  /// Returns at `time`, or sooner if anything else completes.
  void sleep_until(std::chrono::steady_clock::time_point time) {
    if (!std::exchange(alarm_set_, true)) {
      alarm_.expires_at(time);
      alarm_.async_wait(Alarm{&alarm_set_});
    }
    io_.run_one();
  }

  /// It may be called from any thread.
  void ask_to_stop(Stop why) {
    asked_ = why;
    asio::post(io_, [] {});
  }

  [[nodiscard]] std::optional<Stop> asked_to_stop() const {
    const Stop asked = asked_;
    return asked != nobody_asked ? std::optional{asked} : std::nullopt;
  }

  void forget_stop() { asked_ = nobody_asked; }

private:
  static constexpr Stop nobody_asked = Stop::finished;

  // Asio recycles handlers only inside run(), and the alarm is set from outside.
  struct Alarm {
    using allocator_type = PoolAllocator<void>;

    static allocator_type get_allocator() { return {}; }
    void operator()(std::error_code /*code*/) const { *set = false; }

    bool* set;
  };

  std::atomic<Stop> asked_ = nobody_asked;
  bool alarm_set_ = false;
  asio::io_context io_;
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{io_.get_executor()};
  asio::steady_timer alarm_{io_};
  std::optional<asio::thread_pool> pool_;
};

}  // namespace tickweave::detail
