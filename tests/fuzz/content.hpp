#pragma once

#include <fstream>
#include <tickweave/render.hpp>

#include "support/files.hpp"

/// Writes `contents` to a file of that name, in a folder that also holds tiles.png.
inline std::filesystem::path beside_image(const std::string& name, std::string_view contents) {
  static const Scratch folder;
  static const auto image = folder.write("tiles.png", tickweave::Canvas{{32, 32}, tickweave::colors::gold}.to_png());
  std::ofstream{folder / name, std::ios::binary} << contents;
  return folder / name;
}
