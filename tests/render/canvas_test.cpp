#include <hwy/targets.h>

#include <tickweave/core/random.hpp>

#include "render/pictures.hpp"
#include "support/files.hpp"

namespace {

// The definition of blending, one channel at a time.
tw::Pixel over(tw::Pixel top, tw::Pixel below, tw::Pixel shade) {
  const auto times = [](int a, int b) { return ((a * b) + 127) / 255; };
  const int alpha = times(top.a, shade.a);
  const auto channel = [&](auto member) {
    return static_cast<std::uint8_t>(times(top.*member, shade.*member) + times(below.*member, 255 - alpha));
  };
  tw::Pixel blended;
  for (const auto member : {&tw::Pixel::r, &tw::Pixel::g, &tw::Pixel::b, &tw::Pixel::a})
    blended.*member = channel(member);
  return blended;
}

std::string drawn(const tw::Look& look, tw::Point at = {}) {
  tw::Canvas canvas{{4, 4}};
  canvas.draw(image_of("rg. b.w"), at, look);
  return text_of(canvas);
}

}  // namespace

TEST_CASE("every instruction set blends exactly as the definition does") {
  tw::Random random{1};
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CAPTURE(hwy::TargetName(target));
    for (int trial = 0; trial < 60; ++trial) {
      tw::Canvas canvas = noise(random, {48, 5});
      tw::Canvas expected = canvas;
      const tw::Canvas source = noise(random, {trial + 1, 3});
      const tw::Point at{random.between(-8, 20), random.between(-2, 4)};
      const tw::Color tint = trial % 2 == 0 ? tw::colors::white : some_color(random);
      const tw::Color wash = some_color(random);
      const bool mirrored = trial % 3 == 0;
      canvas.draw(tw::Image{source}, at, {.tint = tint, .flip_x = mirrored});
      canvas.fill({0, 1, trial, 9}, wash);
      for (int y = 0; y < 5; ++y) {
        for (int x = 0; x < 48; ++x) {
          const tw::Point p{x, y};
          const tw::Point from{mirrored ? at.x + trial - x : x - at.x, y - at.y};
          if (tw::Rect::of(source.size()).contains(from)) expected[p] = over(source[from], expected[p], tint);
          if (y >= 1 && x < trial) expected[p] = over(wash, expected[p], tw::colors::white);
        }
      }
      REQUIRE(canvas == expected);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("every instruction set greys a pixel as the definition does") {
  tw::Random random{2};
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int amount : {0, 1, 100, 254, 255}) {
      tw::Canvas canvas = noise(random, {63, 1});
      tw::Canvas expected = canvas;
      tw::Greyscale{static_cast<float>(amount) / 255}(canvas.row(0), {});
      for (tw::Pixel& pixel : expected.row(0)) {
        const int luma = ((54 * pixel.r) + (183 * pixel.g) + (19 * pixel.b)) / 256;
        for (std::uint8_t* const channel : {&pixel.r, &pixel.g, &pixel.b})
          *channel = static_cast<std::uint8_t>(*channel + (((luma - *channel) * (amount * 256 / 255)) >> 8));
      }
      REQUIRE(canvas == expected);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("images are flipped, transposed, scaled and turned") {
  CHECK(drawn({}) == "rg.. b.w. .... ....");
  CHECK(drawn({.flip_x = true}) == ".gr. w.b. .... ....");
  CHECK(drawn({.flip_y = true}) == "b.w. rg.. .... ....");
  CHECK(drawn({.flip_x = true, .transpose = true}) == "br.. .g.. w... ....");
  CHECK(drawn({.scale = {2, 2}}) == "rrgg rrgg bb.. bb..");
  CHECK(drawn({.rotation = 90}, {2, 0}) == "br.. .g.. w... ....");
  CHECK(drawn({.rotation = 180, .origin = {3, 2}}) == "w.b. .gr. .... ....");
  CHECK(drawn({.origin = {1, 1}}) == ".w.. .... .... ....");
  for (const tw::Look& odd :
       {tw::Look{.opacity = NAN}, {.scale = {0, 1}}, {.rotation = INFINITY}, {.origin = {NAN, 1e30}}}) {
    CHECK(drawn(odd) == ".... .... .... ....");
  }
}

TEST_CASE("lines, rectangles and circles stay inside the clip") {
  tw::Canvas canvas{{5, 5}};
  canvas.line({-1'000'000'000, -1'000'000'000}, {1'000'000'000, 1'000'000'000}, tw::colors::red);
  canvas.line({4, 0}, {3, 3}, tw::colors::blue);
  CHECK(text_of(canvas) == "r...b .r..b ..rb. ...b. ....r");
  canvas.clear();
  canvas.circle({2, 2}, 2, tw::colors::red);
  canvas.fill_circle({2, 2}, 0, tw::colors::blue);
  CHECK(text_of(canvas) == ".rrr. r...r r.b.r r...r .rrr.");
  canvas.set_clip({0, 0, 3, 5});
  canvas.fill_circle({0, 0}, INT32_MAX, tw::colors::white);
  canvas.outline({1, 1, INT32_MAX, 3}, tw::colors::green);
  CHECK(text_of(canvas) == "wwwr. wgg.r wgw.r wgg.r wwwr.");
  CHECK_THROWS_AS((canvas[{5, 0}]), std::out_of_range);
  CHECK_THROWS_AS((tw::Canvas{{-1, 1}}), tw::Misuse);
}

TEST_CASE("a PNG keeps every premultiplied pixel, and a bad one is refused") {
  tw::Random random{2};
  const tw::Canvas original = noise(random, {33, 7});
  const std::string png = original.to_png();
  tw::Canvas copy{original.size()};
  copy.draw(must(tw::Image::from_png(png)), {});
  CHECK(copy == original);

  const Scratch scratch;
  CHECK_THAT(error_of(tw::Image::load(scratch.write("cut.png", png.substr(0, 200)))),
             has("cut.png") && has("cut short"));
  CHECK_THAT(error_of(tw::Image::load(scratch.write("text.png", "not a picture"))), has("Not a PNG"));
}

TEST_CASE("text wraps at spaces, breaks long words, and aligns") {
  const auto size = [](std::string_view text, int width = 0) { return tw::TextLayout{text, {.width = width}}.size(); };
  CHECK(size("") == tw::Size{});
  CHECK(size("aa aa") == tw::Size{23, 12});
  CHECK(size("aa aa", 22) == tw::Size{10, 24});
  CHECK(size("aaaaa", 12) == tw::Size{10, 36});
  CHECK(size("a\r\n\r\naa") == tw::Size{10, 36});
  CHECK(tw::TextLayout{"aa", {.width = 50, .align = tw::Align::right}}.bounds().x == 40);
  CHECK(tw::TextLayout{"aa", {.align = tw::Align::centre, .scale = 2}}.bounds().x == -10);
}

TEST_CASE("the built-in font has a glyph of its own for all of Latin-1") {
  const tw::Font font;
  const tw::Image placeholder = font.face().glyph(U'\u4e00').image;
  CHECK_FALSE(placeholder.empty());
  std::vector<unsigned> missing;
  for (char32_t character = 0x21; character <= 0xff; ++character) {
    const bool invisible = (character >= 0x7f && character <= 0xa0) || character == 0xad;
    const tw::Image image = font.face().glyph(character).image;
    if (!invisible && (image.empty() || image == placeholder)) missing.push_back(character);
  }
  CAPTURE(missing);
  CHECK(missing.empty());
}

TEST_CASE("a TrueType font draws smooth glyphs") {
  const Scratch scratch;
  CHECK_THAT(error_of(tw::Font::load(scratch.write("bad.ttf", "junk"), 12)), has("bad.ttf: is not a font"));
  const std::filesystem::path file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  if (!exists(file)) {
    WARN("DejaVu Sans is not where Debian puts it, so drawing with FreeType was not tested");
    return;
  }
  CHECK_FALSE(tw::Font::load(file, 0));
  const tw::TextLayout layout{"Ωé", {.font = must(tw::Font::load(file, 20))}};
  tw::Canvas canvas{layout.size()};
  layout.draw(canvas, {}, tw::colors::white);
  CHECK(layout.size().width > 20);
  CHECK(std::ranges::any_of(canvas.pixels(), [](tw::Pixel pixel) { return pixel.a > 0 && pixel.a < 255; }));
}
