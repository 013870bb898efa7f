#include <tickweave/coro/clock.hpp>
#include <tickweave/coro/time_waits.hpp>
#include <tickweave/engine/animate.hpp>

namespace tickweave {
namespace {

Task<> animation(Sprite& sprite, Animation frames, bool looping) {
  const Clock clock = co_await this_clock();
  const Duration length = frames.length();
  Duration due = clock.now();
  do {
    // Turns that a long tick has leapt over are not played.
    if (length > Duration{}) due += (clock.now() - due) / length * length;
    for (const AnimationFrame& frame : frames.frames) {
      sprite.image = frame.image;
      due = later(due, frame.time);
      if (due > clock.now()) co_await delay(due - clock.now());
    }
    if (looping && (length == Duration{} || due == Duration::max())) co_await forever();
  } while (looping);
}

}  // namespace

Task<> animate(Sprite& sprite, Animation frames) { return animation(sprite, std::move(frames), false); }

Task<> animate_loop(Sprite& sprite, Animation frames) { return animation(sprite, std::move(frames), true); }

}  // namespace tickweave
