#include <tickweave/coro/clock.hpp>
#include <tickweave/coro/detail/leftover.hpp>
#include <tickweave/coro/time_waits.hpp>
#include <tickweave/engine/animate.hpp>

namespace tickweave {
namespace {

Task<> animation(Sprite& sprite, Animation frames, bool looping) {
  const Clock clock = co_await this_clock();
  const Duration length = frames.length();
  const detail::Leftover chain = co_await detail::leftover();
  Duration due = clock.now() - chain.take();
  do {
    // Turns that a long tick has leapt over are not played.
    if (looping && length > Duration{}) due += (clock.now() - due) / length * length;
    for (const AnimationFrame& frame : frames.frames) {
      sprite.image = frame.image;
      due = later(due, frame.time);
      if (due > clock.now()) co_await delay(due - clock.now());
    }
    if (looping && (length == Duration{} || due == Duration::max())) co_await forever();
  } while (looping);
  chain.leave(clock.now() - due);
}

}  // namespace

void detail::FramesOnSprite::operator()(Duration passed, Duration length) const {
  if (!frames_.frames.empty()) sprite_->image = (passed < length ? frames_.at(passed) : frames_.frames.back()).image;
}

Task<> animate(Sprite& sprite, Animation frames) { return animation(sprite, std::move(frames), false); }

Task<> animate_loop(Sprite& sprite, Animation frames) { return animation(sprite, std::move(frames), true); }

}  // namespace tickweave
