#pragma once

#include <tickweave/render/canvas.hpp>

#include "harness.hpp"

namespace bench {

/// Each step blends one image onto the canvas at each of these places.
struct SpriteJob {
  tickweave::Canvas canvas;
  tickweave::Image image;
  std::vector<tickweave::Point> places;
};

[[nodiscard]] std::unique_ptr<Contestant> on_pixman(SpriteJob& job);

}  // namespace bench
