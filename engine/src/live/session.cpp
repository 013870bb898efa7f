// The game's side of live reload. See protocol.hpp.

#include <cstdlib>
#include <tickweave/engine/detail/run_tools.hpp>
#include <tickweave/inspector.hpp>

#include "live/channel.hpp"

namespace tickweave::live {
namespace {

using namespace std::chrono_literals;
using Kind = Message::Kind;
using RealClock = std::chrono::steady_clock;

struct InspectorState {
  void sync(Archive& archive) const { inspector->sync(archive); }
  Inspector* inspector;
};

class Session final : public detail::LiveSession {
public:
  Session(int descriptor, std::uintptr_t frame) : channel_(descriptor), frame_(frame) {}

  [[nodiscard]] std::uintptr_t frame() const override { return frame_; }
  [[nodiscard]] bool replaced() const override { return replaced_; }

  Result<bool> take_over(const Services& services) override {
    engine_ = &services.get<Engine>();
    inspector_ = &services.get<Inspector>();
    channel_.send({Kind::ready});
    const Message start = next_message();
    if (start.kind != Kind::start) return fail("tickweave-live has gone");
    each_frame_ = engine_->on_frame([this] { serve(); });
    if (start.estate.present.empty()) return false;
    return inherit(start.estate).map([] { return true; });
  }

private:
  Result<> inherit(const Estate& estate) {
    Simulation& simulation = engine_->simulation();
    const auto changes = simulation.take_over(estate.present, estate.past ? std::string_view{*estate.past} : "");
    if (!changes) {
      channel_.send({Kind::refused, changes.error().message});
      static_cast<void>(next_message());  // It is ended meanwhile, so that the cause is told once.
      return fail(changes.error());
    }
    drawn_.tick = simulation.tick();
    for (const std::string& line : *changes) drawn_.text += line + '\n';
    engine_->set_paused(estate.paused);
    span_ = span();
    // A key may have been let go while no process was listening.
    engine_->inject(InputEvent::focus_lost());
    static_cast<void>(from_bytes(estate.inspector, InspectorState{inspector_}));
    inspector_->tell("reloaded at tick " + std::to_string(drawn_.tick) + '\n' + drawn_.text);
    return {};
  }

  // A frame's hooks come before its drawing, so by the second call one has been drawn, and unless it is paused a tick
  // has been played.
  void serve() {
    if (++frames_ == 2) channel_.send(drawn_);
    if (frames_ < 2 || replaced_) return;
    while (const std::optional<Message> message = channel_.receive()) obey(*message);
    if (channel_.closed()) engine_->quit();
    if (!replaced_ && !channel_.writing() && RealClock::now() >= next_backup_) back_up();
  }

  void obey(const Message& message) {
    if (message.kind == Kind::problem) inspector_->set_problem(message.text);
    if (message.kind == Kind::hand_over) hand_over();
    replaced_ = replaced_ || message.kind == Kind::leave;
    if (message.kind == Kind::quit || replaced_) engine_->quit();
  }

  // It stands still until it hears what came of that, so that no tick is played twice.
  void hand_over() {
    engine_->simulation().carry_out_requests();
    channel_.send({.kind = Kind::handed, .estate = estate(engine_->simulation().hand_over_past())});
    obey(next_message());
  }

  // In each frame, unless that would take over a twentieth of the time.
  void back_up() {
    const RealClock::time_point began = RealClock::now();
    const TimelineSpan before = std::exchange(span_, span());
    const bool past_changed = span_.looped != before.looped || span_.last < before.last;
    channel_.send(
        {.kind = Kind::backup,
         .estate = estate(past_changed ? std::optional{engine_->simulation().hand_over_past()} : std::nullopt)});
    next_backup_ = began + (20 * (RealClock::now() - began));
  }

  [[nodiscard]] TimelineSpan span() const { return engine_->simulation().timeline().value_or(TimelineSpan{}); }

  [[nodiscard]] Estate estate(std::optional<Bytes> past) const {
    return {engine_->simulation().hand_over_present(), std::move(past), engine_->paused(),
            to_packed_bytes(InspectorState{inspector_})};
  }

  Message next_message() {
    for (;;) {
      if (std::optional<Message> message = channel_.receive()) return std::move(*message);
      if (channel_.closed()) return {Kind::quit};
      Stream::wait(std::array<const Stream*, 1>{&channel_}, 1s);
    }
  }

  Channel channel_;
  std::uintptr_t frame_;
  Engine* engine_ = nullptr;
  Inspector* inspector_ = nullptr;
  FrameHook each_frame_;
  std::int64_t frames_ = 0;
  Message drawn_{Kind::drawn};
  TimelineSpan span_;  // At the last backup.
  RealClock::time_point next_backup_;
  bool replaced_ = false;
};

}  // namespace
}  // namespace tickweave::live

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started
std::unique_ptr<tickweave::detail::LiveSession> tickweave::detail::join_live_session() {
  const char* const channel = std::getenv(live::channel_variable);
  const char* const frame = std::getenv(live::frame_variable);
  if (channel == nullptr || frame == nullptr) return nullptr;
  return std::make_unique<live::Session>(std::stoi(channel), std::stoull(frame));
}
// NOLINTEND(concurrency-mt-unsafe)
