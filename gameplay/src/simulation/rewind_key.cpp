#include "simulation/rewind_key.hpp"

#include <algorithm>

namespace tickweave::detail {

bool RewindKey::take(Control key, std::span<const InputEvent> events, const Input& input) {
  using Kind = InputEvent::Kind;
  if (!down_) {
    if (std::ranges::find(events, InputEvent::press(key)) == events.end()) return false;
    const HeldInput before = input.held_input();
    held_.clear();
    for (const Control control : before.down) held_.insert(control.code());
    mouse_ = before.mouse;
  } else {
    held_.insert(key.code());
  }
  for (const InputEvent& event : events) {
    if (event.kind == Kind::press) held_.insert(event.control.code());
    if (event.kind == Kind::release) held_.erase(event.control.code());
    if (event.kind == Kind::focus_lost) held_.clear();
    if (event.kind == Kind::mouse_move) mouse_ = event.position;
  }
  return down_ = held_.erase(key.code()) > 0;
}

std::vector<InputEvent> RewindKey::catch_up(const Input& input) const {
  const HeldInput past = input.held_input();
  std::vector<InputEvent> events;
  if (past.mouse != mouse_) events.push_back(InputEvent::mouse_move(mouse_));
  std::set<std::uint8_t> fresh = held_;
  for (const Control control : past.down) {
    if (fresh.erase(control.code()) == 0) events.push_back(InputEvent::release(control));
  }
  for (const std::uint8_t code : fresh) events.push_back(InputEvent::press(Control::from_code(code)));
  return events;
}

}  // namespace tickweave::detail
