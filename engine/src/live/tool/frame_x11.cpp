#include <ranges>

#include "live/tool/frame.hpp"

// Last, since its macros have common names.
#include <X11/Xlib.h>

namespace tickweave::live {

struct Frame::Native {
  void paint() const {
    constexpr int line_height = 16;
    XClearWindow(connection, window);
    GC pen = DefaultGC(connection, DefaultScreen(connection));
    XSetForeground(connection, pen, WhitePixel(connection, DefaultScreen(connection)));
    int y = line_height;
    for (const auto line : std::views::split(text, '\n'))
      XDrawString(connection, window, pen, line_height, y += line_height, line.data(), static_cast<int>(line.size()));
  }

  Display* connection;
  Window window;
  Atom close_request;
  std::string text{};
};

Frame::Frame() {
  Display* const connection = XOpenDisplay(nullptr);
  if (connection == nullptr) return;
  const auto black = BlackPixel(connection, DefaultScreen(connection));
  // Its size of one pixel tells the first game to give it one.
  const Window window = XCreateSimpleWindow(connection, DefaultRootWindow(connection), 0, 0, 1, 1, 0, black, black);
  native_ = std::make_unique<Native>(connection, window, XInternAtom(connection, "WM_DELETE_WINDOW", False));
  XSetWMProtocols(connection, window, &native_->close_request, 1);
  XSelectInput(connection, window, ExposureMask);
  XSync(connection, False);
}

Frame::~Frame() {
  if (native_) XCloseDisplay(native_->connection);
}

std::uintptr_t Frame::id() const { return native_ ? native_->window : 0; }

void Frame::set_text(std::string text) {
  if (!native_) return;
  native_->text = std::move(text);
  native_->paint();
}

bool Frame::poll() {
  bool closed = false;
  for (XEvent event; native_ && XPending(native_->connection) > 0;) {
    XNextEvent(native_->connection, &event);
    if (event.type == Expose) native_->paint();
    closed =
        closed || (event.type == ClientMessage && static_cast<Atom>(event.xclient.data.l[0]) == native_->close_request);
  }
  return closed;
}

}  // namespace tickweave::live
