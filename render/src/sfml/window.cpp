#include <algorithm>
#include <cmath>
#include <ostream>
#include <tickweave/core/text.hpp>
#include <tickweave/render/window.hpp>

#include "audio_device.hpp"
#include "desktop.hpp"
#include "translator.hpp"

namespace tickweave {
namespace detail {
namespace {

sf::Vector2f to_vector(Vec2 value) { return {value.x, value.y}; }

class SfmlWindow final : public Window {
public:
  SfmlWindow(std::unique_ptr<Desktop> desktop, WindowOptions options)
      : desktop_(std::move(desktop)), options_(std::move(options)) {
    open();
  }

  [[nodiscard]] bool is_open() const { return window_.isOpen(); }
  [[nodiscard]] Size size() const override { return options_.size; }
  [[nodiscard]] bool audible() const override {
    if (!audio_device_) audio_device_ = open_audio_device();
    return *audio_device_ != nullptr;
  }
  [[nodiscard]] bool fullscreen() const override { return options_.fullscreen; }

  void set_fullscreen(bool fullscreen) override {
    if (std::exchange(options_.fullscreen, fullscreen) != fullscreen) open();
  }

  DrawnOver draw_over(const sf::Drawable& drawable) override {
    const std::shared_ptr<const sf::Drawable> shown{&drawable, [](const sf::Drawable*) {}};
    overlays_.push_back(shown);
    return shown;
  }

  void poll(std::vector<InputEvent>& events) override {
    using Kind = WindowEvent::Kind;
    // The keys that were down went with the old window.
    if (std::exchange(reopened_, false)) translator_.translate({Kind::focus_lost}, events);
    bool stale = desktop_->uncovered();
    while (std::optional<WindowEvent> event = next_event(window_)) {
      stale = stale || event->kind == Kind::resized;
      if (is_fullscreen_key(*event)) {
        // On release, since a key that is held would repeat into each new window.
        if (!event->down) set_fullscreen(!fullscreen());
        continue;
      }
      const Rect shown = letterbox();
      const auto to_canvas = [](int at, int canvas, int window) {
        return static_cast<int>(std::floor(static_cast<double>(at) * canvas / window));
      };
      event->position = {to_canvas(event->position.x - shown.x, size().width, shown.width),
                         to_canvas(event->position.y - shown.y, size().height, shown.height)};
      translator_.translate(*event, events);
    }
    if (stale) paint();
  }

  void present(const Canvas& picture, std::span<const Rect> changed) override {
    // A driver may wait for the GPU at each upload, so there is one: the whole rows that changed.
    Rect rows;
    for (const Rect& area : changed) rows = rows | Rect{0, area.y, picture.size().width, area.height};
    if (from_sfml(texture_.getSize()) != picture.size()) {
      if (!resize(texture_, picture.size())) throw Misuse{"the picture is larger than this graphics card's textures"};
      rows = Rect::of(picture.size());
    }
    if (!rows.empty()) upload(texture_, reinterpret_cast<const std::uint8_t*>(picture.row(rows.y).data()), rows);
    if (!rows.empty() || !overlays_.empty()) paint();
  }

private:
  void open() {
    const Size desktop = desktop_size();
    const int fitting =
        std::max(1, std::min(desktop.width * 4 / 5 / size().width, desktop.height * 4 / 5 / size().height));
    const int scale = std::min(options_.scale > 0 ? options_.scale : fitting,
                               Image::max_side / std::max(size().width, size().height));
    const std::u32string title = decode_utf8(options_.title);
    reopened_ = window_.isOpen();
    // SFML complains on stderr if the driver has no vertical sync, which it was only turning off.
    std::streambuf* const errors = sf::err().rdbuf(nullptr);
    create(window_, sf::String::fromUtf32(title.begin(), title.end()),
           options_.fullscreen ? desktop : Size{size().width * scale, size().height * scale}, options_.fullscreen);
    sf::err().rdbuf(errors);
    if (!window_.isOpen()) return;
    if (!options_.fullscreen) {
      // On X11, SFML 2.5 and 3.0 miscalculate the centre, and put part of the window off the screen.
      window_.setPosition({std::max(0, (desktop.width - (size().width * scale)) / 2),
                           std::max(0, (desktop.height - (size().height * scale)) / 2)});
    }
    desktop_->watch(handle_of(window_));
    paint();
  }

  bool is_fullscreen_key(const WindowEvent& event) {
    using Key = sf::Keyboard::Key;
    if (event.kind != WindowEvent::Kind::key) return false;
    if (event.code == static_cast<int>(Key::F11)) return true;
    if (event.code != static_cast<int>(Key::Enter)) return false;
    if (event.down) alt_enter_ = event.alt;
    return alt_enter_;
  }

  // Where the picture goes in the window. Only in a window too small for it is the scale not whole.
  [[nodiscard]] Rect letterbox() const {
    const Size window = from_sfml(window_.getSize());
    const Size picture = texture_.getSize().x > 0 ? from_sfml(texture_.getSize()) : size();
    const double fit = std::min(window.width / static_cast<double>(picture.width),
                                window.height / static_cast<double>(picture.height));
    const auto scaled = [scale = fit >= 1 ? std::floor(fit) : fit](int side) {
      return std::max(1, static_cast<int>(side * scale));
    };
    const Size shown{scaled(picture.width), scaled(picture.height)};
    return Rect::at({(window.width - shown.width) / 2, (window.height - shown.height) / 2}, shown);
  }

  void paint() {
    const Rect shown = letterbox();
    const Size window = from_sfml(window_.getSize());
    const auto share = [window](int x, int y) {
      return to_vector({x / static_cast<double>(window.width), y / static_cast<double>(window.height)});
    };
    const sf::Vector2f canvas = to_vector({size().width, size().height});
    sf::View view{sf::FloatRect{sf::Vector2f{}, canvas}};
    view.setViewport({share(shown.x, shown.y), share(shown.width, shown.height)});
    window_.setView(view);
    window_.clear();
    if (texture_.getSize().x > 0) {
      sf::RectangleShape picture{canvas};
      picture.setTexture(&texture_);
      window_.draw(picture, sf::BlendNone);
    }
    std::erase_if(overlays_, [](const auto& overlay) { return overlay.expired(); });
    for (const auto& overlay : overlays_) window_.draw(*overlay.lock());
    window_.display();
  }

  std::unique_ptr<Desktop> desktop_;
  WindowOptions options_;
  sf::RenderWindow window_;
  sf::Texture texture_;
  Translator translator_;
  std::vector<std::weak_ptr<const sf::Drawable>> overlays_;
  mutable std::optional<std::shared_ptr<const void>> audio_device_;  // Asked for when the first sound plays.
  bool reopened_ = false;
  bool alt_enter_ = false;
};

}  // namespace
}  // namespace detail

Result<std::unique_ptr<Window>> open_window(const WindowOptions& options) {
  const auto [width, height] = options.size;
  if (std::min(width, height) < 1 || std::max(width, height) > Image::max_side) {
    return fail("a window's canvas must be from 1 to " + std::to_string(Image::max_side) + " pixels along each side");
  }
  auto desktop = detail::Desktop::connect();
  if (!desktop) return fail(desktop.error());
  auto window = std::make_unique<detail::SfmlWindow>(std::move(*desktop), options);
  if (!window->is_open()) return fail("the window could not be opened");
  return window;
}

}  // namespace tickweave
