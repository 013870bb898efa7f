#include "inspector/timeline_bar.hpp"

#include <algorithm>
#include <format>

#include "inspector/panel.hpp"

namespace tickweave::detail {
namespace {

bool button(const std::string& label, bool enabled = true) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label.c_str(), {ImGui::GetFontSize() * 7, 0});
  ImGui::EndDisabled();
  ImGui::SameLine();
  return pressed;
}

std::string mark_label(std::string_view name, std::optional<std::int64_t> tick) {
  return tick ? std::format("{0} {1}###{0}", name, *tick) : std::format("{0} here###{0}", name);
}

}  // namespace

std::optional<TimelineSpan> TimelineBar::timeline() const {
  const Simulation& simulation = engine_->simulation();
  return simulation.has_game() && !simulation.replaying() ? simulation.timeline() : std::nullopt;
}

void TimelineBar::toggle_pause() {
  engine_->set_paused(!engine_->paused());
  release_past_keys();
}

void TimelineBar::step() {
  const std::optional<TimelineSpan> span = timeline();
  if (span && !span->looped && span->now < span->last) {
    // Where another build played the next ticks otherwise, only a later snapshot can be reached.
    for (std::int64_t stride = 1, aim = span->now; aim < span->last && timeline()->now <= span->now; stride *= 2)
      seek(aim = std::min(span->now + stride, span->last));
    return;
  }
  engine_->set_paused(true);
  release_past_keys();
  engine_->step_once();
}

void TimelineBar::seek(std::int64_t tick) {
  engine_->set_paused(true);
  outcome_ = engine_->simulation().seek(tick);
  holds_past_keys_ = true;
}

void TimelineBar::loop(std::optional<Moment> moment) {
  outcome_ = engine_->simulation().loop(moment);
  holds_past_keys_ = true;
  engine_->set_paused(!moment || !outcome_);
}

// The game has the keys that were down then, and the player does not hold them now.
void TimelineBar::release_past_keys() {
  if (std::exchange(holds_past_keys_, false)) engine_->inject(InputEvent::focus_lost());
}

void TimelineBar::draw() {
  if (button(engine_->paused() ? "Play (F6)###pause" : "Pause (F6)###pause")) toggle_pause();
  if (button("Step (F7)")) step();
  if (const std::optional<TimelineSpan> span = timeline()) {
    if (button("Back", span->now > span->first && !span->looped)) seek(span->now - 1);
    draw_loop_buttons(*span);
    ImGui::TextDisabled("%zu snapshots, %.1f MB", span->snapshots, static_cast<double>(span->bytes) / 1e6);
    draw_scrubber(*timeline());
  } else {
    offer_a_timeline();
  }
  if (!outcome_) show_wrapped(outcome_.error().message, ink::bad);
}

void TimelineBar::draw_loop_buttons(const TimelineSpan& span) {
  if (button(mark_label("From", from_), !span.looped)) from_ = span.now;
  if (button(mark_label("To", to_), !span.looped)) to_ = span.now;
  if (!button(span.looped ? "End loop###loop" : "Loop###loop", span.looped || (from_ && to_))) return;
  loop(span.looped ? std::nullopt : std::optional<Moment>{{std::min(*from_, *to_), std::max(*from_, *to_)}});
}

void TimelineBar::draw_scrubber(const TimelineSpan& span) {
  std::int64_t tick = span.now;
  const std::string label = std::format("tick {} of {}", span.now, span.last);
  ImGui::SetNextItemWidth(-1);
  const bool moved = ImGui::SliderScalar("##now", ImGuiDataType_S64, &tick, &span.first, &span.last, label.c_str(),
                                         ImGuiSliderFlags_NoInput);
  if (!ImGui::IsItemActive()) dragged_to_.reset();
  // A seek that stops short or fails is not tried again in each frame.
  if (moved && std::exchange(dragged_to_, tick) != tick) seek(tick);

  if (!from_ || span.last == span.first) return;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const auto x_of = [&](std::int64_t marked) {
    const auto share = static_cast<float>(marked - span.first) / static_cast<float>(span.last - span.first);
    return std::lerp(low.x, high.x, std::clamp(share, 0.0F, 1.0F));
  };
  ImGui::GetWindowDrawList()->AddRectFilled({x_of(*from_), high.y - 3}, {x_of(to_.value_or(*from_)) + 2, high.y},
                                            ink::notable);
}

void TimelineBar::offer_a_timeline() {
  Simulation& simulation = engine_->simulation();
  ImGui::BeginDisabled(!simulation.has_game() || simulation.replaying());
  if (ImGui::Button("Keep a timeline from here")) {
    simulation.keep_timeline({.gives_way = true});
    // It needs a start: a place from which the game really went on as from a load.
    outcome_ = simulation.note_edit("it was loaded again, to begin a timeline");
  }
  ImGui::EndDisabled();
  show_text(std::format("tick {}{}", simulation.tick(), simulation.replaying() ? " of a replay" : ""));
}

}  // namespace tickweave::detail
