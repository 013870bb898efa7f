#include <tickweave/gameplay.hpp>

#include "scheduling.hpp"

namespace bench {
namespace {

namespace tw = tickweave;
using Count = std::int64_t;

struct Hit {
  int target = 0;
  [[nodiscard]] int key() const { return target; }
};

tw::Task<> ticker(Count& count) {
  for (;; ++count) co_await tw::next_tick();
}

tw::Task<> sleeper(Count& count, std::uint32_t state) {
  for (;; ++count) co_await tw::delay(tick_time * draw_ticks(state));
}

tw::Task<> waiter(Count& count, const tw::GameLog& log, int key) {
  for (;; ++count) co_await log.next<Hit>(key);
}

tw::Task<> brief(Count& count) {
  co_await tw::next_tick();
  ++count;
}

tw::Task<int> one() { co_return 1; }

tw::Task<> parent(Count& count) {
  for (;;) {
    co_await tw::next_tick();
    for (int child = 0; child < children_per_tick; ++child) count += co_await one();
  }
}

tw::Task<> nested(Count& count, int depth) {
  if (depth > 1) co_await nested(count, depth - 1);
  for (;; ++count) co_await tw::next_tick();
}

tw::Task<> nap(int ticks) { co_await tw::delay(tick_time * ticks); }

tw::Task<> racer(Count& count) {
  for (;;) {
    const auto winner = co_await tw::race(nap(1), nap(100));
    count += winner.index() == 0 ? 1 : 0;
  }
}

tw::Task<> bare_racer(Count& count) {
  for (;;) {
    const auto winner = co_await tw::race(tw::delay(tick_time), tw::delay(tick_time * 100));
    count += winner.index() == 0 ? 1 : 0;
  }
}

class CountsItsEnd {
public:
  explicit CountsItsEnd(Count& count) : count_(&count) {}
  CountsItsEnd(const CountsItsEnd&) = delete;
  CountsItsEnd& operator=(const CountsItsEnd&) = delete;
  ~CountsItsEnd() { ++*count_; }

private:
  Count* count_;
};

tw::Task<> victim(Count& count, std::uint32_t state) {
  const CountsItsEnd ended{count};
  co_await tw::delay(tick_time * draw_ticks(state));
}

class Tickweave final : public Contestant {
public:
  explicit Tickweave(const Cast& cast)
      : cast_(cast), order_(shuffled(cast.workload == Workload::cancel ? cast.tasks : cast.waiting)) {
    jobs_.reserve(static_cast<std::size_t>(cast.tasks));
    spawn(cast.ticking, [&](int) { return ticker(count_); });
    spawn(cast.sleeping, [&](int task) { return sleeper(count_, seed_of(task)); });
    spawn(cast.waiting, [&](int task) { return waiter(count_, *log_, task); });
    if (cast.workload == Workload::idle) spawn(cast.tasks, [](int) { return nap(1'000'000); });
    if (cast.workload == Workload::child) spawn(cast.tasks, [&](int) { return parent(count_); });
    if (cast.workload == Workload::deep) spawn(cast.tasks, [&](int) { return nested(count_, 8); });
    if (cast.workload == Workload::race) spawn(cast.tasks, [&](int) { return racer(count_); });
    if (cast.workload == Workload::bare_race) spawn(cast.tasks, [&](int) { return bare_racer(count_); });
  }

  void prepare() override {
    if (cast_.workload != Workload::cancel) return;
    jobs_.clear();
    spawn(cast_.tasks, [&](int task) { return victim(count_, seed_of(task)); });
  }

  void step() override {
    if (cast_.workload == Workload::cancel) {
      for (const int task : order_) jobs_[static_cast<std::size_t>(task)].cancel();
      return;
    }
    if (cast_.workload == Workload::idle) {
      for (int tick = 0; tick < idle_ticks_per_step; ++tick, ++count_) scheduler_.tick(tick_time);
      return;
    }
    if (cast_.workload == Workload::spawn) {
      for (int task = 0; task < cast_.tasks; ++task) scope_.spawn(brief(count_));
    }
    if (cast_.workload == Workload::growing) grow();
    for (int event = 0; event < cast_.events_per_tick; ++event) {
      log_->emit(Hit{order_[next_key_]});
      if (++next_key_ == order_.size()) next_key_ = 0;
    }
    scheduler_.tick(tick_time);
  }

  [[nodiscard]] Count operations() const override { return count_; }

private:
  void grow() {
    const Cast more{Workload::crowd, cast_.tasks / 1000};
    const int first = static_cast<int>(jobs_.size()) / more.tasks * more.waiting;
    spawn(more.ticking, [&](int) { return ticker(count_); });
    spawn(more.sleeping, [&](int task) { return sleeper(count_, seed_of((2 * first) + task)); });
    spawn(more.waiting, [&](int task) { return waiter(count_, *log_, first + task); });
    for (int event = 0; event < more.waiting; ++event) log_->emit(Hit{first * event / more.waiting});
  }

  template <class Make>
  void spawn(int tasks, Make make) {
    for (int task = 0; task < tasks; ++task) jobs_.push_back(scheduler_.spawn(make(task)));
  }

  Cast cast_;
  std::vector<int> order_;
  std::size_t next_key_ = 0;
  Count count_ = 0;
  tw::Scheduler scheduler_;
  std::unique_ptr<tw::GameLog> log_ = cast_.waiting > 0 || cast_.workload == Workload::growing
                                          ? std::make_unique<tw::GameLog>(scheduler_)
                                          : nullptr;
  std::vector<tw::Job> jobs_;
  tw::Scope scope_{scheduler_};
};

}  // namespace

std::unique_ptr<Contestant> on_tickweave(const Cast& cast) { return std::make_unique<Tickweave>(cast); }

}  // namespace bench
