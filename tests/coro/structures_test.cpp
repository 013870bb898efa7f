#include <deque>
#include <thread>

#include "support/tasks.hpp"

namespace {

struct Probe final : tw::Wait {
  Probe(int number, tw::Duration time) : id(number), deadline(time) {}
  [[nodiscard]] std::string describe() const override { return "probe"; }
  int id;
  tw::Duration deadline;
};

}  // namespace

TEST_CASE("the timing wheel agrees with a sorted list") {
  tw::Random random(static_cast<std::uint64_t>(GENERATE(range(0, 6))));
  const auto some_time = [&] {
    return tw::Duration{random.between<std::int64_t>(1, std::int64_t{1} << random.between(0, 42))};
  };
  tw::detail::TimerWheel wheel;
  std::map<std::pair<tw::Duration, int>, std::unique_ptr<Probe>> model;
  tw::Duration now{};
  int next_id = 0;
  const auto churn = [&](int adds) {
    for (int at = 0; at < adds; ++at, ++next_id) {
      // Bursts make chains of several buckets.
      const tw::Duration deadline =
          now + (adds > 180 ? tw::Duration{random.between(1, 50)} + (adds % 3 * 1s) : some_time());
      wheel.add(*(model[{deadline, next_id}] = std::make_unique<Probe>(next_id, deadline)), deadline);
    }
    auto victim = model.lower_bound({now + some_time(), 0});
    for (int left = random.chance(0.02) ? 300 : random.between(0, 1); left > 0 && victim != model.end(); --left)
      victim = model.erase(victim);
  };
  int out_of_order = 0;
  int fired = 0;
  for (int tick = 0; tick < 300; ++tick) {
    churn(random.between(0, 200));
    now += some_time() / 64;
    wheel.expire(now, [&](tw::detail::Link& wait) {
      if (&wait != model.begin()->second.get() || model.begin()->first.first > now) ++out_of_order;
      model.erase({static_cast<Probe&>(wait).deadline, static_cast<Probe&>(wait).id});
      if (++fired % 3 == 0) churn(1);
    });
    if (!model.empty() && model.begin()->first.first <= now) ++out_of_order;
  }
  CHECK(out_of_order == 0);
  CHECK(fired > 10'000);
}

TEST_CASE("cancelled timers give their memory back long before their deadlines") {
  tw::detail::TimerWheel wheel;
  for (int tick = 0; tick < 5000; ++tick) {
    std::deque<Probe> timeouts;
    for (int at = 0; at < 20; ++at) wheel.add(timeouts.emplace_back(at, 0s), 1h + (tick * 16ms));
  }
  CHECK(wheel.footprint() < 2000);
}

TEST_CASE("a wait queue keeps its order while waits come and go, and stays compact") {
  tw::Random random{3};
  tw::WaitQueue queue;
  std::vector<std::unique_ptr<Probe>> model;
  int wrong = 0;
  for (int step = 0; step < 20'000; ++step) {
    if (model.empty() || random.chance((step / 1000) % 2 == 0 ? 0.6 : 0.35)) {
      queue.push(*model.emplace_back(std::make_unique<Probe>(step, 0s)));
    } else if (random.chance(0.8)) {
      model.erase(model.begin() + random.between<std::ptrdiff_t>(0, std::ssize(model) - 1));
    } else {
      if (queue.peek() != model.front().get()) ++wrong;
      queue.pop(*model.front());
      model.erase(model.begin());
    }
    if (queue.size() != model.size()) ++wrong;
  }
  CHECK(wrong == 0);
  CHECK(queue.capacity() <= 1024);
}

TEST_CASE("a ring keeps its elements in place") {
  tw::detail::Ring<std::string> ring;
  const std::string* const kept = &ring.push("kept");
  for (int at = 1; at < 1000; ++at) ring.push(std::to_string(at));
  CHECK(kept == &ring.front());
  for (int at = 1000; at < 5000; ++at) {
    ring.pop();
    ring.push(std::to_string(at));
  }
  CHECK(ring.front() == "4000");
  CHECK(ring[4999] == "4999");
}

TEST_CASE("the pool reuses blocks, except under AddressSanitizer, and a block may outlive its thread") {
  using tw::detail::Pool;
  void* const first = Pool::take(100);
  Pool::give(first, 100);
  void* const second = Pool::take(104);
  CHECK((first == second) == Pool::recycles());
  Pool::give(second, 104);

  tw::Task<int> task;
  std::thread{[&] { task = value_now(5); }}.join();
  int result = 0;
  tw::Scheduler scheduler;
  const tw::Job job = scheduler.spawn(keep(std::move(task), result));
  CHECK(result == 5);
}
