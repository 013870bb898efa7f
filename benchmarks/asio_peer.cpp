// Asio's own coroutines at their best: a concrete executor, no locking, and a virtual clock that needs no timerfd.
// The namespace is renamed so that these settings do not clash with the Asio in the engine's loop.
#define ASIO_DISABLE_THREADS
#define ASIO_DISABLE_EPOLL
#define ASIO_HAS_CO_AWAIT 1  // Asio 1.22 does not detect these under Clang.
#define ASIO_HAS_STD_COROUTINE 1
#define asio peer_asio

#include <utility>
// clang-format off
#include <asio/basic_waitable_timer.hpp>
#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/experimental/awaitable_operators.hpp>
#if __has_include(<asio/deferred.hpp>)
#include <asio/deferred.hpp>
using asio::deferred;
#else
#include <asio/experimental/deferred.hpp>
using asio::experimental::deferred;
#endif
#include <asio/io_context.hpp>
#include <asio/redirect_error.hpp>
// clang-format on
#include <deque>

#include "scheduling.hpp"

namespace bench {
namespace {

struct VirtualClock {
  using duration = std::chrono::nanoseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<VirtualClock>;
  [[maybe_unused]] static constexpr bool is_steady = true;

  static time_point& now() {
    static time_point time;  // Asio asks a clock's type, not an object, for the time.
    return time;
  }
};

using Count = std::int64_t;
using Executor = asio::io_context::executor_type;
using Timer = asio::basic_waitable_timer<VirtualClock, asio::wait_traits<VirtualClock>, Executor>;
template <class T = void>
using Task = asio::awaitable<T, Executor>;
constexpr asio::use_awaitable_t<Executor> use_task;

Task<> nested(Executor executor, Count& count, int depth) {
  if (depth > 1) co_await nested(executor, count, depth - 1);
  for (;; ++count) co_await asio::post(executor, use_task);
}

Task<> sleeper(Executor executor, Count& count, std::uint32_t state) {
  Timer timer{executor};
  for (;; ++count) {
    timer.expires_after(tick_time * draw_ticks(state));
    co_await timer.async_wait(use_task);
  }
}

// Cancelling a timer is Asio's way of signalling a coroutine.
Task<> waiter(Timer& timer, Count& count, bool again) {
  std::error_code cancelled;
  do {
    co_await timer.async_wait(asio::redirect_error(use_task, cancelled));
    ++count;
  } while (again);
}

Task<> brief(Executor executor, Count& count) {
  co_await asio::post(executor, use_task);
  ++count;
}

Task<int> one() { co_return 1; }

Task<> parent(Executor executor, Count& count) {
  for (;;) {
    co_await asio::post(executor, use_task);
    for (int child = 0; child < children_per_tick; ++child) count += co_await one();
  }
}

Task<> nap(Timer& timer, int ticks) {
  std::error_code cancelled;  // Cheaper than the exception.
  timer.expires_after(tick_time * ticks);
  co_await timer.async_wait(asio::redirect_error(use_task, cancelled));
}

Task<> racer(Executor executor, Count& count) {
  using namespace asio::experimental::awaitable_operators;
  for (Timer soon{executor}, late{executor};;) {
    const auto winner = co_await (nap(soon, 1) || nap(late, 100));
    count += winner.index() == 0 ? 1 : 0;
  }
}

Task<> bare_racer(Executor executor, Count& count) {
  for (Timer soon{executor}, late{executor};;) {
    soon.expires_after(tick_time);
    late.expires_after(tick_time * 100);
    auto both = asio::experimental::make_parallel_group(soon.async_wait(deferred), late.async_wait(deferred));
    const auto [order, first, second] = co_await both.async_wait(asio::experimental::wait_for_one(), use_task);
    count += order[0] == 0 ? 1 : 0;
  }
}

class Asio final : public Contestant {
public:
  explicit Asio(const Cast& cast)
      : cast_(cast), order_(shuffled(cast.workload == Workload::cancel ? cast.tasks : cast.waiting)) {
    VirtualClock::now() = {};
    for (int task = 0; task < cast.tasks; ++task) {
      switch (cast.workload) {
        case Workload::tick: spawn(nested(executor_, count_, 1)); break;
        case Workload::deep: spawn(nested(executor_, count_, 8)); break;
        case Workload::timers: spawn(sleeper(executor_, count_, seed_of(task))); break;
        case Workload::idle: spawn(nap(timers_.emplace_back(executor_), 1'000'000)); break;
        case Workload::child: spawn(parent(executor_, count_)); break;
        case Workload::race: spawn(racer(executor_, count_)); break;
        case Workload::bare_race: spawn(bare_racer(executor_, count_)); break;
        case Workload::events:
          spawn(waiter(timers_.emplace_back(executor_, std::chrono::hours{1000}), count_, true));
          break;
        case Workload::cancel: timers_.emplace_back(executor_); break;
        default: break;
      }
    }
    run();
  }

  void prepare() override {
    if (cast_.workload != Workload::cancel) return;
    int task = 0;
    for (Timer& timer : timers_) {
      std::uint32_t state = seed_of(task++);
      timer.expires_after(tick_time * draw_ticks(state));
      spawn(waiter(timer, count_, false));
    }
    run();
  }

  void step() override {
    if (cast_.workload == Workload::cancel) {
      for (const int task : order_) timers_[static_cast<std::size_t>(task)].cancel();
      run();
      return;
    }
    for (int tick = 0; tick < (cast_.workload == Workload::idle ? idle_ticks_per_step : 1); ++tick) {
      for (int task = 0; cast_.workload == Workload::spawn && task < cast_.tasks; ++task)
        spawn(brief(executor_, count_));
      for (int event = 0; event < cast_.events_per_tick; ++event, ++events_) {
        const int key = order_[events_ % order_.size()];
        log_[events_ % log_.size()] = {VirtualClock::now(), key};
        timers_[static_cast<std::size_t>(key)].cancel();
      }
      VirtualClock::now() += tick_time;
      run();
      if (cast_.workload == Workload::idle) ++count_;
    }
  }

  [[nodiscard]] Count operations() const override { return count_; }

private:
  void spawn(Task<> task) { asio::co_spawn(executor_, std::move(task), asio::detached); }

  // Tasks that post themselves never let the queue run dry, so a marker at its back ends the tick.
  void run() {
    const Workload what = cast_.workload;
    if (what == Workload::tick || what == Workload::deep || what == Workload::child)
      asio::post(executor_, [this] { context_.stop(); });
    context_.restart();
    context_.poll();
  }

  Cast cast_;
  std::vector<int> order_;
  Count count_ = 0;
  std::size_t events_ = 0;
  std::vector<std::pair<VirtualClock::time_point, int>> log_{std::size_t{1} << 18U};
  asio::io_context context_{ASIO_CONCURRENCY_HINT_UNSAFE};
  Executor executor_ = context_.get_executor();
  std::deque<Timer> timers_;
};

}  // namespace

std::unique_ptr<Contestant> on_asio(const Cast& cast) { return std::make_unique<Asio>(cast); }

}  // namespace bench
