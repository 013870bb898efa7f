#pragma once

#include <tickweave/coro/scheduler.hpp>
#include <tickweave/gameplay/log/detail/log_state.hpp>
#include <tickweave/gameplay/log/detail/log_waits.hpp>
#include <tickweave/gameplay/log/history.hpp>

namespace tickweave {

namespace detail {
[[noreturn]] void refuse_long_span(Duration span, Duration retention);
}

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

/// What has happened in the game. Any copyable struct is an event.
///
/// The scheduler delivers entries one at a time, in order, and runs what each wakes before the next: quests first, then
/// behaviours, then tasks and listeners in the order they began. Entries emitted meanwhile arrive in the same tick, for
/// up to 1,000 generations. A wait, stream or listener gets every entry whose delivery starts after it began.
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
    return Pending<detail::NextWait<E, detail::AnyEvent>, detail::Ref<detail::WaiterIndex>, KeyOf<E>>{
        waiters<E>(), static_cast<KeyOf<E>>(std::forward<Key>(key))};
  }

  /// Gives the next E of which `predicate` is true. If that throws, so does the co_await.
  template <class E, class Predicate>
    requires std::is_invocable_v<std::decay_t<Predicate>&, const E&>
  auto next(Predicate&& predicate) const {
    return make_wait<detail::NextWait<E, std::decay_t<Predicate>>>(waiters<E>(), std::nullopt,
                                                                   std::forward<Predicate>(predicate));
  }

  /// Buffers each E, or each with this key, until it is taken. If more than `limit` wait unread, Misuse comes out of
  /// the tick, and out of next() once those have been taken.
  template <class E>
  [[nodiscard]] Stream<E> stream(std::optional<KeyOf<E>> key = std::nullopt, std::size_t limit = 1'000'000) const {
    auto buffer = detail::make_ref<detail::ChannelState<E>>(limit, "a stream of " + state_->topic<E>().name);
    return {buffer, listen<E>(std::move(key), [buffer](const E& event) {
              if (buffer->closed) return;
              buffer->closed = !buffer->has_room();
              if (buffer->closed) detail::refuse_overflowed_stream(buffer->description);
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

  /// The entries stamped `time` or later, delivered or not. Throws Misuse if that is before the retention,
  /// but for a time of zero, which asks for all that is kept.
  template <class E>
  [[nodiscard]] History<E> since(AnyDuration time) const {
    detail::EventTopic<E>& topic = state_->topic<E>();
    // The retention is saved, so a loaded game gives the same answer.
    const Duration start = std::max<Duration>(time, {});
    if (time != Duration{} && (start < now() - state_->retention || topic.newest_forgotten.second >= start))
      detail::refuse_forgotten(topic);
    return {topic, [time](const Entry<E>& entry) { return entry.time < time; }};
  }

  /// The entries of the last `span`. Throws Misuse if that is longer than the retention.
  template <class E>
  [[nodiscard]] History<E> recent(AnyDuration span) const {
    if (span > state_->retention) detail::refuse_long_span(span, state_->retention);
    const Duration start = span > Duration{} ? now() - span : now();
    if (state_->topic<E>().newest_forgotten.second >= start) detail::refuse_forgotten(state_->topic<E>());
    return since<E>(start);
  }

  /// The entries whose id is `id` or higher. Throws Misuse if some have aged out, but for an id of zero.
  template <class E>
  [[nodiscard]] History<E> since_id(EntryId id) const {
    detail::EventTopic<E>& topic = state_->topic<E>();
    if (id > 0 && topic.newest_forgotten.first >= id) detail::refuse_forgotten(topic);
    return {topic, [id](const Entry<E>& entry) { return entry.id < id; }};
  }

  [[nodiscard]] Duration now() const { return state_->clock->now; }
  [[nodiscard]] EntryId next_id() const { return state_->next_id; }

  /// Delivered entries are dropped once they are older than this. The default is 60 s.
  void set_retention(AnyDuration time);
  [[nodiscard]] Duration retention() const { return state_->retention; }

  /// One line for each type of which loaded entries no longer decode, also written to stderr. Nothing is offered those
  /// entries.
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
