#include <bit>
#include <tickweave/gameplay/detail/topic.hpp>

namespace tickweave::detail {

void WaiterIndex::deliver(Runtime& runtime, const void* entry, std::uint64_t hash, std::uint64_t newer,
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
  if (keyed_count_ > room_) grow();
}

void WaiterIndex::grow() {
  std::vector<WaitQueue> old = std::exchange(table_, std::vector<WaitQueue>(std::bit_ceil((keyed_count_ * 5 / 4) + 2)));
  shift_ = 64U - static_cast<unsigned>(std::countr_zero(table_.size()));
  room_ = table_.size() * 4 / 5;
  for (WaitQueue& queue : old) {
    queue.drain([this](Link& waiter) { queue_of(static_cast<LogWaiter&>(waiter).hash).push(waiter); });
  }
}

}  // namespace tickweave::detail
