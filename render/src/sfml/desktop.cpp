#include "desktop.hpp"

#if defined(__unix__) && !defined(__APPLE__)
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <span>

namespace tickweave::detail {
namespace {

class X11Desktop final : public Desktop {
public:
  explicit X11Desktop(::Display* connection) : connection_(connection) {}
  X11Desktop(const X11Desktop&) = delete;
  X11Desktop& operator=(const X11Desktop&) = delete;
  ~X11Desktop() override { XCloseDisplay(connection_); }

  void watch(sf::WindowHandle window) override {
    XSelectInput(connection_, window, ExposureMask);
    XSync(connection_, False);
  }

  bool poll() override {
    bool uncovered = false;
    for (XEvent event; XPending(connection_) > 0;) {
      XNextEvent(connection_, &event);
      uncovered = uncovered || event.type == Expose;
      if (event.type == FocusIn) take_focus_from_frame();
      if (event.type == ConfigureNotify) {
        XResizeWindow(connection_, filling_, static_cast<unsigned>(event.xconfigure.width),
                      static_cast<unsigned>(event.xconfigure.height));
      }
    }
    return uncovered;
  }

  sf::WindowHandle fill_frame(std::uintptr_t frame, const std::string& title, Rect place) override {
    frame_ = frame;
    XSelectInput(connection_, frame_, StructureNotifyMask | FocusChangeMask);
    XStoreName(connection_, frame_, title.c_str());
    XChangeProperty(connection_, frame_, atom("_NET_WM_NAME"), atom("UTF8_STRING"), 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(title.data()), static_cast<int>(title.size()));
    XWindowAttributes now{};
    XGetWindowAttributes(connection_, frame_, &now);
    const bool is_new = now.width == 1;
    const auto width = static_cast<unsigned>(is_new ? place.width : now.width);
    const auto height = static_cast<unsigned>(is_new ? place.height : now.height);
    if (is_new) {
      XSizeHints hints{};
      hints.flags = PPosition;
      XSetWMNormalHints(connection_, frame_, &hints);
      XMoveResizeWindow(connection_, frame_, place.x, place.y, width, height);
      XMapWindow(connection_, frame_);
    }
    filling_ =
        XCreateWindow(connection_, frame_, 0, 0, width, height, 0, CopyFromParent, InputOutput, nullptr, 0, nullptr);
    XLowerWindow(connection_, filling_);
    XMapWindow(connection_, filling_);
    XSync(connection_, False);
    return filling_;
  }

  void come_forward() override {
    if (frame_ == None) return;
    XRaiseWindow(connection_, filling_);
    take_focus_from_frame();
  }

  void set_frame_fullscreen(bool fullscreen) override {
    XEvent request{};
    request.xclient.type = ClientMessage;
    request.xclient.window = frame_;
    request.xclient.message_type = atom("_NET_WM_STATE");
    request.xclient.format = 32;
    request.xclient.data.l[0] = fullscreen ? 1 : 0;
    request.xclient.data.l[1] = static_cast<long>(atom("_NET_WM_STATE_FULLSCREEN"));
    XSendEvent(connection_, DefaultRootWindow(connection_), False, SubstructureNotifyMask | SubstructureRedirectMask,
               &request);
  }

  [[nodiscard]] bool frame_is_fullscreen() const override {
    constexpr long most_states = 32;
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long rest = 0;
    unsigned char* states = nullptr;
    XGetWindowProperty(connection_, frame_, atom("_NET_WM_STATE"), 0, most_states, False, XA_ATOM, &type, &format,
                       &count, &rest, &states);
    const std::unique_ptr<unsigned char, decltype(&XFree)> owned{states, XFree};
    return std::ranges::contains(std::span{reinterpret_cast<const Atom*>(states), count},
                                 atom("_NET_WM_STATE_FULLSCREEN"));
  }

private:
  [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(connection_, name, False); }

  // The window manager knows only the frame. The keyboard is passed on if that has it, and never taken from elsewhere.
  void take_focus_from_frame() {
    ::Window focused = None;
    int on_revert = 0;
    XGetInputFocus(connection_, &focused, &on_revert);
    if (focused == frame_) XSetInputFocus(connection_, filling_, RevertToParent, CurrentTime);
  }

  ::Display* connection_;
  ::Window frame_ = None;
  ::Window filling_ = None;
};

}  // namespace

Result<std::unique_ptr<Desktop>> Desktop::connect() {
  ::Display* const connection = XOpenDisplay(nullptr);
  if (connection == nullptr) {
    const std::string name = XDisplayName(nullptr);
    return fail("there is no display: " + (name.empty() ? "DISPLAY is not set" : "cannot connect to '" + name + "'"));
  }
  auto desktop = std::make_unique<X11Desktop>(connection);
  if (int unused = 0; XQueryExtension(connection, "GLX", &unused, &unused, &unused) == False) {
    return fail("there is no display with OpenGL: the X server lacks GLX");
  }
  return desktop;
}

}  // namespace tickweave::detail

#else

tickweave::Result<std::unique_ptr<tickweave::detail::Desktop>> tickweave::detail::Desktop::connect() {
  return std::make_unique<Desktop>();
}

#endif
