#include "events.hpp"

tickweave::Task<> tally(tickweave::GameLog& log, int& sum) {
  const tickweave::Subscription others = log.listen<Private>([&sum](Private) { sum += 100; });
  const Unnamed unnamed = co_await log.next<Unnamed>();
  sum += unnamed.number;
  const tickweave::Killed killed = co_await log.next<tickweave::Killed>("rat");
  sum += killed.id;
  co_await tickweave::forever();
}
