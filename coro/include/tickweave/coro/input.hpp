#pragma once

#include <bitset>
#include <list>
#include <string>
#include <string_view>
#include <tickweave/core/input_event.hpp>
#include <tickweave/coro/scheduler.hpp>
#include <vector>

namespace tickweave {

/// Whether the repeats of a held key count as presses.
enum class Repeats : std::uint8_t { no, yes };

namespace detail {

using ControlSet = std::bitset<Control::code_count>;
class InputLayer;
class InputState;
using InputLayers = std::list<InputLayer*, PoolAllocator<InputLayer*>>;

/// One context's view of the input.
class InputLayer final : public Counted {
public:
  explicit InputLayer(InputState& owner);
  ~InputLayer() override;

  [[nodiscard]] bool on_top() const;

  /// Moves a modal layer above all others, if it is still open.
  void raise();

  Ref<InputState> state;
  ControlSet down;           // Pressed while this layer was on top, and not yet released.
  WaitQueue sooner_waiters;  // Those of clocks whose turn is `middle`.
  WaitQueue waiters;
  std::size_t contexts = 0;  // It is open while there are any.
  InputLayers::iterator place;
  bool unhidden = false;
};

/// A layer, and the clock that it pauses with, if any.
struct InputView {
  InputView(Ref<InputLayer> seen, Ref<ClockState> pausing) : layer(std::move(seen)), clock(std::move(pausing)) {}

  [[nodiscard]] bool paused() const { return clock && clock->paused(); }

  Ref<InputLayer> layer;
  Ref<ClockState> clock;
};

struct Action {
  std::string name;
  std::vector<Control> controls;
  ControlSet set;
};

/// One control, one action, or every key.
struct InputTarget {
  [[nodiscard]] bool covers(Control other) const;
  [[nodiscard]] bool any_in(const ControlSet& down) const;

  const Action* action = nullptr;
  std::optional<Control> control;
  bool keys_only = false;  // Used when there is neither.
};

class InputWait : public OrderedWait {
public:
  enum class Edge : std::uint8_t { press, press_or_repeat, release, text };

  InputWait(InputView view, InputTarget target, Edge edge) : view_(std::move(view)), target_(target), edge_(edge) {}

  void start();
  [[nodiscard]] Control result() const { return event_.control; }
  [[nodiscard]] std::string describe() const override;

  /// Keeps the event if it is the one awaited. The layer's `down` has already been updated for it.
  bool accept(const InputEvent& event, bool repeat);

  /// Resumes the task of a wait that has accepted an event and left its queue.
  void complete();

protected:
  /// Called in place of that while its clock is paused.
  virtual void put_off() { view_.clock->join(&ClockState::next_tick, *this); }

  InputEvent event_;
  InputView view_;
  InputTarget target_;

private:
  Edge edge_;
};

using PendingInput = Pending<InputWait, InputView, InputTarget, InputWait::Edge>;

class TextWait final : public InputWait {
public:
  explicit TextWait(InputView view) : InputWait(std::move(view), {}, Edge::text) {}
  [[nodiscard]] std::string result() const;
};

}  // namespace detail

/// What to wait for or read: a key, a mouse button, a gamepad button, or the name of an action.
class Trigger {
public:
  static constexpr bool views_its_argument = true;

  template <std::convertible_to<Control> C>
  Trigger(C control) : control_(control) {}
  template <std::convertible_to<std::string_view> S>
  Trigger(const S& action) : action_(action) {}

private:
  friend class InputContext;

  std::optional<Control> control_;
  std::string_view action_;
};

/// A place from which input is awaited and read. Events arrive in the first phase of a tick, one at a time, and a wait
/// sees only those after the one that was being delivered when it began.
/// Naming an action that was never bound throws Misuse.
class InputContext {
public:
  InputContext(InputContext&&) noexcept = default;
  InputContext& operator=(InputContext other) noexcept {
    std::swap(view_, other.view_);
    return *this;
  }
  ~InputContext();

  /// Gives the control. An action is pressed by each of its controls.
  detail::PendingInput pressed(Trigger what, Repeats repeats = Repeats::no) const {
    return wait(resolve(what), repeats == Repeats::yes ? Edge::press_or_repeat : Edge::press);
  }

  /// Gives the control. An action is released with the last of its controls. Losing focus releases everything.
  detail::PendingInput released(Trigger what) const { return wait(resolve(what), Edge::release); }

  /// Gives the next key pressed.
  detail::PendingInput any_key() const { return wait({.control = std::nullopt, .keys_only = true}, Edge::press); }

  /// Gives the next key, mouse button or gamepad button pressed, as for rebinding.
  detail::PendingInput any_control() const { return wait({}, Edge::press); }

  /// Gives the next character typed, as UTF-8, with repeats and without control characters.
  auto typed() const { return make_wait<detail::TextWait>(view_); }

  /// Waits for a press that then stays down for `time` on the task's clock.
  Task<> held_for(Trigger what, AnyDuration time) const;

  /// False while a modal context lies on top.
  [[nodiscard]] bool held(Trigger what) const;

  /// -1, 0 or 1.
  [[nodiscard]] int axis(Trigger negative, Trigger positive) const {
    return static_cast<int>(held(positive)) - static_cast<int>(held(negative));
  }

  /// In canvas pixels. While a click is delivered, it is where that click was.
  [[nodiscard]] Point mouse() const;

  /// A context on top of all others, which get no presses or text while it lives. They still see the release of what
  /// they saw pressed.
  [[nodiscard]] InputContext modal() const;

  /// A context that sees everything, before the others, and hides nothing: for keys that work at any moment.
  [[nodiscard]] InputContext unhidden() const;

  /// This same context, standing still while `clock` is paused: presses and text pass it by, nothing counts as held,
  /// and a release arrives when the clock runs again. Give it to a hero who must not act during a pause.
  [[nodiscard]] InputContext paused_with(const Clock& clock) const;

protected:
  explicit InputContext(detail::InputView view);

  [[nodiscard]] detail::InputState& state() const { return *view_.layer->state; }

  detail::InputView view_;

private:
  using Edge = detail::InputWait::Edge;

  detail::PendingInput wait(detail::InputTarget target, Edge edge) const {
    return detail::PendingInput{view_, target, edge};
  }

  [[nodiscard]] detail::InputTarget resolve(const Trigger& what) const;
};

/// What the player's hands are doing.
struct HeldInput {
  std::vector<Control> down;
  std::vector<Control> hidden;  ///< Those of `down` that were pressed under a modal context.
  Point mouse;

  void sync(auto& archive) { archive("down", down, "hidden", hidden, "mouse", mouse); }
};

/// The bottom context, and the way in for events.
class Input : public InputContext {
public:
  explicit Input(const Scheduler& scheduler);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  /// Queues an event for the next input phase.
  void feed(const InputEvent& event);

  [[nodiscard]] HeldInput held_input() const;

  /// How many modal contexts are open.
  [[nodiscard]] int modal_contexts() const;

  /// Those of the topmost so many of them, from the bottom up.
  [[nodiscard]] std::vector<detail::Ref<detail::InputLayer>> top_layers(int count) const;

  /// Takes `held` as the present state. No wait hears of it. What was hidden goes to the top modal context.
  void set_held_input(const HeldInput& held);

  /// Defines or redefines an action. Waits under way follow the new controls.
  void bind(std::string_view action, std::vector<Control> controls);

  [[nodiscard]] const std::vector<Control>& bindings(std::string_view action) const;

  /// The names of all actions, sorted.
  [[nodiscard]] std::vector<std::string> actions() const;
};

}  // namespace tickweave
