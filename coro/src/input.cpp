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

  [[nodiscard]] const InputLayer* top() const {
    const auto found =
        std::find_if(layers.rbegin(), layers.rend(), [](const InputLayer* layer) { return !layer->unhidden; });
    return found != layers.rend() ? *found : nullptr;
  }

  Ref<Runtime> runtime;
  Ring<InputEvent> pending;
  std::vector<InputLayer*> layers;  // The open ones, bottom first.
  std::map<std::string, Action, std::less<>> actions;
  Point mouse;

private:
  void handle(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    if (event.kind == Kind::mouse_move) mouse = event.position;
    if (event.kind == Kind::press || (event.kind == Kind::text && !is_control_character(event.character))) offer(event);
    if (event.kind == Kind::release) let_go(event.control);
    if (event.kind == Kind::focus_lost) {
      for (std::size_t code = 0; code < down_.size(); ++code)
        let_go(Control::from_code(static_cast<std::uint8_t>(code)));
    }
  }

  static bool is_control_character(char32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
  }

  void let_go(Control control) {
    if (down_[control.code()]) offer(InputEvent::release(control));
  }

  // Who sees an event is settled before any of them runs.
  void offer(const InputEvent& event) {
    const std::size_t code = event.control.code();
    const bool is_text = event.kind == InputEvent::Kind::text;
    const bool is_press = event.kind == InputEvent::Kind::press;
    const bool repeat = is_press && down_[code];
    if (!is_text) down_[code] = is_press;
    for (const bool unhidden : {true, false}) {
      for (InputLayer* const layer : layers) {
        const bool sees = is_text ? layer->on_top()
                                  : (is_press ? layer->on_top() && (!repeat || layer->down[code]) : layer->down[code]);
        if (!sees || layer->unhidden != unhidden) continue;
        if (!is_text) layer->down[code] = is_press;
        audience_.emplace_back(*layer);
      }
    }
    // Waits that begin during this event do not see it.
    const std::uint64_t newer = runtime->next_order;
    for (const Ref<InputLayer>& layer : audience_) offer_to(*layer, event, repeat, newer);
    audience_.clear();
  }

  void offer_to(InputLayer& layer, const InputEvent& event, bool repeat, std::uint64_t newer) const {
    while (auto* const wait = static_cast<InputWait*>(layer.waiters.peek())) {
      if (wait->order >= newer) break;
      if (wait->accept(event, repeat)) {
        layer.waiters.pop(*wait);
        runtime->resume(*wait);
      } else {
        layer.waiters.skip();
      }
    }
    layer.waiters.rewind();
    runtime->run_woken();
  }

  ControlSet down_;
  std::vector<Ref<InputLayer>> audience_;
};

InputLayer::InputLayer(InputState& owner) : state(owner) {}

InputLayer::~InputLayer() = default;

bool InputLayer::on_top() const { return unhidden || state->top() == this; }

bool InputTarget::covers(Control other) const {
  if (action != nullptr) return action->set[other.code()];
  return control ? *control == other : !keys_only || other.is_key();
}

bool InputTarget::any_in(const ControlSet& down) const {
  return action != nullptr ? (action->set & down).any() : control && down[control->code()];
}

void InputWait::start() {
  order = layer_->state->runtime->next_order++;
  layer_->waiters.push(*this);
}

bool InputWait::accept(const InputEvent& event, bool repeat) {
  using Kind = InputEvent::Kind;
  event_ = event;
  if (edge_ == Edge::text) return event.kind == Kind::text;
  if (event.kind == Kind::text || !target_.covers(event.control)) return false;
  if (edge_ == Edge::release) return event.kind == Kind::release && !target_.any_in(layer_->down);
  return event.kind == Kind::press && (!repeat || edge_ == Edge::press_or_repeat);
}

std::string InputWait::describe() const {
  std::string what = target_.keys_only ? "any key" : "any control";
  if (target_.action != nullptr) what = "action '" + target_.action->name + "'";
  if (target_.control) what = target_.control->name();
  what = edge_ == Edge::text ? "typed text" : (edge_ == Edge::release ? "a release of " : "a press of ") + what;
  return layer_->on_top() ? what : what + ", in a hidden context";
}

std::string TextWait::result() const { return encode_utf8({&event_.character, 1}); }

namespace {

Task<> hold(PendingInput press, PendingInput release, Duration time) {
  for (;;) {
    co_await press;
    const auto let_go = co_await timeout(release, time);
    if (!let_go) co_return;
  }
}

}  // namespace
}  // namespace detail

InputContext::InputContext(detail::InputState& state) : layer_(detail::make_ref<detail::InputLayer>(state)) {
  state.layers.push_back(layer_.get());
}

InputContext::~InputContext() {
  if (layer_) std::erase(layer_->state->layers, layer_.get());
}

Task<> InputContext::held_for(Trigger what, AnyDuration time) const {
  return detail::hold(pressed(what), released(what), time);
}

bool InputContext::held(Trigger what) const { return resolve(what).any_in(layer_->down) && layer_->on_top(); }

Point InputContext::mouse() const { return layer_->state->mouse; }

InputContext InputContext::modal() const { return InputContext{*layer_->state}; }

InputContext InputContext::unhidden() const {
  InputContext context{*layer_->state};
  context.layer_->unhidden = true;
  return context;
}

detail::InputTarget InputContext::resolve(const Trigger& what) const {
  return {.action = what.control_ ? nullptr : &layer_->state->action(what.action_), .control = what.control_};
}

Input::Input(const Scheduler& scheduler)
    : InputContext(*detail::make_ref<detail::InputState>(*scheduler.game_clock().state().runtime)) {
  layer_->state->runtime->add_source(*layer_->state, detail::Source::Phase::input);
}

Input::~Input() { layer_->state->closed = true; }

void Input::feed(const InputEvent& event) { layer_->state->pending.push(InputEvent{event}); }

void Input::bind(std::string_view action, std::vector<Control> controls) {
  detail::Action& bound = layer_->state->actions[std::string{action}];
  bound = {std::string{action}, std::move(controls), {}};
  for (const Control control : bound.controls) bound.set[control.code()] = true;
}

const std::vector<Control>& Input::bindings(std::string_view action) const {
  return layer_->state->action(action).controls;
}

std::vector<std::string> Input::actions() const {
  std::vector<std::string> names;
  for (const auto& [name, action] : layer_->state->actions) names.push_back(name);
  return names;
}

}  // namespace tickweave
