#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <tickweave/render/canvas.hpp>
#include <vector>

namespace tickweave {

namespace detail {

struct Glyph {
  Image image;   // White.
  Point offset;  // From the pen, which is at the top of the line.
  int advance = 0;
};

class Typeface {
public:
  virtual ~Typeface() = default;

  /// A placeholder if it has no such character. The glyph lasts as long as the typeface.
  [[nodiscard]] virtual const Glyph& glyph(char32_t character) const = 0;
  [[nodiscard]] virtual int kerning(char32_t /*left*/, char32_t /*right*/) const { return 0; }
  [[nodiscard]] virtual int line_height() const = 0;
};

}  // namespace detail

/// Copies share their glyphs, also across threads.
class Font {
public:
  static constexpr bool pass_by_value = true;

  /// The built-in bitmap font. It covers Latin-1 and common typographic marks, in lines 12 pixels high.
  Font();

  /// Any font that FreeType reads, such as TTF or OTF, with an em of `pixels`, from 1 to 1,024.
  [[nodiscard]] static Result<Font> load(const std::filesystem::path& path, int pixels);

  [[nodiscard]] int line_height() const { return face_->line_height(); }
  [[nodiscard]] const detail::Typeface& face() const { return *face_; }

  friend bool operator==(const Font&, const Font&) = default;

private:
  explicit Font(std::shared_ptr<const detail::Typeface> face) : face_(std::move(face)) {}

  std::shared_ptr<const detail::Typeface> face_;
};

enum class Align : std::uint8_t { left, centre, right };

/// UTF-8 text broken into lines. Invalid bytes show as a placeholder.
class TextLayout {
public:
  struct Options {
    Font font{};
    int width = 0;  ///< Lines wrap at spaces to fit this, and align within it. With 0 they align on the position.
    Align align = Align::left;
    int scale = 1;  ///< From 1 to 64.
  };

  TextLayout(std::string_view text, Options options) { assign(text, std::move(options)); }

  /// Lays out another text in the same memory.
  void assign(std::string_view text, Options options);

  /// That of its lines.
  [[nodiscard]] Size size() const { return size_; }

  /// Holds every pixel that it touches when drawn at (0, 0).
  [[nodiscard]] Rect bounds() const { return bounds_; }

  [[nodiscard]] int scale() const { return options_.scale; }

  /// Draws the first `characters`, each where it stands in the whole.
  void draw(Canvas& canvas, Point at, Color color, std::size_t characters = std::string_view::npos) const;

private:
  struct Placed {
    const detail::Glyph* glyph;
    Point at;
    std::size_t index;
  };

  /// Places the line that starts at `first`, and returns where the next one starts.
  std::size_t place_line(std::u32string_view text, std::size_t first);

  Options options_;
  std::u32string characters_;
  std::vector<Placed> glyphs_;
  Size size_;
  Rect bounds_;
};

}  // namespace tickweave
