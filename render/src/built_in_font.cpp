#include <algorithm>
#include <tickweave/render/font.hpp>
#include <unordered_map>

#include "built_in_glyphs.hpp"

namespace tickweave {
namespace {

constexpr int accent_room = 3;  // Rows above the capitals.
constexpr int rows_per_line = 12;

Size size_of(std::string_view rows) {
  const std::size_t width = std::min(rows.find(' '), rows.size());
  return {static_cast<int>(width), static_cast<int>((rows.size() + 1) / (width + 1))};
}

void paint(Canvas& canvas, std::string_view rows, Point at) {
  const int stride = size_of(rows).width + 1;
  for (int index = 0; index < std::ssize(rows); ++index) {
    if (rows[static_cast<std::size_t>(index)] == '#')
      canvas.plot(at + Point{index % stride, index / stride}, colors::white);
  }
}

detail::Glyph make_glyph(const detail::GlyphArt& art, const detail::AccentArt* accent = nullptr) {
  const Size size = size_of(art.rows);
  Rect ink = Rect::at({0, accent_room + art.top}, size);
  Canvas canvas{{size.width, rows_per_line}};
  paint(canvas, art.rows, ink.corner());
  if (accent != nullptr) {
    const Size mark = size_of(accent->rows);
    const Point at{(size.width - mark.width) / 2, accent->below ? ink.bottom() : ink.y - 1 - mark.height};
    paint(canvas, accent->rows, at);
    ink = ink | Rect::at(at, mark);
  }
  return {Image{std::move(canvas)}.part(ink), ink.corner(), size.width + 1};
}

class BuiltInFace final : public detail::Typeface {
public:
  BuiltInFace() {
    for (const detail::GlyphArt& art : detail::glyph_art) glyphs_[art.character] = make_glyph(art);
    for (const detail::AccentArt& accent : detail::accent_art) {
      for (std::size_t at = 0; at != accent.letters.size(); ++at) {
        const auto* const base = std::ranges::find(detail::glyph_art, accent.bases[at], &detail::GlyphArt::character);
        glyphs_[accent.letters[at]] = make_glyph(*base, &accent);
      }
    }
    glyphs_[U' '].advance = glyphs_[U'\u00a0'].advance = 3;
  }

  [[nodiscard]] const detail::Glyph& glyph(char32_t character) const override {
    const auto found = glyphs_.find(character);
    return found != glyphs_.end() ? found->second : glyphs_.at(U'\ufffd');
  }

  [[nodiscard]] int line_height() const override { return rows_per_line; }

private:
  std::unordered_map<char32_t, detail::Glyph> glyphs_;
};

}  // namespace

Font::Font() {
  static const auto built_in = std::make_shared<const BuiltInFace>();
  face_ = built_in;
}

}  // namespace tickweave
