#pragma once

#include <optional>
#include <tickweave/coro/task.hpp>

namespace tickweave {

/// Fires once, with a value, for any number of tasks. Copies are the same signal.
/// `co_await signal` gives a copy of the value, at once if it has fired already.
template <class T = Unit>
class Signal {
  struct State final : detail::Counted {
    std::optional<T> value;
    WaitQueue waiters;
    const char* description = "a signal";
  };

  class FiredWait final : public Wait {
  public:
    explicit FiredWait(detail::Ref<State> state) : state_(std::move(state)) {}

    bool start() {
      if (!state_->value) state_->waiters.push(*this);
      return state_->value.has_value();
    }

    T result() { return *state_->value; }
    [[nodiscard]] std::string describe() const override { return state_->description; }

  private:
    detail::Ref<State> state_;
  };

public:
  static constexpr bool pass_by_value = true;

  Signal() = default;

  /// `description` is a literal for the inspector to show.
  explicit Signal(const char* description) { state_->description = description; }

  // Copying on a move too leaves no signal empty.
  Signal(const Signal&) = default;
  Signal& operator=(const Signal&) = default;

  /// Wakes the waiters, in the order they began. Returns false, and does nothing, if it has fired before.
  bool fire(T value = T{}) const {  // NOLINT(modernize-use-nodiscard)
    if (fired()) return false;
    state_->value.emplace(std::move(value));
    state_->waiters.wake_all();
    return true;
  }

  [[nodiscard]] bool fired() const { return state_->value.has_value(); }
  [[nodiscard]] const std::optional<T>& value() const { return state_->value; }

  [[nodiscard]] FiredWait make() const { return FiredWait{state_}; }

private:
  detail::Ref<State> state_ = detail::make_ref<State>();
};

}  // namespace tickweave
