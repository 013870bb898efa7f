#include "errand.hpp"

int main() {
  tw::Scheduler scheduler;
  const tw::Job job = scheduler.spawn(play(scheduler));
  while (!job.done()) scheduler.tick(std::chrono::milliseconds{16});
}
