#include <pixman.h>

#include "drawing.hpp"

namespace bench {
namespace {

using Picture = std::unique_ptr<pixman_image_t, pixman_bool_t (*)(pixman_image_t*)>;

// Blending treats the three colours alike, so pixman is given the order for which it has its fastest code.
Picture wrap(const tickweave::Pixel* pixels, tickweave::Size size) {
  auto* const bits = reinterpret_cast<std::uint32_t*>(const_cast<tickweave::Pixel*>(pixels));
  return {pixman_image_create_bits(PIXMAN_a8r8g8b8, size.width, size.height, bits, size.width * 4), pixman_image_unref};
}

class Pixman final : public Contestant {
public:
  explicit Pixman(SpriteJob& job)
      : job_(&job),
        canvas_(wrap(job.canvas.pixels().data(), job.canvas.size())),
        image_(wrap(job.image.row(0).data(), job.image.size())) {}

  void step() override {
    const auto [width, height] = job_->image.size();
    for (const auto [x, y] : job_->places) {
      pixman_image_composite32(PIXMAN_OP_OVER, image_.get(), nullptr, canvas_.get(), 0, 0, 0, 0, x, y, width, height);
      ++count_;
    }
  }

  [[nodiscard]] std::int64_t operations() const override { return count_; }

private:
  SpriteJob* job_;
  Picture canvas_;
  Picture image_;
  std::int64_t count_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> on_pixman(SpriteJob& job) { return std::make_unique<Pixman>(job); }

}  // namespace bench
