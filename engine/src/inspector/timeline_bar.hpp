#pragma once

#include <tickweave/engine/engine.hpp>

namespace tickweave::detail {

/// Pause, single steps, the scrubber, and the marks of a moment to loop.
class TimelineBar {
public:
  explicit TimelineBar(Engine& engine) : engine_(&engine) {}

  void draw();

  void toggle_pause();

  /// Along the timeline if that goes further, and otherwise by playing a tick.
  void step();

  void sync(Archive& archive) { archive(from_, to_); }

private:
  /// Nothing if there is none that may be changed.
  [[nodiscard]] std::optional<TimelineSpan> timeline() const;

  void draw_loop_buttons(const TimelineSpan& span);
  void draw_scrubber(const TimelineSpan& span);
  void offer_a_timeline();
  void seek(std::int64_t tick);
  void loop(std::optional<Moment> moment);
  void release_past_keys();

  Engine* engine_;
  std::optional<std::int64_t> from_;
  std::optional<std::int64_t> to_;
  std::optional<std::int64_t> dragged_to_;  // While the scrubber is held.
  bool holds_past_keys_ = false;
  Result<> outcome_;
};

}  // namespace tickweave::detail
