#include <algorithm>
#include <format>

#include "inspector/panel.hpp"

namespace tickweave::detail {
namespace {

class FramesPanel final : public Panel {
public:
  FramesPanel(Engine& engine, Window& window) : Panel("Frames"), engine_(&engine), window_(&window) {}

  void watch() override {
    const TimeStats& work = engine_->monitor().work;
    const bool ticked = std::exchange(frames_seen_, work.count()) != work.count();
    if (ticked) {
      std::shift_left(milliseconds_.begin(), milliseconds_.end(), 1);
      milliseconds_.back() = std::chrono::duration<float, std::milli>{work.latest()}.count();
    }
    // In a pause, those of the last step stay.
    if (ticked || !engine_->redrawn().empty()) redrawn_.assign_range(engine_->redrawn());
    if (outlines_) outline();
  }

  void draw() override {
    const auto tick = static_cast<float>(1000 / engine_->options().rate.per_second());
    const std::string latest = std::format("{:.2f} ms, of a tick of {:.1f} ms", milliseconds_.back(), tick);
    ImGui::PlotHistogram("##work", milliseconds_.data(), static_cast<int>(milliseconds_.size()), 0, latest.c_str(), 0,
                         tick, {ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() * 8});
    show_wrapped(engine_->monitor().report(), ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::TextDisabled("These include the inspector's own work.");
    ImGui::Separator();

    ImGui::Checkbox("Outline the dirty rectangles", &outlines_);
    double pixels = 0;
    for (const Rect area : redrawn_) pixels += static_cast<double>(area.width) * area.height;
    const Size canvas = engine_->stage().picture().size();
    show_text(std::format("{} rectangles, {:.1f}% of the canvas", redrawn_.size(),
                          100 * pixels / canvas.width / canvas.height));
  }

  void sync(Archive& archive) override { archive(outlines_); }

private:
  // Over the window, so that the game's picture, and so its thumbnails, stay as they are.
  void outline() const {
    const Rect shown = window_->picture_area();
    const float scale = static_cast<float>(shown.width) / static_cast<float>(engine_->stage().picture().size().width);
    const auto in_window = [&](int x, int y) {
      return ImVec2{static_cast<float>(shown.x) + (static_cast<float>(x) * scale),
                    static_cast<float>(shown.y) + (static_cast<float>(y) * scale)};
    };
    for (const Rect area : redrawn_) {
      ImGui::GetBackgroundDrawList()->AddRect(
          in_window(area.x, area.y), in_window(area.x + area.width, area.y + area.height), ImColor{255, 0, 255});
    }
  }

  Engine* engine_;
  Window* window_;
  std::array<float, 180> milliseconds_{};
  std::int64_t frames_seen_ = 0;
  std::vector<Rect> redrawn_;
  bool outlines_ = false;
};

}  // namespace

std::unique_ptr<Panel> frames_panel(Engine& engine, Window& window) {
  return std::make_unique<FramesPanel>(engine, window);
}

}  // namespace tickweave::detail
