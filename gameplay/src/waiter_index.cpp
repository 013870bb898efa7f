#include <bit>
#include <tickweave/gameplay/detail/topic.hpp>

namespace tickweave::detail {

void WaiterIndex::deliver_to_many(Runtime& runtime, const void* entry, std::uint64_t hash, std::uint64_t newer,
                                  std::string_view name) noexcept {
  delivering_ = true;
  WaitQueue& keyed = queue_of(hash);
  for (;;) {
    auto* waiter = static_cast<LogWaiter*>(keyed.peek());
    if (waiter != nullptr && waiter->hash != hash) {
      keyed.skip();
      continue;
    }
    WaitQueue* queue = &keyed;
    auto* const unkeyed = static_cast<LogWaiter*>(unkeyed_.peek());
    if (unkeyed != nullptr && (waiter == nullptr || unkeyed->order < waiter->order)) {
      waiter = unkeyed;
      queue = &unkeyed_;
    }
    if (waiter == nullptr || waiter->order >= newer) break;

    if (waiter->style == LogWaiter::Style::plain && waiter->accept(entry)) {
      queue->pop(*waiter);
      runtime.resume(*waiter);
      continue;
    }
    queue->skip();
    if (waiter->style == LogWaiter::Style::testing) {
      runtime.offer(*waiter, [&] { return waiter->accept(entry); });
    } else if (waiter->style == LogWaiter::Style::listening) {
      try {
        waiter->accept(entry);
      } catch (...) {
        runtime.fail_listener(name);
      }
    }
  }
  keyed.rewind();
  unkeyed_.rewind();
  delivering_ = false;
  if (std::exchange(growth_put_off_, false)) grow();
}

void WaiterIndex::grow() {
  growth_put_off_ = delivering_;
  if (delivering_) return;
  std::vector<WaitQueue> old = std::exchange(table_, std::vector<WaitQueue>(std::bit_ceil((refs() * 5 / 4) + 2)));
  const auto bits = static_cast<unsigned>(std::countr_zero(table_.size()));
  shift_ = 64U - bits;
  // Each step of the hash moves on by 1.077 queues. So ids that count up never collide, and the fraction, which comes
  // from the golden ratio, scatters all other keys.
  multiplier_ = (std::uint64_t{1} << shift_) | (0x9e3779b97f4a7c15U >> (bits + 3U)) | 1U;
  room_ = table_.size() * 4 / 5;
  for (WaitQueue& queue : old) {
    queue.drain([this](Link& waiter) { queue_of(static_cast<LogWaiter&>(waiter).hash).push(waiter); });
  }
}

}  // namespace tickweave::detail
