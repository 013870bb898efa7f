#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/render.hpp>

#include "support/catch.hpp"

// Small pictures as text: rows between spaces, and a letter for each colour.

inline constexpr std::string_view letters = ".rgbwk";
inline constexpr std::array palette{tw::colors::clear, tw::colors::red,   tw::colors::green,
                                    tw::colors::blue,  tw::colors::white, tw::colors::black};

inline tw::Canvas canvas_of(std::string_view rows) {
  const std::size_t width = std::min(rows.find(' '), rows.size());
  tw::Canvas canvas{{static_cast<int>(width), static_cast<int>((rows.size() + 1) / (width + 1))}};
  std::size_t at = 0;
  for (const char letter : rows) {
    if (letter != ' ') canvas.pixels()[at++] = palette.at(letters.find(letter));
  }
  return canvas;
}

inline tw::Image image_of(std::string_view rows) { return tw::Image{canvas_of(rows)}; }

inline std::string text_of(const tw::Canvas& canvas) {
  std::string text;
  for (int y = 0; y < canvas.size().height; ++y) {
    if (y > 0) text += ' ';
    for (const tw::Pixel pixel : canvas.row(y)) {
      const auto found = std::ranges::find_if(palette, [pixel](tw::Color color) { return pixel == color; });
      text += found != palette.end() ? letters[static_cast<std::size_t>(found - palette.begin())] : '?';
    }
  }
  return text;
}

inline std::string text_of(const tw::Image& image) {
  tw::Canvas canvas{image.size()};
  canvas.draw(image, {});
  return text_of(canvas);
}

inline tw::Color some_color(tw::Random& random) {
  const std::array<std::uint8_t, 3> alphas{0, 255, random.between<std::uint8_t>(0, 255)};
  return tw::Color::hex(static_cast<std::uint32_t>(random.bits()))
      .with_alpha(alphas[random.between<std::size_t>(0, 2)]);
}

inline tw::Canvas noise(tw::Random& random, tw::Size size) {
  tw::Canvas canvas{size};
  for (tw::Pixel& pixel : canvas.pixels()) pixel = some_color(random);
  return canvas;
}

inline std::string rendered(tw::Stage& stage) {
  stage.render();
  return text_of(stage.picture());
}
