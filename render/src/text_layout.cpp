#include <algorithm>
#include <tickweave/core/text.hpp>
#include <tickweave/render/font.hpp>

namespace tickweave {
namespace {

// Text beyond this many pixels is left out, which keeps every position inside an int.
constexpr int reach = 1 << 26;

bool is_space(char32_t character) { return character == U' ' || character == U'\t'; }

bool is_invisible(char32_t character) {
  return (character < U' ' && character != U'\t') || character == U'\u00ad' || character == U'\ufeff';
}

}  // namespace

void TextLayout::assign(std::string_view text, Options options) {
  options_ = std::move(options);
  options_.scale = std::clamp(options_.scale, 1, 64);
  options_.width = std::clamp(options_.width, 0, reach);
  decode_utf8(text, characters_);
  glyphs_.clear();
  size_ = {};
  bounds_ = {};
  for (std::size_t next = 0; next < characters_.size() && size_.height < reach;) next = place_line(characters_, next);
}

std::size_t TextLayout::place_line(std::u32string_view text, std::size_t first) {
  struct Ending {
    std::size_t glyphs;
    int width;
    std::size_t next;
  };

  const detail::Typeface& face = options_.font.face();
  const std::size_t first_glyph = glyphs_.size();
  Ending ending{first_glyph, 0, first};
  std::optional<Ending> at_space;
  int pen = 0;
  for (std::size_t at = first; at < text.size(); ++at) {
    const char32_t character = text[at];
    ending.next = at + 1;
    if (character == U'\n') break;
    if (is_invisible(character) || pen > reach) continue;
    if (is_space(character)) {
      pen += face.glyph(U' ').advance * options_.scale * (character == U'\t' ? 4 : 1);
      if (ending.glyphs != first_glyph) at_space = ending;
      continue;
    }
    const detail::Glyph& glyph = face.glyph(character);
    if (at != first) pen += face.kerning(text[at - 1], character) * options_.scale;
    const int end = pen + (glyph.advance * options_.scale);
    if (options_.width > 0 && end > options_.width && ending.glyphs != first_glyph) {
      ending = at_space.value_or(Ending{ending.glyphs, ending.width, at});
      break;
    }
    glyphs_.push_back({&glyph, Point{pen, size_.height} + (glyph.offset * options_.scale), at});
    ending.glyphs = glyphs_.size();
    ending.width = pen = end;
  }

  glyphs_.resize(ending.glyphs);
  const int shift = (options_.width - ending.width) * static_cast<int>(options_.align) / 2;
  for (Placed& placed : std::span{glyphs_}.subspan(first_glyph)) {
    placed.at.x += shift;
    const Size size = placed.glyph->image.size();
    bounds_ = bounds_ | Rect::at(placed.at, {size.width * options_.scale, size.height * options_.scale});
  }
  size_ = {std::max(size_.width, ending.width), size_.height + (face.line_height() * options_.scale)};
  return ending.next;
}

void TextLayout::draw(Canvas& canvas, Point at, Color color, std::size_t characters) const {
  const Look look{.tint = color, .scale = {options_.scale, options_.scale}};
  const Rect near = canvas.clip().moved(-at);
  for (const Placed& placed : glyphs_) {
    if (placed.index >= characters) break;
    if (placed.at.y >= near.bottom() || placed.at.x >= near.right()) continue;
    canvas.draw(placed.glyph->image, at + placed.at, look);
  }
}

}  // namespace tickweave
