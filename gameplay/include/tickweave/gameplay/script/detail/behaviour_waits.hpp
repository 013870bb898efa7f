#pragma once

// The steps at which a behaviour waits. Each is a wait of the scheduler's, made fit for saving by Journaled.

#include <tickweave/coro/input.hpp>
#include <tickweave/coro/time_waits.hpp>
#include <tickweave/gameplay/script/detail/behaviour_runner.hpp>

namespace tickweave::detail {

/// What a step has besides `void join()`, which puts it in its queue, and `result()`. It hides those that it needs.
template <Deed What, class About = void>
struct StepBasics {
  static constexpr Deed deed = What;
  static constexpr bool writes_local = false;

  /// A patch that changes this type does not fit a save of the step under way.
  using Subject = About;

  /// True if it is complete at once.
  static bool begin(Mind& /*mind*/) { return false; }

  /// What a save keeps of it: its `place` in the order of waits, and then whatever else it needs.
  static void sync_progress(Archive& archive, std::uint64_t& place) { Values::members(archive, place); }

  /// Called in place of begin(), once a load has filled those in.
  static void take_up(Mind& /*mind*/) {}

  /// Called in place of all that, if a load finds it finished.
  static void pass_over() {}

  /// Called before result().
  static void end(Mind& /*mind*/) {}
};

template <class Step>
class Journaled final : public Step {
public:
  using Result = WaitResult<Step>;

  template <class... Args>
  explicit Journaled(Mind* mind, Args&&... args)
      : Step(std::forward<Args>(args)...),
        mind_(mind),
        journal_(mind->journal),
        actor_(mind->actor),
        driver_(mind->driver) {
    if constexpr (std::is_base_of_v<Recurring, Step>) {
      if (this->subject == nullptr) this->subject = actor_;
    }
  }

  bool start() {
    Mind& mind = *mind_;
    if (mind.mode != Mind::Mode::live) [[unlikely]]
      return start_unusually();
    if (mind.guarded([&] { return Step::begin(mind); })) return true;
    mind.wait_at(this, wait_type);
    Step::join();
    return false;
  }

  Result result() {
    Mind& mind = *mind_;
    mind.go_on_in(*journal_);
    if (mind.mode == Mind::Mode::rerun) [[unlikely]] {
      Step::pass_over();
      return mind.recall<Step::deed, Result>();
    }
    Step::end(mind);
    if constexpr (std::is_void_v<Result>) {
      mind.write_mark<Step::deed>();
    } else {
      Result value = Step::result();
      mind.write<Step::deed>(value);
      return value;
    }
  }

  [[nodiscard]] Mind& mind() const { return *mind_; }

  // A wake reads all of these, one after another. Among thousands of behaviours, each would be a miss of the cache.
  void fetch_ahead() const override {
    this->fetch_parent();
    prefetch_lines<2, 4>(this);
    prefetch_lines<0, 5>(mind_);
    prefetch(actor_);
    prefetch_lines<0, 3>(driver_);
  }

private:
  [[gnu::noinline]] bool start_unusually() {
    if (mind_->mode == Mind::Mode::failed) mind_->refuse_to_go_on();
    if (mind_->mode != Mind::Mode::rerun) return false;
    if (mind_->has_saved(label<Step::deed, Result>)) return true;
    mind_->take_up(this, wait_type);
    Step::take_up(*mind_);
    return false;
  }

  static void sync(void* wait, Archive& archive, std::uint64_t& order) {
    static_cast<Journaled*>(wait)->sync_progress(archive, order);
  }

  static void join_again(void* wait) { static_cast<Journaled*>(wait)->Step::join(); }

  static void let_go_again([[maybe_unused]] void* wait, [[maybe_unused]] const HeldInput& saved,
                           [[maybe_unused]] const HeldInput& now) {
    if constexpr (Step::deed == Deed::release) static_cast<Journaled*>(wait)->let_go(saved, now);
  }

  static constexpr WaitType wait_type{label<Step::deed, typename Step::Subject, Progress::under_way>, sync, join_again,
                                      Step::deed == Deed::release ? let_go_again : nullptr};

  Mind* mind_;
  Journal* journal_;
  void* actor_;
  const Frame* driver_;
};

/// A spawn starts from a queue, so that no behaviour ever runs inside another.
class StartStep : public Wait, public StepBasics<Deed::start> {
public:
  void join() { wake(); }
  void result() {}
  [[nodiscard]] std::string describe() const override { return "its start"; }
};

/// `What` is `rest` between passes, and `tick` inside one.
template <Deed What>
class TickStep : public Wait, public StepBasics<What, Duration> {
public:
  void join() { clock().join(&ClockState::next_tick, *this); }
  Duration result() { return clock().step; }
  [[nodiscard]] std::string describe() const override { return "the next tick"; }
};

/// It saves when it began, so a patch that changes its length changes when it ends.
class DelayStep : public DelayWait, public StepBasics<Deed::delay> {
public:
  using DelayWait::DelayWait;

  bool begin(Mind& /*mind*/) {
    began_ = clock().now;
    return false;
  }
  void take_up(Mind& /*mind*/) { began_ = std::clamp(began_, Duration{}, clock().now); }
  void join() { clock().delay(*this, std::max(time_, Duration{}) - (clock().now - began_)); }
  void sync_progress(Archive& archive, std::uint64_t& place) { Values::members(archive, place, began_); }

private:
  Duration began_{};
};

/// What a callable gives to say whether its step is over: nothing if it never is, a bool, or an optional of the result.
template <class Verdict>
struct StepEnding {
  static_assert(std::is_void_v<Verdict> || std::is_same_v<Verdict, bool>,
                "This callable says when its step is over. Return a bool, or a std::optional of the step's result.");
  using Result = void;

  template <class Call>
  static bool take(const Call& call) {
    if constexpr (std::is_void_v<Verdict>) {
      call();
      return false;
    } else {
      return call();
    }
  }
  static void result() {}
};

template <class T>
struct StepEnding<std::optional<T>> {
  using Result = T;

  template <class Call>
  bool take(const Call& call) {
    value = call();
    return value.has_value();
  }
  T result() { return std::move(*value); }

  std::optional<T> value;
};

template <class Test, class Ending = StepEnding<std::invoke_result_t<Test&>>>
class UntilStep : public Condition, public StepBasics<Deed::until, typename Ending::Result> {
public:
  explicit UntilStep(Test test) : test_(std::move(test)) {}

  bool begin(Mind& /*mind*/) { return UntilStep::holds(); }
  void join() { poll_from_now(); }
  bool holds() override { return outcome_.take(test_); }
  auto result() { return outcome_.result(); }
  [[nodiscard]] std::string describe() const override { return "a condition"; }

private:
  Test test_;
  [[no_unique_address]] Ending outcome_;
};

template <class E>
class EventStep : public EventWaiter<E>, public StepBasics<Deed::event, E> {
public:
  EventStep(BehaviourRunner* runner, std::optional<KeyOf<E>> key)
      : EventWaiter<E>(runner->log.state().topic<E>().behaviours, std::move(key)), lanes_(&runner->lanes()) {}

  bool accept(const void* offered) override {
    const Entry<E>* const entry = this->matching(offered);
    if (entry == nullptr || !lanes_->admits(lanes_->of(this->clock()), *entry)) return false;
    event_.emplace(entry->event);
    return true;
  }

  E result() { return std::move(*event_); }

private:
  Lanes* lanes_;
  std::optional<E> event_;
};

/// A press passes a paused behaviour by. A release waits until its clock runs again.
template <Deed What>
class InputStep : public InputWait, public StepBasics<What> {
public:
  explicit InputStep(const PendingInput& input)
      : InputWait(item_of<0>(input.arguments()), item_of<1>(input.arguments()), item_of<2>(input.arguments())) {}

  bool begin(Mind& mind) {
    take_up(mind);
    return false;
  }

  void take_up(Mind& mind) {
    view_.clock = clock();
    mind_ = &mind;
    journal_ = mind.journal;
  }

  void join() { released_ ? InputWait::put_off() : InputWait::start(); }
  void sync_progress(Archive& archive, std::uint64_t& place) { Values::members(archive, place, released_); }
  [[nodiscard]] Control result() const { return released_.value_or(InputWait::result()); }

  void let_go(const HeldInput& saved, const HeldInput& now) {
    const auto is_its = [this](Control control) { return target_.covers(control); };
    const auto was_down = std::ranges::find_if(saved.down, is_its);
    if (released_ || was_down == saved.down.end() || std::ranges::any_of(now.down, is_its)) return;
    WaitQueue::remove(*this);
    event_ = InputEvent::release(*was_down);
    put_off();
  }

private:
  void put_off() override {
    released_ = InputWait::result();
    journal_->order = (*mind_->next_order)++;
    InputWait::put_off();
  }

  std::optional<Control> released_;
  Mind* mind_ = nullptr;
  Journal* journal_ = nullptr;
};

}  // namespace tickweave::detail
