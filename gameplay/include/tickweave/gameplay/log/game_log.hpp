#pragma once

#include <iterator>
#include <tickweave/coro/scheduler.hpp>
#include <tickweave/gameplay/log/detail/log_state.hpp>
#include <tickweave/gameplay/log/detail/log_waits.hpp>

namespace tickweave {

/// Keeps a listener subscribed for as long as it lives.
class [[nodiscard("the listener stops when the subscription is destroyed")]] Subscription {
public:
  Subscription() = default;
  explicit Subscription(detail::Listening& listener) : listener_(listener) {}
  Subscription(Subscription&&) noexcept = default;
  Subscription& operator=(Subscription other) noexcept {
    std::swap(listener_, other.listener_);
    return *this;
  }
  ~Subscription() {
    if (listener_) listener_->stop();
  }

private:
  detail::Ref<detail::Listening> listener_;
};

/// Collects events from its creation on, so that none is missed while its task waits for something else.
template <class E>
class Stream {
public:
  Stream(detail::Ref<detail::ChannelState<E>> buffer, Subscription subscription)
      : buffer_(std::move(buffer)), subscription_(std::move(subscription)) {}

  /// Gives the oldest event not yet taken, at once if there is one. If it loses a race, it takes nothing.
  auto next() const& { return make_wait<detail::StreamWait<E>>(buffer_); }
  void next() const&& = delete;

  [[nodiscard]] std::size_t size() const { return buffer_->available(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

private:
  detail::Ref<detail::ChannelState<E>> buffer_;
  Subscription subscription_;
};

/// Entries of one type, oldest first, read in place. Emitting does not disturb it. It is valid until the next tick
/// ages entries out, so do not keep it across a co_await.
template <class E>
class History {
  using Entries = detail::Ring<Entry<E>>;

public:
  class Iterator {
  public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Entry<E>;
    using difference_type = std::ptrdiff_t;
    using pointer = const Entry<E>*;
    using reference = const Entry<E>&;

    Iterator() = default;
    Iterator(const Entries& entries, std::size_t at) : entries_(&entries), at_(at) {}

    reference operator*() const { return (*entries_)[at_]; }
    pointer operator->() const { return &**this; }
    Iterator& operator++() {
      ++at_;
      return *this;
    }
    Iterator operator++(int) { return {*entries_, at_++}; }
    friend bool operator==(Iterator, Iterator) = default;

  private:
    const Entries* entries_ = nullptr;
    std::size_t at_ = 0;
  };

  /// The entries from the first of which `too_old` is false.
  template <class TooOld>
  History(const Entries& entries, TooOld too_old) : entries_(&entries), first_(entries.first()), end_(entries.end()) {
    for (std::size_t high = end_; first_ != high;) {
      const std::size_t middle = first_ + ((high - first_) / 2);
      if (too_old(entries[middle])) {
        first_ = middle + 1;
      } else {
        high = middle;
      }
    }
  }

  [[nodiscard]] Iterator begin() const { return {*entries_, first_}; }
  [[nodiscard]] Iterator end() const { return {*entries_, end_}; }
  [[nodiscard]] std::size_t size() const { return end_ - first_; }
  [[nodiscard]] bool empty() const { return first_ == end_; }
  [[nodiscard]] const Entry<E>& operator[](std::size_t index) const { return (*entries_)[first_ + index]; }

private:
  const Entries* entries_;
  std::size_t first_;
  std::size_t end_;
};

/// What has happened in the game. Any copyable struct is an event.
///
/// The scheduler delivers entries one at a time, in order, and runs what each wakes before the next: quests first, then
/// tasks and listeners in the order they began. Entries emitted meanwhile arrive in the same tick, for up to 1,000
/// generations. A wait, stream or listener gets every entry whose delivery starts after it began.
class GameLog {
public:
  /// Timestamps are game time.
  explicit GameLog(const Scheduler& scheduler) : GameLog(scheduler.game_clock()) {}
  explicit GameLog(const Clock& clock);
  GameLog(const GameLog&) = delete;
  GameLog& operator=(const GameLog&) = delete;
  ~GameLog() { state_->closed = true; }

  /// Appends an entry. Nothing runs inside this call.
  template <class E>
  EntryId emit(E event) {
    return state_->emit(std::move(event));
  }

  /// Gives a copy of the next E.
  template <class E>
  auto next() const {
    return make_wait<detail::NextWait<E, detail::AnyEvent>>(waiters<E>(), std::nullopt);
  }

  /// Gives the next E that has this key. Other keys cost it nothing.
  template <KeyedEvent E, class Key = KeyOf<E>>
    requires std::is_constructible_v<KeyOf<E>, Key>
  auto next(Key&& key) const {
    detail::check_temporaries<Key>();
    return Pending<detail::NextWait<E, detail::AnyEvent>, detail::Ref<detail::WaiterIndex>, KeyOf<E>>{
        waiters<E>(), static_cast<KeyOf<E>>(std::forward<Key>(key))};
  }

  /// Gives the next E of which `predicate` is true. If that throws, so does the co_await.
  template <class E, class Predicate>
    requires std::is_invocable_v<detail::Stored<Predicate>&, const E&>
  auto next(Predicate&& predicate) const {
    return make_wait<detail::NextWait<E, detail::Stored<Predicate>>>(waiters<E>(), std::nullopt,
                                                                     std::forward<Predicate>(predicate));
  }

  /// Buffers each E, or each with this key, until it is taken.
  template <class E>
  [[nodiscard]] Stream<E> stream(std::optional<KeyOf<E>> key = std::nullopt) const {
    auto buffer = detail::make_ref<detail::ChannelState<E>>(~std::size_t{}, "a stream of " + state_->topic<E>().name);
    return {buffer, listen<E>(std::move(key), [buffer](const E& event) {
              buffer->items.push(E{event});
              buffer->pump();
            })};
  }

  /// Calls `callback` with each `const E&`, or with its `const Entry<E>&` if it takes only that.
  template <class E, class Callback>
  Subscription listen(Callback callback) const {
    return listen<E>(std::nullopt, std::move(callback));
  }

  template <class E, class Callback>
  Subscription listen(std::optional<KeyOf<E>> key, Callback callback) const {
    return Subscription{*new detail::Listener<E, Callback>{waiters<E>(), std::move(key), std::move(callback)}};
  }

  /// The entries stamped `time` or later, delivered or not.
  template <class E>
  [[nodiscard]] History<E> since(AnyDuration time) const {
    return {state_->topic<E>().entries, [time](const Entry<E>& entry) { return entry.time < time; }};
  }

  /// The entries of the last `span`.
  template <class E>
  [[nodiscard]] History<E> recent(AnyDuration span) const {
    return since<E>(span > Duration{} ? now() - span : now());
  }

  /// The entries whose id is `id` or higher.
  template <class E>
  [[nodiscard]] History<E> since_id(EntryId id) const {
    return {state_->topic<E>().entries, [id](const Entry<E>& entry) { return entry.id < id; }};
  }

  [[nodiscard]] Duration now() const { return state_->clock->now; }
  [[nodiscard]] EntryId next_id() const { return state_->next_id; }

  /// Delivered entries are dropped once they are older than this. The default is 60 s.
  void set_retention(AnyDuration time);

  /// One line for each type of which loaded entries no longer decode. Nothing is offered those entries.
  [[nodiscard]] const std::vector<std::string>& problems() const { return state_->problems; }

  [[nodiscard]] detail::LogState& state() const { return *state_; }

private:
  template <class E>
  [[nodiscard]] detail::Ref<detail::WaiterIndex> waiters() const {
    return state_->topic<E>().tasks;
  }

  detail::Ref<detail::LogState> state_;
};

}  // namespace tickweave
