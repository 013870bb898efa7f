#include <algorithm>
#include <map>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/combinators.hpp>
#include <tickweave/coro/input.hpp>

namespace tickweave {
namespace detail {

class InputState final : public Source {
public:
  explicit InputState(Runtime& owner) : runtime(owner) {}

  bool deliver() override {
    const std::size_t end = pending.end();
    const bool any = !closed && !pending.empty();
    while (!closed && pending.first() != end) {
      const InputEvent event = pending.front();
      pending.pop();
      handle(event);
    }
    return any;
  }

  [[nodiscard]] const Action& action(std::string_view name) const {
    const auto found = actions.find(name);
    if (found == actions.end())
      throw Misuse{"no action is named '" + std::string{name} + "'; define it with Input::bind"};
    return found->second;
  }

  [[nodiscard]] InputLayer* top() const { return stacked.empty() ? nullptr : stacked.back(); }
  [[nodiscard]] InputLayers& list_of(const InputLayer& layer) { return layer.unhidden ? unhidden : stacked; }

  Ref<Runtime> runtime;
  Ring<InputEvent> pending;
  InputLayers unhidden;  // The open layers, oldest first.
  InputLayers stacked;
  std::map<std::string, Action, std::less<>> actions;
  ControlSet down;
  Point mouse;

private:
  void handle(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    if (event.kind == Kind::mouse_move) mouse = event.position;
    if (event.kind == Kind::press || (event.kind == Kind::text && !is_control_character(event.character))) offer(event);
    if (event.kind == Kind::release) let_go(event.control);
    if (event.kind == Kind::focus_lost) {
      for (std::size_t code = 0; code < down.size(); ++code)
        let_go(Control::from_code(static_cast<std::uint8_t>(code)));
    }
  }

  static bool is_control_character(char32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
  }

  void let_go(Control control) {
    if (down[control.code()]) offer(InputEvent::release(control));
  }

  // Who sees an event is settled before any of them runs.
  void offer(const InputEvent& event) {
    const std::size_t code = event.control.code();
    const bool is_text = event.kind == InputEvent::Kind::text;
    const bool is_press = event.kind == InputEvent::Kind::press;
    const bool repeat = is_press && down[code];
    if (!is_text) down[code] = is_press;
    for (const InputLayers* const layers : {&unhidden, &stacked}) {
      for (InputLayer* const layer : *layers) {
        const bool sees = is_text ? layer->on_top()
                                  : (is_press ? layer->on_top() && (!repeat || layer->down[code]) : layer->down[code]);
        if (!sees) continue;
        if (!is_text) layer->down[code] = is_press;
        audience_.emplace_back(*layer);
      }
    }
    // Waits that begin during this event do not see it.
    const std::uint64_t newer = runtime->next_order;
    for (const Ref<InputLayer>& layer : audience_) {
      if (!layer->sooner_waiters.empty()) offer_to(layer->sooner_waiters, event, repeat, newer);
      offer_to(layer->waiters, event, repeat, newer);
    }
    audience_.clear();
  }

  void offer_to(WaitQueue& waiters, const InputEvent& event, bool repeat, std::uint64_t newer) const {
    while (auto* const wait = static_cast<InputWait*>(waiters.peek())) {
      if (wait->order >= newer) break;
      if (wait->accept(event, repeat)) {
        waiters.pop(*wait);
        wait->complete();
      } else {
        waiters.skip();
      }
    }
    waiters.rewind();
    runtime->run_woken();
  }

  std::vector<Ref<InputLayer>> audience_;
};

InputLayer::InputLayer(InputState& owner) : state(owner) {}

InputLayer::~InputLayer() = default;

bool InputLayer::on_top() const { return unhidden || state->top() == this; }

void InputLayer::raise() {
  if (contexts > 0) state->stacked.splice(state->stacked.end(), state->stacked, place);
}

bool InputTarget::covers(Control other) const {
  if (action != nullptr) return action->set[other.code()];
  return control ? *control == other : !keys_only || other.is_key();
}

bool InputTarget::any_in(const ControlSet& down) const {
  return action != nullptr ? (action->set & down).any() : control && down[control->code()];
}

void InputWait::start() {
  order = view_.layer->state->runtime->next_order++;
  (clock().turn == Turn::middle ? view_.layer->sooner_waiters : view_.layer->waiters).push(*this);
}

void InputWait::complete() {
  if (view_.paused()) {
    put_off();
  } else {
    view_.layer->state->runtime->resume(*this);
  }
}

bool InputWait::accept(const InputEvent& event, bool repeat) {
  using Kind = InputEvent::Kind;
  if (edge_ != Edge::release && view_.paused()) return false;
  event_ = event;
  if (edge_ == Edge::text) return event.kind == Kind::text;
  if (event.kind == Kind::text || !target_.covers(event.control)) return false;
  if (edge_ == Edge::release) return event.kind == Kind::release && !target_.any_in(view_.layer->down);
  return event.kind == Kind::press && (!repeat || edge_ == Edge::press_or_repeat);
}

std::string InputWait::describe() const {
  std::string what = target_.keys_only ? "any key" : "any control";
  if (target_.action != nullptr) what = "action '" + target_.action->name + "'";
  if (target_.control) what = target_.control->name();
  what = edge_ == Edge::text ? "typed text" : (edge_ == Edge::release ? "a release of " : "a press of ") + what;
  return view_.layer->on_top() ? what : what + ", in a hidden context";
}

std::string TextWait::result() const { return encode_utf8({&event_.character, 1}); }

namespace {

ControlSet set_of(const std::vector<Control>& controls) {
  ControlSet set;
  for (const Control control : controls) set[control.code()] = true;
  return set;
}

InputView new_layer(InputState& state) { return {make_ref<InputLayer>(state), {}}; }

Task<> hold(PendingInput press, PendingInput release, Duration time) {
  for (;;) {
    co_await press;
    const auto let_go = co_await timeout(release, time);
    if (!let_go) co_return;
  }
}

}  // namespace
}  // namespace detail

InputContext::InputContext(detail::InputView view) : view_(std::move(view)) {
  detail::InputLayers& layers = state().list_of(*view_.layer);
  if (view_.layer->contexts++ == 0) view_.layer->place = layers.insert(layers.end(), view_.layer.get());
}

InputContext::~InputContext() {
  if (view_.layer && --view_.layer->contexts == 0) state().list_of(*view_.layer).erase(view_.layer->place);
}

Task<> InputContext::held_for(Trigger what, AnyDuration time) const {
  return detail::hold(pressed(what), released(what), time);
}

bool InputContext::held(Trigger what) const {
  return resolve(what).any_in(view_.layer->down) && view_.layer->on_top() && !view_.paused();
}

Point InputContext::mouse() const { return state().mouse; }

InputContext InputContext::modal() const { return InputContext{detail::new_layer(state())}; }

InputContext InputContext::unhidden() const {
  const detail::InputView view = detail::new_layer(state());
  view.layer->unhidden = true;
  view.layer->down = state().down;
  return InputContext{view};
}

InputContext InputContext::paused_with(const Clock& clock) const { return InputContext{{view_.layer, clock.state()}}; }

detail::InputTarget InputContext::resolve(const Trigger& what) const {
  return {.action = what.control_ ? nullptr : &state().action(what.action_), .control = what.control_};
}

Input::Input(const Scheduler& scheduler)
    : InputContext(detail::new_layer(*detail::make_ref<detail::InputState>(*scheduler.game_clock().state().runtime))) {
  state().runtime->add_source(state(), detail::Source::Phase::input);
}

Input::~Input() { state().closed = true; }

void Input::feed(const InputEvent& event) { state().pending.push(InputEvent{event}); }

HeldInput Input::held_input() const {
  HeldInput held{.down = {}, .hidden = {}, .mouse = state().mouse};
  for (std::size_t code = 0; code < Control::code_count; ++code) {
    if (!state().down[code]) continue;
    held.down.push_back(Control::from_code(static_cast<std::uint8_t>(code)));
    if (!view_.layer->down[code]) held.hidden.push_back(held.down.back());
  }
  return held;
}

int Input::modal_contexts() const { return static_cast<int>(state().stacked.size()) - 1; }

std::vector<detail::Ref<detail::InputLayer>> Input::top_layers(int count) const {
  std::vector<detail::Ref<detail::InputLayer>> layers;
  for (auto layer = std::prev(state().stacked.end(), count); layer != state().stacked.end(); ++layer)
    layers.emplace_back(**layer);
  return layers;
}

void Input::set_held_input(const HeldInput& held) {
  detail::InputState& input = state();
  input.mouse = held.mouse;
  input.down = detail::set_of(held.down);
  for (detail::InputLayer* const layer : input.unhidden) layer->down = input.down;
  for (detail::InputLayer* const layer : input.stacked) layer->down.reset();
  if (detail::InputLayer* const top = input.top()) top->down = detail::set_of(held.hidden);
  view_.layer->down = input.down & ~detail::set_of(held.hidden);
}

void Input::bind(std::string_view action, std::vector<Control> controls) {
  detail::Action& bound = state().actions[std::string{action}];
  bound = {std::string{action}, std::move(controls), {}};
  bound.set = detail::set_of(bound.controls);
}

const std::vector<Control>& Input::bindings(std::string_view action) const { return state().action(action).controls; }

std::vector<std::string> Input::actions() const {
  std::vector<std::string> names;
  for (const auto& [name, action] : state().actions) names.push_back(name);
  return names;
}

}  // namespace tickweave
