#pragma once

#include <functional>
#include <optional>
#include <tickweave/coro/channel.hpp>
#include <tickweave/gameplay/log/detail/topic.hpp>

namespace tickweave::detail {

/// A waiter for the entries of type E, with one key or with any.
template <class E>
class EventWaiter : public LogWaiter {
public:
  EventWaiter(Ref<WaiterIndex> index, std::optional<KeyOf<E>> key) : key_(std::move(key)), index_(std::move(index)) {}

  void join() {
    if (key_) hash = hash_key<E>(*key_);
    index_->add(*this, key_.has_value());
  }

  [[nodiscard]] std::string describe() const override {
    return "event " + std::string{event_name<E>()} + (key_ ? ' ' + key_text(*key_) : std::string{});
  }

protected:
  /// The entry, or null if its key is another.
  [[nodiscard]] const Entry<E>* matching(const void* offered) const {
    const auto* const entry = static_cast<const Entry<E>*>(offered);
    if constexpr (KeyedEvent<E>) {
      if (key_ && !(entry->event.key() == *key_)) return nullptr;
    }
    return entry;
  }

private:
  std::optional<KeyOf<E>> key_;
  Ref<WaiterIndex> index_;
};

struct AnyEvent {
  constexpr bool operator()(const auto& /*event*/) const { return true; }
};

template <class E, class Predicate>
class NextWait final : public EventWaiter<E> {
public:
  NextWait(Ref<WaiterIndex> index, std::optional<KeyOf<E>> key, Predicate predicate = {})
      : EventWaiter<E>(std::move(index), std::move(key)), predicate_(std::move(predicate)) {
    if constexpr (!std::is_same_v<Predicate, AnyEvent>) this->style = LogWaiter::Style::testing;
  }

  void start() { this->join(); }
  E result() { return std::move(*event_); }

  bool accept(const void* offered) override {
    const Entry<E>* const entry = this->matching(offered);
    if (entry == nullptr || !predicate_(entry->event)) return false;
    event_.emplace(entry->event);
    return true;
  }

private:
  [[no_unique_address]] Predicate predicate_;
  std::optional<E> event_;
};

/// Counted, so that a callback may end its own subscription.
class Listening : public Counted {
public:
  virtual void stop() = 0;
};

template <class E, class Callback>
class Listener final : public Listening, public EventWaiter<E> {
public:
  Listener(Ref<WaiterIndex> index, std::optional<KeyOf<E>> key, Callback callback)
      : EventWaiter<E>(std::move(index), std::move(key)), callback_(std::move(callback)) {
    this->style = LogWaiter::Style::listening;
    this->join();
  }

  void stop() override { WaitQueue::remove(*this); }

  bool accept(const void* offered) override {
    const Entry<E>* const entry = this->matching(offered);
    if (entry == nullptr) return false;
    const Ref<Listening> alive{*this};
    if constexpr (std::is_invocable_v<Callback&, const E&>) {
      callback_(entry->event);
    } else {
      callback_(*entry);
    }
    return false;
  }

private:
  Callback callback_;
};

[[noreturn]] void refuse_overflowed_stream(const std::string& description);

/// A stream's channel is closed once it has overflowed.
template <class E>
class StreamWait final : public ReceiveWait<E> {
public:
  using ReceiveWait<E>::ReceiveWait;
  E result() {
    std::optional<E> event = ReceiveWait<E>::result();
    if (!event) refuse_overflowed_stream(this->channel_->description);
    return std::move(*event);
  }
};

}  // namespace tickweave::detail
