#include <tickweave/engine/detail/run_tools.hpp>
#include <tickweave/inspector.hpp>

#include "inspector/imgui_layer.hpp"
#include "inspector/panel.hpp"
#include "inspector/timeline_bar.hpp"

namespace tickweave {
namespace {

using namespace std::chrono_literals;
using RealClock = std::chrono::steady_clock;
using detail::Panel;

/// A panel of the game's own.
class GamePanel final : public Panel {
public:
  GamePanel(std::string name, Simulation& simulation, std::function<void(Simulation&)> draw)
      : Panel(std::move(name)), simulation_(&simulation), draw_(std::move(draw)) {}

  void draw() override {
    if (!simulation_->has_game()) return;
    const std::uint64_t before = simulation_->hash();
    ImGui::BeginDisabled(simulation_->replaying());
    draw_(*simulation_);
    ImGui::EndDisabled();
    if (simulation_->hash() == before || simulation_->replaying()) return;
    if (const Result<> noted = simulation_->note_edit("in the panel '" + title + '\''); !noted) report(noted.error());
  }

private:
  Simulation* simulation_;
  std::function<void(Simulation&)> draw_;
};

}  // namespace

class Inspector::Windows {
public:
  Windows(Engine& engine, Window& window, std::optional<Control> toggle)
      : simulation(&engine.simulation()),
        toggle_(toggle),
        timeline_(engine),
        layer_(window, [this](Control control) { return take_hotkey(control); }),
        each_frame_(engine.on_frame([this] { frame(); })) {
    panels.push_back(detail::tasks_panel(engine));
    for (const auto make : {detail::quests_panel, detail::actors_panel, detail::world_panel, detail::log_panel})
      panels.push_back(make(*simulation));
    panels.push_back(detail::frames_panel(engine, window));
  }

  void sync(Archive& archive) {
    std::string layout = layer_.layout();
    archive(open, in_view_, layout, laid_out_for_, timeline_);
    for (const std::unique_ptr<Panel>& panel : panels) panel->sync(archive);
    if (!archive.loading()) return;
    layer_.set_layout(layout);
    wanted = in_view_;
  }

  Simulation* simulation;
  std::vector<std::unique_ptr<Panel>> panels;
  bool open = false;
  std::string wanted;  // The tab to bring into view.
  std::string problem;
  std::string news;
  RealClock::time_point news_ends;

private:
  // The keys act in the next frame, since this is called in the middle of polling.
  bool take_hotkey(Control control) {
    const bool is_hotkey = control == toggle_ || (open && (control == Key::f6 || control == Key::f7));
    if (control == toggle_) open = !open;
    if (is_hotkey && control != toggle_) hotkeys_.push_back(control);
    return is_hotkey;
  }

  void frame() {
    for (const Control key : std::exchange(hotkeys_, {})) key == Key::f6 ? timeline_.toggle_pause() : timeline_.step();
    if (!news.empty() && RealClock::now() > news_ends) news.clear();
    if (!open && problem.empty() && news.empty()) return layer_.hide();
    layer_.frame([this] {
      if (open) draw_windows();
      draw_notices();
    });
  }

  void draw_windows() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float bar_height = ImGui::GetFrameHeightWithSpacing() * 2 + (ImGui::GetStyle().WindowPadding.y * 2);
    const float side_width = std::min(ImGui::GetFontSize() * 38, screen.x * 0.6F);
    const Vec2 size{screen.x, screen.y};
    const ImGuiCond when = std::exchange(laid_out_for_, size) != size ? ImGuiCond_Always : ImGuiCond_FirstUseEver;
    ImGui::SetNextWindowPos({screen.x - side_width, 0}, when);
    ImGui::SetNextWindowSize({side_width, screen.y - bar_height}, when);
    for (const std::unique_ptr<Panel>& panel : panels) panel->watch();
    if (ImGui::Begin("Inspector", &open)) draw_tabs();
    layer_.claim_window();
    ImGui::End();

    ImGui::SetNextWindowPos({0, screen.y}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({screen.x, 0});
    ImGui::Begin("Timeline", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    timeline_.draw();
    layer_.claim_window();
    ImGui::End();
  }

  void draw_tabs() {
    if (!ImGui::BeginTabBar("panels", ImGuiTabBarFlags_FittingPolicyScroll)) return;
    const std::string to_show = std::exchange(wanted, {});
    for (const std::unique_ptr<Panel>& panel : panels) {
      if (!ImGui::BeginTabItem(panel->title.c_str(), nullptr,
                               panel->title == to_show ? ImGuiTabItemFlags_SetSelected : 0))
        continue;
      const bool is_new = std::exchange(in_view_, panel->title) != panel->title;
      if (is_new || RealClock::now() >= next_refresh_) refresh(*panel);
      panel->draw();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }

  // However large the game is, looking at it takes at most a tenth of the time.
  void refresh(Panel& panel) {
    const RealClock::time_point began = RealClock::now();
    panel.refresh();
    next_refresh_ = began + std::max<RealClock::duration>(50ms, 10 * (RealClock::now() - began));
  }

  void draw_notices() const {
    if (problem.empty() && news.empty()) return;
    constexpr float margin = 8;
    const float width = ImGui::GetIO().DisplaySize.x * (open && problem.empty() ? 0.5F : 1) - (2 * margin);
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::SetNextWindowBgAlpha(0.9F);
    ImGui::Begin("Notices", nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoSavedSettings);
    if (!news.empty()) detail::show_wrapped(news, detail::ink::good);
    if (!problem.empty()) detail::show_wrapped(problem, detail::ink::bad);
    ImGui::End();
  }

  std::optional<Control> toggle_;
  std::vector<Control> hotkeys_;
  std::string in_view_;
  Vec2 laid_out_for_;  // The size of the window.
  RealClock::time_point next_refresh_;
  detail::TimelineBar timeline_;
  detail::ImGuiLayer layer_;
  FrameHook each_frame_;
};

Inspector::Inspector(Engine& engine, std::optional<Control> toggle) {
  if (auto* const window = dynamic_cast<Window*>(&engine.display()))
    windows_ = std::make_unique<Windows>(engine, *window, toggle);
}

Inspector::~Inspector() = default;

void Inspector::add_game_panel(std::string title, std::function<void(Simulation&)> draw) {
  if (windows_)
    windows_->panels.push_back(std::make_unique<GamePanel>(std::move(title), *windows_->simulation, std::move(draw)));
}

void Inspector::show(std::string panel) {
  if (!windows_) return;
  windows_->open = true;
  windows_->wanted = std::move(panel);
}

void Inspector::set_problem(std::string text) {
  if (windows_) windows_->problem = std::move(text);
}

void Inspector::tell(std::string news) {
  if (!windows_) return;
  windows_->news_ends = RealClock::now() + 3s + (40ms * news.size());
  windows_->news = std::move(news);
}

void Inspector::sync(Archive& archive) {
  if (windows_) windows_->sync(archive);
}

void detail::add_inspector(Services& services, std::optional<Control> toggle) {
  services.own(std::make_shared<Inspector>(services.get<Engine>(), toggle));
}

}  // namespace tickweave
