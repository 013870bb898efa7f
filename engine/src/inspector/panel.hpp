#pragma once

#include <imgui.h>

#include <tickweave/engine/engine.hpp>
#include <tickweave/render/window.hpp>

namespace tickweave::detail {

namespace ink {
inline constexpr ImU32 good = IM_COL32(140, 230, 140, 255);
inline constexpr ImU32 notable = IM_COL32(255, 217, 102, 255);
inline constexpr ImU32 bad = IM_COL32(255, 128, 115, 255);
}  // namespace ink

/// A tab of the inspector.
class Panel {
public:
  explicit Panel(std::string name) : title(std::move(name)) {}
  virtual ~Panel() = default;

  /// Looks at the game again. It is called only while the panel is in view, and less often the longer it takes.
  virtual void refresh() {}

  virtual void draw() = 0;

  /// Called in each frame while the inspector is open, whichever tab is in view.
  virtual void watch() {}

  /// What should outlast a live reload.
  virtual void sync(Archive& /*archive*/) {}

  const std::string title;
};

[[nodiscard]] std::unique_ptr<Panel> tasks_panel(Engine& engine);
[[nodiscard]] std::unique_ptr<Panel> quests_panel(Simulation& simulation);
[[nodiscard]] std::unique_ptr<Panel> actors_panel(Simulation& simulation);
[[nodiscard]] std::unique_ptr<Panel> world_panel(Simulation& simulation);
[[nodiscard]] std::unique_ptr<Panel> log_panel(Simulation& simulation);
[[nodiscard]] std::unique_ptr<Panel> frames_panel(Engine& engine, Window& window);

/// The text is shown as it is, and never read as a format.
inline void show_text(std::string_view text) { ImGui::TextUnformatted(text.data(), text.data() + text.size()); }

inline void show_wrapped(std::string_view text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos();
  show_text(text);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

}  // namespace tickweave::detail
