#pragma once

#include <imgui.h>

#include <tickweave/engine/engine.hpp>
#include <tickweave/render/window.hpp>

namespace tickweave::detail {

namespace ink {
inline const ImVec4 good{0.55F, 0.9F, 0.55F, 1};
inline const ImVec4 notable{1, 0.85F, 0.4F, 1};
inline const ImVec4 bad{1, 0.5F, 0.45F, 1};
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

inline void show_wrapped(std::string_view text, ImVec4 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos();
  show_text(text);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

}  // namespace tickweave::detail
