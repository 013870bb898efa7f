#include <png.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <cstring>
#include <tickweave/core/files.hpp>
#include <tickweave/render/canvas.hpp>

namespace tickweave {
namespace {

/// libpng's full interface, because its simplified one applies gamma, which Tiled and Aseprite do not.
class PngReader {
public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep to, std::size_t count) {
      std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
      if (count > rest.size()) png_error(png, "it is cut short");
      rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), count));
    });
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Fills `canvas` with straight RGBA. libpng jumps out of here on an error, so no local may have a destructor.
  bool read(Canvas& canvas) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    // Text chunks and colour profiles are never used, and can inflate to gigabytes.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    const png_uint_32 width = png_get_image_width(png_, info_);
    const png_uint_32 height = png_get_image_height(png_, info_);
    if (std::max(width, height) > Image::max_side) png_error(png_, "it is over the limit of 16384 pixels along a side");
    // Deflate expands at most 1,032-fold, so the canvas is not allocated for a file that cannot fill it.
    if (png_get_rowbytes(png_, info_) * height / 1032 > rest_.size()) png_error(png_, "it is cut short");
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    canvas = Canvas{{static_cast<int>(width), static_cast<int>(height)}};
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < canvas.size().height; ++y)
        png_read_row(png_, reinterpret_cast<png_bytep>(canvas.row(y).data()), nullptr);
    }
    return true;
  }

  std::string error;

private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error = message;
    png_longjmp(png, 1);
  }

  std::string_view rest_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Result<Image> Image::from_png(std::string_view bytes) try {
  Canvas canvas;
  if (PngReader reader{bytes}; !reader.read(canvas)) return fail("cannot be read as a PNG: " + reader.error);
  for (Pixel& pixel : canvas.pixels()) {
    if (pixel.a != 255) pixel = std::bit_cast<Color>(pixel);
  }
  return Image{std::move(canvas)};
} catch (const std::bad_alloc&) {
  return fail(Error{"there is not enough memory"});
}

Result<Image> Image::load(const std::filesystem::path& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return fail(bytes.error());
  return naming(path.string(), from_png(*bytes));
}

std::string Canvas::to_png() const {
  std::vector<Color> straight(pixels_.size());
  std::ranges::transform(pixels_, straight.begin(), &Pixel::color);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(size_.width);
  image.height = static_cast<png_uint_32>(size_.height);
  image.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (straight.empty() || png_image_write_to_memory(&image, bytes.data(), &size, 0, straight.data(), 0, nullptr) == 0) {
    throw Misuse{"an empty canvas cannot be written as a PNG"};
  }
  bytes.resize(size);
  return bytes;
}

Result<> Canvas::save_png(const std::filesystem::path& path) const {
  if (pixels_.empty()) return fail(path.string() + ": the picture is empty");
  return write_file(path, to_png());
}

}  // namespace tickweave
