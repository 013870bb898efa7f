#include "support/desktop.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <chrono>
#include <span>
#include <stdexcept>
#include <thread>

struct Desktop::Connection {
  Display* display = nullptr;
  Window window = 0;
};

Desktop::Desktop()
    : server_({"sh", "-c", "exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -terminate 2>/dev/null"}),
      connection_(std::make_unique<Connection>()) {
  if (!server_.read_until("\n")) throw std::runtime_error{"Xvfb did not start"};
  name_ = ':' + std::to_string(std::stoi(server_.output));
  connection_->display = XOpenDisplay(name_.c_str());
  if (connection_->display == nullptr) throw std::runtime_error{"cannot connect to Xvfb"};
  // A window may vanish while it is being looked at.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

Desktop::~Desktop() {
  XCloseDisplay(connection_->display);
  // SFML holds its connection until the process ends. The server stops by itself when its last client leaves.
  server_.detach();
}

bool Desktop::find_window() {
  Display* const display = connection_->display;
  Window unused = 0;
  Window* windows = nullptr;
  unsigned count = 0;
  XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &windows, &count);
  connection_->window = 0;
  for (const Window window : std::span{windows, count}) {
    char* title = nullptr;
    XWindowAttributes attributes{};
    if (XFetchName(display, window, &title) != 0 && std::string_view{title}.starts_with("tickweave") &&
        XGetWindowAttributes(display, window, &attributes) != 0 && attributes.map_state == IsViewable) {
      connection_->window = window;
    }
    XFree(title);
  }
  XFree(windows);
  return connection_->window != 0;
}

std::string Desktop::act(std::vector<std::string> words) const {
  for (std::string& word : words) {
    if (word == "WINDOW") word = std::to_string(connection_->window);
  }
  words.insert(words.begin(), "xdotool");
  Process tool{words, {"DISPLAY=" + name_}};
  if (tool.finish() != 0) throw std::runtime_error{"xdotool: " + tool.output};
  return tool.output;
}

void Desktop::close_window() const {
  Display* const display = connection_->display;
  XEvent event{};
  event.xclient.type = ClientMessage;
  event.xclient.window = connection_->window;
  event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
  event.xclient.format = 32;
  event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
  XSendEvent(display, connection_->window, False, NoEventMask, &event);
  XSync(display, False);
}

tickweave::Size Desktop::window_size() const {
  XWindowAttributes attributes{};
  XGetWindowAttributes(connection_->display, connection_->window, &attributes);
  return {attributes.width, attributes.height};
}

tickweave::Color Desktop::pixel(tickweave::Point at) const {
  XImage* const image = XGetImage(connection_->display, connection_->window, at.x, at.y, 1, 1, AllPlanes, ZPixmap);
  if (image == nullptr) return tickweave::colors::clear;
  const auto rgb = static_cast<std::uint32_t>(XGetPixel(image, 0, 0));
  XDestroyImage(image);
  return tickweave::Color::hex(rgb);
}

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{20};
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}
