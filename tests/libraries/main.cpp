// Events must cross from one shared library to another, though each hides its symbols and has its own copy of
// tickweave.

#include <cstdio>

#include "events.hpp"

int main() {
  tickweave::Scheduler scheduler;
  tickweave::GameLog log{scheduler};
  int sum = 0;
  const tickweave::Job job = scheduler.spawn(tally(log, sum));
  emit_all(log);
  scheduler.tick({});
  std::printf("sum %d\n", sum);
  return sum == 11 ? 0 : 1;
}
