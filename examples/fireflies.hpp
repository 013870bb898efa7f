#pragma once

#include <tickweave/engine.hpp>

namespace tw = tickweave;

inline constexpr tw::Size swarm_size{960, 540};

inline tw::Task<> firefly(tw::Stage& stage, tw::Random& random, tw::Image glow) {
  const auto anywhere = [&random] {
    return tw::Vec2{random.between(0, swarm_size.width), random.between(0, swarm_size.height)};
  };
  tw::Sprite sprite{.image = glow, .at = anywhere()};
  const tw::Shown shown = stage.show(sprite);
  for (;;) {
    co_await tw::delay(std::chrono::milliseconds{random.between(0, 3000)});
    const tw::Vec2 hop = (anywhere() - sprite.at) * 0.002;
    for (int tick = 0; tick < 60; ++tick) {
      co_await tw::next_tick();
      sprite.at += hop;
    }
  }
}

/// So many sprites, each moved by a coroutine of its own.
inline tw::Task<> fireflies(tw::Engine& engine, int count) {
  tw::Random random{1};
  tw::Scope flies{engine.scheduler()};
  const auto gold = tw::Image::filled({1, 1}, tw::colors::gold.with_alpha(160));
  const auto blue = tw::Image::filled({1, 1}, tw::Color::hex(0x3d7fd0));
  for (int fly = 0; fly < count; ++fly) flies.spawn(firefly(engine.stage(), random, fly % 2 == 0 ? gold : blue));
  co_await tw::forever();
}
