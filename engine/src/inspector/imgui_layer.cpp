#include "inspector/imgui_layer.hpp"

#include <backends/imgui_impl_opengl2.h>

#include <algorithm>
#include <cmath>

namespace tickweave::detail {
namespace {

using Kind = InputEvent::Kind;

void map_keys(ImGuiIO& io) {
  constexpr auto keys = std::to_array<std::pair<ImGuiKey, Key>>({{ImGuiKey_Tab, Key::tab},
                                                                 {ImGuiKey_LeftArrow, Key::left},
                                                                 {ImGuiKey_RightArrow, Key::right},
                                                                 {ImGuiKey_UpArrow, Key::up},
                                                                 {ImGuiKey_DownArrow, Key::down},
                                                                 {ImGuiKey_Home, Key::home},
                                                                 {ImGuiKey_End, Key::end},
                                                                 {ImGuiKey_Delete, Key::del},
                                                                 {ImGuiKey_Backspace, Key::backspace},
                                                                 {ImGuiKey_Space, Key::space},
                                                                 {ImGuiKey_Enter, Key::enter},
                                                                 {ImGuiKey_Escape, Key::escape},
                                                                 {ImGuiKey_A, Key::a},
                                                                 {ImGuiKey_C, Key::c},
                                                                 {ImGuiKey_V, Key::v},
                                                                 {ImGuiKey_X, Key::x},
                                                                 {ImGuiKey_Y, Key::y},
                                                                 {ImGuiKey_Z, Key::z}});
  for (const auto& [theirs, ours] : keys) io.KeyMap[theirs] = Control{ours}.code();
}

void set_down(ImGuiIO& io, Control control, bool down) {
  if (control.is_key()) io.KeysDown[control.code()] = down;
  if (control == MouseButton::left) io.MouseDown[ImGuiMouseButton_Left] = down;
  if (control == MouseButton::right) io.MouseDown[ImGuiMouseButton_Right] = down;
  if (control == MouseButton::wheel_up && down) ++io.MouseWheel;
  if (control == MouseButton::wheel_down && down) --io.MouseWheel;
  const auto either = [&io](Control a, Control b) { return io.KeysDown[a.code()] || io.KeysDown[b.code()]; };
  io.KeyCtrl = either(Key::left_control, Key::right_control);
  io.KeyShift = either(Key::left_shift, Key::right_shift);
}

bool is_wheel(Control control) { return control == MouseButton::wheel_up || control == MouseButton::wheel_down; }

}  // namespace

ImGuiLayer::ImGuiLayer(Window& window, std::function<bool(Control)> take_hotkey)
    : window_(&window),
      take_hotkey_(std::move(take_hotkey)),
      context_(ImGui::CreateContext()),
      drawn_over_(window.set_overlay(*this)) {
  io().IniFilename = nullptr;
  map_keys(io());
  ImGui_ImplOpenGL2_Init();
}

ImGuiLayer::~ImGuiLayer() {
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL2_Shutdown();
  ImGui::DestroyContext(context_);
}

// The game may have a context of its own.
ImGuiIO& ImGuiLayer::io() const {
  ImGui::SetCurrentContext(context_);
  return ImGui::GetIO();
}

std::string ImGuiLayer::layout() const {
  ImGui::SetCurrentContext(context_);
  return ImGui::SaveIniSettingsToMemory();
}

void ImGuiLayer::set_layout(const std::string& layout) const {
  ImGui::SetCurrentContext(context_);
  if (!layout.empty()) ImGui::LoadIniSettingsFromMemory(layout.data(), layout.size());
}

bool ImGuiLayer::wants(const InputEvent& event) const {
  if (claimed_.empty()) return false;
  const bool is_typing = event.kind == Kind::text || (event.kind == Kind::press && event.control.is_key());
  if (is_typing) return io().WantTextInput;
  if (event.kind == Kind::press && event.control.is_pad()) return false;
  // ImGui knows only where the mouse was in the last frame, but it knows of drags and pop-ups.
  const bool is_busy =
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || taken_.contains(Control{MouseButton::left}.code());
  return is_busy || std::ranges::any_of(claimed_, [this](Rect area) { return area.contains(mouse_); });
}

bool ImGuiLayer::take(const InputEvent& event) {
  ImGui::SetCurrentContext(context_);
  const std::uint8_t code = event.control.code();
  bool taken = false;
  switch (event.kind) {
    case Kind::press:
      taken = taken_.contains(code) || take_hotkey_(event.control) || wants(event);
      if (taken) taken_.insert(code);
      break;
    case Kind::release: taken = taken_.erase(code) > 0; break;
    case Kind::mouse_move:
      mouse_ = event.position;
      taken = wants(event);
      break;
    case Kind::text: taken = wants(event); break;
    case Kind::focus_lost: taken_.clear(); break;
    case Kind::quit: break;
  }
  // ImGui sees clicks outside its windows too, since they end an edit.
  if (showing_) waiting_.push_back(event);
  return taken;
}

// This version of ImGui samples its input once in a frame, so each frame gets at most one press or release.
void ImGuiLayer::feed_input() {
  ImGuiIO& input = io();
  for (bool moved = false; !waiting_.empty();) {
    const InputEvent event = waiting_.front();
    const bool is_edge = (event.kind == Kind::press || event.kind == Kind::release) && !is_wheel(event.control);
    if (is_edge && moved) return;
    waiting_.pop_front();
    if (event.kind == Kind::mouse_move) {
      const ImVec2 to{static_cast<float>(event.position.x), static_cast<float>(event.position.y)};
      moved = moved || to.x != input.MousePos.x || to.y != input.MousePos.y;
      input.MousePos = to;
    }
    if (event.kind == Kind::text) input.AddInputCharacter(event.character);
    if (event.kind == Kind::focus_lost) input.ClearInputKeys();
    if (event.kind == Kind::press || event.kind == Kind::release)
      set_down(input, event.control, event.kind == Kind::press);
    if (is_edge) return;
  }
}

void ImGuiLayer::frame(const std::function<void()>& build) {
  using namespace std::chrono_literals;
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<float> step = now - std::exchange(last_frame_, now);
  io().DeltaTime = std::clamp<std::chrono::duration<float>>(step, 1us, 1s).count();
  const Size size = window_->window_size();
  io().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  constexpr float lines_per_scale = 1000;
  io().FontGlobalScale = std::max(1.0F, std::round(io().DisplaySize.y / lines_per_scale));
  feed_input();

  ImGui_ImplOpenGL2_NewFrame();
  ImGui::NewFrame();
  claimed_.clear();
  build();
  ImGui::Render();
  showing_ = true;
}

void ImGuiLayer::hide() {
  if (!std::exchange(showing_, false)) return;
  claimed_.clear();
  waiting_.clear();
  io().ClearInputKeys();
  std::ranges::fill(io().MouseDown, false);
}

void ImGuiLayer::claim_window() {
  constexpr int grip = 4;  // A window can be resized from just outside it.
  const ImVec2 at = ImGui::GetWindowPos();
  const ImVec2 size = ImGui::GetWindowSize();
  claimed_.push_back({static_cast<int>(at.x) - grip, static_cast<int>(at.y) - grip,
                      static_cast<int>(size.x) + (2 * grip), static_cast<int>(size.y) + (2 * grip)});
}

void ImGuiLayer::draw() {
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace tickweave::detail
