#pragma once

#include <optional>
#include <tickweave/coro/detail/ring.hpp>
#include <tickweave/coro/task.hpp>

namespace tickweave {
namespace detail {

/// A woken receiver is promised an item and a woken sender a place, but an item leaves only when its receiver's task
/// resumes. A promise that is not taken up passes to the next in line.
template <class T>
class ChannelState final : public Counted {
public:
  ChannelState(std::size_t most, std::string what) : capacity(most), description(std::move(what)) {}

  [[nodiscard]] std::size_t available() const { return items.size() - promised_items; }
  [[nodiscard]] bool has_room() const { return available() + promised_places < capacity; }

  T take() {
    T item = std::move(items.front());
    items.pop();
    return item;
  }

  /// Wakes whoever can now go on.
  void pump();

  Ring<T> items;
  std::size_t capacity;
  std::size_t promised_items = 0;
  std::size_t promised_places = 0;
  bool closed = false;
  WaitQueue receivers;
  WaitQueue senders;
  std::string description;
};

template <class T>
class ChannelWait : public Wait {
public:
  bool promised = false;

protected:
  explicit ChannelWait(Ref<ChannelState<T>> channel) : channel_(std::move(channel)) {}

  void give_up(std::size_t& promises) {
    if (!std::exchange(promised, false)) return;
    --promises;
    channel_->pump();
  }

  Ref<ChannelState<T>> channel_;
};

template <class T>
void ChannelState<T>::pump() {
  const auto promise_to_first = [](WaitQueue& queue, std::size_t& promises) {
    static_cast<ChannelWait<T>*>(queue.peek())->promised = true;
    ++promises;
    queue.wake_one();
  };
  while (available() > 0 && !receivers.empty()) promise_to_first(receivers, promised_items);
  while (has_room() && !senders.empty()) promise_to_first(senders, promised_places);
  if (closed) senders.wake_all();
  if (closed && items.empty()) receivers.wake_all();
}

template <class T>
class ReceiveWait : public ChannelWait<T> {
public:
  explicit ReceiveWait(Ref<ChannelState<T>> channel) : ChannelWait<T>(std::move(channel)) {}
  ~ReceiveWait() override { this->give_up(this->channel_->promised_items); }

  bool start() {
    ChannelState<T>& channel = *this->channel_;
    if (channel.available() > 0) {
      this->promised = true;
      ++channel.promised_items;
      channel.pump();
    } else if (!channel.closed || !channel.items.empty()) {
      channel.receivers.push(*this);
    }
    return !this->queued();
  }

  std::optional<T> result() {
    ChannelState<T>& channel = *this->channel_;
    if (std::exchange(this->promised, false)) {
      --channel.promised_items;
    } else if (channel.available() == 0) {
      return std::nullopt;
    }
    std::optional<T> item = channel.take();
    if (channel.closed) channel.pump();
    return item;
  }

  [[nodiscard]] std::string describe() const override { return this->channel_->description; }
};

template <class T>
class SendWait final : public ChannelWait<T> {
public:
  static constexpr bool acts_before_result = true;

  SendWait(Ref<ChannelState<T>> channel, T item) : ChannelWait<T>(std::move(channel)), item_(std::move(item)) {}
  ~SendWait() override { this->give_up(this->channel_->promised_places); }

  bool start() {
    ChannelState<T>& channel = *this->channel_;
    if (channel.closed || channel.has_room()) {
      on_turn();
      return true;
    }
    channel.senders.push(*this);
    return false;
  }

  bool result() { return sent_; }
  [[nodiscard]] std::string describe() const override { return "room in a channel"; }

private:
  void on_turn() override {
    ChannelState<T>& channel = *this->channel_;
    if (std::exchange(this->promised, false)) --channel.promised_places;
    sent_ = !channel.closed;
    if (sent_) channel.items.push(std::move(item_));
    channel.pump();
  }

  T item_;
  bool sent_ = false;
};

}  // namespace detail

/// A bounded first-in, first-out queue between tasks. Copies are the same channel. Senders and receivers are served in
/// the order they began, and items leave in the order their receivers resume. A receive that is cancelled takes
/// nothing, and a send that is cancelled sends nothing.
template <class T>
class Channel {
public:
  static constexpr bool pass_by_value = true;

  /// Throws Misuse if `capacity` is zero.
  explicit Channel(std::size_t capacity)
      : state_(detail::make_ref<detail::ChannelState<T>>(capacity, "an item from a channel")) {
    if (capacity == 0) throw Misuse{"a channel needs room for at least one item"};
  }

  // Copying on a move too leaves no channel empty.
  Channel(const Channel&) = default;
  Channel& operator=(const Channel&) = default;

  /// Waits for room. Gives false, and drops the item, if the channel is closed.
  template <class Item = T>
  auto send(Item&& item) const {
    return Pending<detail::SendWait<T>, detail::Ref<detail::ChannelState<T>>, T>{state_, std::forward<Item>(item)};
  }

  /// Gives the oldest item, or nothing once the channel is closed and empty.
  auto receive() const { return make_wait<detail::ReceiveWait<T>>(state_); }

  /// False, with `item` left as it was, if the channel is full or closed.
  template <class Item = T>
  [[nodiscard]] bool try_send(Item&& item) const {
    if (state_->closed || !state_->has_room()) return false;
    T value = std::forward<Item>(item);
    state_->items.push(std::move(value));
    state_->pump();
    return true;
  }

  [[nodiscard]] std::optional<T> try_receive() const {
    if (state_->available() == 0) return std::nullopt;
    std::optional<T> item = state_->take();
    state_->pump();
    return item;
  }

  /// Refuses further items. Those already sent can still be received.
  void close() const {
    state_->closed = true;
    state_->pump();
  }

  [[nodiscard]] bool closed() const { return state_->closed; }
  [[nodiscard]] std::size_t size() const { return state_->available(); }

private:
  detail::Ref<detail::ChannelState<T>> state_;
};

}  // namespace tickweave
