#pragma once

#include <span>
#include <tickweave/core/input_event.hpp>
#include <tickweave/render/canvas.hpp>

namespace tickweave {

/// A back end: where pictures go and input comes from.
class Display : public EventSource {
public:
  /// That of the canvas that it shows, before any scaler.
  [[nodiscard]] virtual Size size() const = 0;

  /// Called after each frame. `changed` is empty if the picture is the same as last time.
  virtual void present(const Canvas& picture, std::span<const Rect> changed) = 0;

  /// Whether sounds should be played.
  [[nodiscard]] virtual bool audible() const { return false; }
};

/// Shows nothing and reports no input.
class Headless final : public Display {
public:
  explicit Headless(Size size) : size_(size) {}

  [[nodiscard]] Size size() const override { return size_; }
  void poll(std::vector<InputEvent>& /*events*/) override {}
  void present(const Canvas& /*picture*/, std::span<const Rect> /*changed*/) override {}

private:
  Size size_;
};

}  // namespace tickweave
