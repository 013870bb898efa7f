// GCC 12 lays this coroutine's frame out wrongly. It must either run, or be refused with a message.

#include <cstdio>
#include <tickweave/coro.hpp>

namespace {

tickweave::Task<> awaits_in_a_condition() {
  if (co_await tickweave::timeout(tickweave::next_tick(), std::chrono::seconds{1})) std::puts("it ran");
}

}  // namespace

int main() {
  tickweave::Scheduler scheduler;
  const tickweave::Job job = scheduler.spawn(awaits_in_a_condition());
  scheduler.tick({});
}
