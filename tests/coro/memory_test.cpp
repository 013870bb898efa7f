#include <unistd.h>

#include <fstream>
#include <thread>

#include "support/tasks.hpp"

namespace {

long resident_megabytes() {
  long pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> pages;
  return pages * ::sysconf(_SC_PAGESIZE) >> 20U;
}

tw::Task<> brief() { co_await tw::next_tick(); }

}  // namespace

// Under AddressSanitizer there is no pool, and freed memory is held back. So only optimised builds run these.

TEST_CASE_METHOD(Rig, "ticking from a new thread each time does not grow", "[.memory]") {
  const long before = resident_megabytes();
  for (int tick = 0; tick < 200; ++tick) {
    std::thread{[&] {
      for (int task = 0; task < 10'000; ++task) scope.spawn(brief());
      run(1);
      for (int task = 0; task < 100; ++task) scope.spawn(brief());
    }}.join();
  }
  CHECK(resident_megabytes() - before < 16);
}

TEST_CASE_METHOD(Rig, "tasks that are made on one thread and run on another do not grow", "[.memory]") {
  const long before = resident_megabytes();
  for (int tick = 0; tick < 1000; ++tick) {
    std::vector<tw::Task<>> tasks(2000);
    std::thread{[&] { std::ranges::generate(tasks, brief); }}.join();
    for (tw::Task<>& task : tasks) scope.spawn(std::move(task));
    run(1);
  }
  CHECK(resident_megabytes() - before < 32);
}

TEST_CASE_METHOD(Rig, "the memory of a burst goes back to the system", "[.memory]") {
  int ticks = 0;
  const tw::Job steady = scheduler.spawn(count(tw::next_tick(), ticks));
  const long before = resident_megabytes();
  for (int task = 0; task < 1'000'000; ++task) scope.spawn(brief());
  CHECK(resident_megabytes() - before > 80);
  for (int tick = 0; tick < 180; ++tick, run(1)) scope.spawn(brief());
  CHECK(resident_megabytes() - before < 16);
}
