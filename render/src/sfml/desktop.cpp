#include "desktop.hpp"

#if defined(__unix__) && !defined(__APPLE__)
#include <X11/Xlib.h>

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

  bool uncovered() override {
    bool any = false;
    for (XEvent event; XPending(connection_) > 0; any = true) XNextEvent(connection_, &event);
    return any;
  }

private:
  ::Display* connection_;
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
