#pragma once

#include <tickweave/coro/task.hpp>
#include <tickweave/gameplay/script/behaviour.hpp>
#include <tickweave/gameplay/script/detail/recurring_steps.hpp>
#include <tickweave/render/sheet.hpp>
#include <tickweave/render/things.hpp>

namespace tickweave {

/// Shows each frame for its time, on the task's clock and without drift. The last frame stays.
Task<> animate(Sprite& sprite, Animation frames);

/// As animate(), over and over until it is cancelled.
Task<> animate_loop(Sprite& sprite, Animation frames);

namespace detail {

class FramesOnSprite {
public:
  FramesOnSprite(Sprite& sprite, Animation frames) : sprite_(&sprite), frames_(std::move(frames)) {}
  void operator()(Duration passed, Duration length) const;

private:
  Sprite* sprite_;
  Animation frames_;
};

}  // namespace detail

/// As a step of a behaviour, for a sprite that it holds. After a load it goes on from the same frame.
inline auto animate(detail::AnySelf self, Sprite& sprite, Animation frames) {
  const Duration length = frames.length();
  return detail::make_step<detail::LocalStep<detail::Deed::animation, detail::FramesOnSprite>>(
      &self.mind(), length, detail::FramesOnSprite{sprite, std::move(frames)});
}

}  // namespace tickweave
