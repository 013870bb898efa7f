#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H

#include <algorithm>
#include <mutex>
#include <tickweave/core/files.hpp>
#include <tickweave/render/font.hpp>
#include <unordered_map>

namespace tickweave {
namespace {

int to_pixels(FT_Pos sixty_fourths) {
  return static_cast<int>(std::clamp<FT_Pos>((sixty_fourths + 32) >> 6, -4096, 4096));
}

class FreeTypeFace final : public detail::Typeface {
public:
  explicit FreeTypeFace(std::string file) : file_(std::move(file)) {}
  FreeTypeFace(const FreeTypeFace&) = delete;
  FreeTypeFace& operator=(const FreeTypeFace&) = delete;
  ~FreeTypeFace() override { FT_Done_FreeType(library_); }

  Result<> open(int pixels) {
    if (FT_Init_FreeType(&library_) != 0 || FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(file_.data()),
                                                               static_cast<FT_Long>(file_.size()), 0, &face_) != 0) {
      return fail("is not a font that FreeType can read");
    }
    if (pixels < 1 || pixels > 1024 || FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(pixels)) != 0) {
      return fail("cannot be drawn at a size of " + std::to_string(pixels) + " pixels");
    }
    return {};
  }

  [[nodiscard]] const detail::Glyph& glyph(char32_t character) const override {
    const std::scoped_lock lock{mutex_};
    const auto [place, added] = glyphs_.try_emplace(FT_Get_Char_Index(face_, character));
    if (added && FT_Load_Glyph(face_, place->first, FT_LOAD_RENDER) == 0) {
      const FT_GlyphSlotRec& slot = *face_->glyph;
      place->second = {image_of(slot.bitmap),
                       {slot.bitmap_left, to_pixels(face_->size->metrics.ascender) - slot.bitmap_top},
                       to_pixels(slot.advance.x)};
    }
    return place->second;
  }

  [[nodiscard]] int kerning(char32_t left, char32_t right) const override {
    const std::scoped_lock lock{mutex_};
    FT_Vector shift{};
    FT_Get_Kerning(face_, FT_Get_Char_Index(face_, left), FT_Get_Char_Index(face_, right), FT_KERNING_DEFAULT, &shift);
    return to_pixels(shift.x);
  }

  [[nodiscard]] int line_height() const override { return std::max(1, to_pixels(face_->size->metrics.height)); }

private:
  [[nodiscard]] Image image_of(const FT_Bitmap& bitmap) const {
    FT_Bitmap grey{};
    Canvas canvas;
    if (std::max(bitmap.width, bitmap.rows) <= 4096 && FT_Bitmap_Convert(library_, &bitmap, &grey, 1) == 0 &&
        grey.num_grays > 1) {
      canvas = Canvas{{static_cast<int>(grey.width), static_cast<int>(grey.rows)}};
      const unsigned char* level = grey.buffer;
      for (Pixel& pixel : canvas.pixels())
        pixel = colors::white.with_alpha(static_cast<std::uint8_t>(*level++ * 255 / (grey.num_grays - 1)));
    }
    FT_Bitmap_Done(library_, &grey);
    return Image{std::move(canvas)};
  }

  std::string file_;
  FT_Library library_ = nullptr;
  FT_Face face_ = nullptr;
  mutable std::mutex mutex_;  // Copies of a font share their face, and FreeType lets one thread use it at a time.
  mutable std::unordered_map<FT_UInt, detail::Glyph> glyphs_;
};

}  // namespace

Result<Font> Font::load(const std::filesystem::path& path, int pixels) {
  Result<std::string> file = read_file(path);
  if (!file) return fail(file.error());
  auto face = std::make_shared<FreeTypeFace>(std::move(*file));
  if (const Result<> opened = face->open(pixels); !opened) return fail(path.string(), opened.error());
  return Font{std::move(face)};
}

}  // namespace tickweave
