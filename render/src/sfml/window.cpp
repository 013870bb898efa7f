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
    if (std::exchange(options_.fullscreen, fullscreen) == fullscreen) return;
    options_.frame != 0 ? desktop_->set_frame_fullscreen(fullscreen) : open();
  }

  DrawnOver draw_over(const sf::Drawable& drawable) override {
    const std::shared_ptr<const sf::Drawable> shown{&drawable, [](const sf::Drawable*) {}};
    drawables_.push_back(shown);
    return shown;
  }

  DrawnOver set_overlay(WindowOverlay& overlay) override {
    const std::shared_ptr<WindowOverlay> kept{&overlay, [](WindowOverlay*) {}};
    overlay_ = kept;
    return kept;
  }

  [[nodiscard]] Size window_size() const override { return from_sfml(window_.getSize()); }

  // Only in a window too small for the picture is the scale not whole.
  [[nodiscard]] Rect picture_area() const override {
    const Size window = window_size();
    const Size picture = texture_.getSize().x > 0 ? from_sfml(texture_.getSize()) : size();
    const double fit = std::min(window.width / static_cast<double>(picture.width),
                                window.height / static_cast<double>(picture.height));
    const auto scaled = [scale = fit >= 1 ? std::floor(fit) : fit](int side) {
      return std::max(1, static_cast<int>(side * scale));
    };
    const Size shown{scaled(picture.width), scaled(picture.height)};
    return Rect::at({(window.width - shown.width) / 2, (window.height - shown.height) / 2}, shown);
  }

  void poll(std::vector<InputEvent>& events) override {
    using Kind = WindowEvent::Kind;
    // The keys that were down went with the old window.
    if (std::exchange(reopened_, false)) translator_.translate({Kind::focus_lost}, events);
    bool stale = desktop_->poll();
    while (std::optional<WindowEvent> event = next_event(window_)) {
      stale = stale || event->kind == Kind::resized;
      if (is_fullscreen_key(*event)) {
        // On release, since a key that is held would repeat into each new window.
        if (!event->down) set_fullscreen(!fullscreen());
        continue;
      }
      translated_.clear();
      translator_.translate(*event, translated_);
      const std::shared_ptr<WindowOverlay> overlay = overlay_.lock();
      for (const InputEvent& input : translated_) {
        if (!overlay || !overlay->take(input)) events.push_back(on_canvas(input));
      }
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
      desktop_->come_forward();
    }
    if (!rows.empty()) upload(texture_, reinterpret_cast<const std::uint8_t*>(picture.row(rows.y).data()), rows);
    const std::shared_ptr<WindowOverlay> overlay = overlay_.lock();
    if (!rows.empty() || !drawables_.empty() || shows_overlay_ || (overlay && overlay->showing())) paint();
  }

private:
  void open() {
    const Size desktop = desktop_size();
    const int fitting =
        std::max(1, std::min(desktop.width * 4 / 5 / size().width, desktop.height * 4 / 5 / size().height));
    const int scale = std::min(options_.scale > 0 ? options_.scale : fitting,
                               Image::max_side / std::max(size().width, size().height));
    const Size wanted{size().width * scale, size().height * scale};
    const Rect centred = Rect::at(
        {std::max(0, (desktop.width - wanted.width) / 2), std::max(0, (desktop.height - wanted.height) / 2)}, wanted);
    const std::u32string title = decode_utf8(options_.title);
    reopened_ = window_.isOpen();
    // SFML complains on stderr if the driver has no vertical sync, which it was only turning off.
    std::streambuf* const errors = sf::err().rdbuf(nullptr);
    if (options_.frame != 0) {
      window_.create(desktop_->fill_frame(options_.frame, options_.title, centred));
      options_.fullscreen = desktop_->frame_is_fullscreen();
    } else {
      create(window_, sf::String::fromUtf32(title.begin(), title.end()), options_.fullscreen ? desktop : wanted,
             options_.fullscreen);
    }
    sf::err().rdbuf(errors);
    if (!window_.isOpen()) return;
    desktop_->watch(handle_of(window_));
    if (options_.frame != 0) return;  // What the frame shows stays until there is a picture.
    // On X11, SFML 2.5 and 3.0 miscalculate the centre, and put part of the window off the screen.
    if (!options_.fullscreen) window_.setPosition({centred.x, centred.y});
    paint();
  }

  [[nodiscard]] InputEvent on_canvas(InputEvent event) const {
    if (event.kind != InputEvent::Kind::mouse_move) return event;
    const Rect shown = picture_area();
    const auto to_canvas = [](int at, int canvas, int window) {
      return static_cast<int>(std::floor(static_cast<double>(at) * canvas / window));
    };
    return InputEvent::mouse_move({to_canvas(event.position.x - shown.x, size().width, shown.width),
                                   to_canvas(event.position.y - shown.y, size().height, shown.height)});
  }

  bool is_fullscreen_key(const WindowEvent& event) {
    using Key = sf::Keyboard::Key;
    if (event.kind != WindowEvent::Kind::key) return false;
    if (event.code == static_cast<int>(Key::F11)) return true;
    if (event.code != static_cast<int>(Key::Enter)) return false;
    if (event.down) alt_enter_ = event.alt;
    return alt_enter_;
  }

  void paint() {
    const Rect shown = picture_area();
    const Size window = window_size();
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
    std::erase_if(drawables_, [](const auto& drawable) { return drawable.expired(); });
    for (const auto& drawable : drawables_) window_.draw(*drawable.lock());
    const std::shared_ptr<WindowOverlay> overlay = overlay_.lock();
    shows_overlay_ = overlay && overlay->showing();
    if (shows_overlay_) {
      // SFML leaves its texture matrix set, and remembers states that the overlay changes.
      window_.resetGLStates();
      overlay->draw();
      window_.resetGLStates();
    }
    window_.display();
  }

  std::unique_ptr<Desktop> desktop_;
  WindowOptions options_;
  sf::RenderWindow window_;
  sf::Texture texture_;
  Translator translator_;
  std::vector<std::weak_ptr<const sf::Drawable>> drawables_;
  std::weak_ptr<WindowOverlay> overlay_;
  std::vector<InputEvent> translated_;
  mutable std::optional<std::shared_ptr<const void>> audio_device_;  // Asked for when the first sound plays.
  bool shows_overlay_ = false;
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
