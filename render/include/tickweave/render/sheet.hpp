#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <tickweave/core/time.hpp>
#include <tickweave/render/image.hpp>
#include <vector>

namespace tickweave {

struct AnimationFrame {
  Image image;  ///< At its untrimmed size, so all frames of a sprite line up.
  Duration time{};
};

/// Frames in the order they play.
struct Animation {
  static constexpr bool pass_by_value = true;

  std::vector<AnimationFrame> frames;

  [[nodiscard]] Duration length() const;

  /// The frame that shows `time` after the start, as it loops. Throws Misuse if there is none.
  [[nodiscard]] const AnimationFrame& at(Duration time) const;
};

/// A sprite sheet as Aseprite exports it: JSON, in hash or array form, beside a PNG.
struct Sheet {
  /// Where the JSON names no image, the PNG of the same name is used. The error names the file and the cause.
  [[nodiscard]] static Result<Sheet> load(const std::filesystem::path& path);

  /// Throws Misuse, listing the tags, if there is none of that name.
  [[nodiscard]] const Animation& operator[](std::string_view tag) const;

  Animation all;                                       ///< Every frame, in the order of the file.
  std::map<std::string, Animation, std::less<>> tags;  ///< With their directions and repeat counts applied.
};

}  // namespace tickweave
