#pragma once

#include <imgui.h>

#include <chrono>
#include <deque>
#include <functional>
#include <set>
#include <tickweave/render/window.hpp>

namespace tickweave::detail {

/// A Dear ImGui context over a window. It keeps from the game the input that is meant for its own windows.
class ImGuiLayer final : public WindowOverlay {
public:
  /// `take_hotkey` is offered each fresh press first, and says whether it has used it.
  ImGuiLayer(Window& window, std::function<bool(Control)> take_hotkey);
  ImGuiLayer(const ImGuiLayer&) = delete;
  ImGuiLayer& operator=(const ImGuiLayer&) = delete;
  ~ImGuiLayer();

  /// Makes a frame, in which `build` calls ImGui.
  void frame(const std::function<void()>& build);

  /// In place of a frame.
  void hide();

  /// Gives the mouse to the ImGui window that is being built, while it is over that.
  void claim_window();

  /// The places and sizes of its windows.
  [[nodiscard]] std::string layout() const;
  void set_layout(const std::string& layout) const;

  bool take(const InputEvent& event) override;
  [[nodiscard]] bool showing() const override { return showing_; }
  void draw() override;

private:
  [[nodiscard]] ImGuiIO& io() const;
  [[nodiscard]] bool wants(const InputEvent& event) const;
  void feed_input();

  Window* window_;
  std::function<bool(Control)> take_hotkey_;
  ImGuiContext* context_;
  std::deque<InputEvent> waiting_;
  std::set<std::uint8_t> taken_;  // The controls whose press it took, so that it takes their repeats and release too.
  std::vector<Rect> claimed_;
  Point mouse_;
  std::chrono::steady_clock::time_point last_frame_;
  bool showing_ = false;
  DrawnOver drawn_over_;
};

}  // namespace tickweave::detail
