#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <tickweave/render/stage.hpp>

#include "dirty_region.hpp"

namespace tickweave {
namespace detail {

class StageState {
public:
  explicit StageState(Size size) : canvas(size), dirty(size) {}

  std::uint32_t add(const Sprite* sprite, std::unique_ptr<Tracker> tracker) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.emplace_back();
      watches_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    watches_[slot] = {sprite};
    slots_[slot] = {.place = order_.size(), .tracker = std::move(tracker)};
    order_.push_back({.slot = slot, .serial = next_serial_++});
    keys_stale_ = true;
    unsorted = true;
    return slot;
  }

  void remove(std::uint32_t slot) {
    Item& item = order_[slots_[slot].place];
    mark(item.bounds, item.layer);
    item = {.slot = gone};
    slots_[slot] = {};
    watches_[slot] = {};
    free_.push_back(slot);
    unsorted = true;
  }

  void render(const Stage& stage) {
    const Point camera = stage.camera.rounded();
    if (std::exchange(camera_, camera) != camera) {
      dirty.add_all();
      keys_stale_ = true;
    }
    if (std::exchange(background_, stage.background) != stage.background) dirty.add_all();
    time_ = stage.time;
    update();
    if (std::exchange(unsorted, false)) sort();
    dirty.take(changed);
    // The last frame's outlines are redrawn too, but are not changes to outline again.
    if (stage.outline_changes.a != 0 || !outlined_.empty()) {
      for (const auto& areas : {changed, outlined_}) {
        for (const Rect& area : areas) dirty.add(area);
      }
      outlined_ = stage.outline_changes.a != 0 ? changed : std::vector<Rect>{};
      dirty.take(changed);
    }
    for (std::size_t first = 0; first < changed.size(); first += OverlapIndex::capacity) {
      draw(std::span{changed}.subspan(first, std::min(OverlapIndex::capacity, changed.size() - first)));
    }
    canvas.reset_clip();
    for (const Rect& area : outlined_) canvas.outline(area, stage.outline_changes);
    if (!scaler.scale) return;
    for (Rect& area : changed) {
      area = area.grown(scaler.reach) & Rect::of(canvas.size());
      scaler.scale(canvas, area, scaled);
      area = Rect::at(area.corner() * scaler.factor, {area.width * scaler.factor, area.height * scaler.factor});
    }
  }

  Canvas canvas;
  Canvas scaled;
  Scaler scaler;
  DirtyRegion dirty;
  std::vector<Rect> changed;
  std::vector<int> y_sorted_layers;
  bool unsorted = false;

private:
  static constexpr std::uint32_t gone = ~std::uint32_t{};

  // All that is read of an unchanged sprite is kept together.
  struct Watch {
    const Sprite* sprite = nullptr;
    std::array<std::byte, sizeof(Sprite)> seen{};
  };

  struct Slot {
    Image image{};          // Held, so that no other image can appear at its address.
    std::size_t place = 0;  // In order_.
    std::unique_ptr<Tracker> tracker;
  };

  struct Item {
    Rect bounds{};  // In its layer's coordinates. Empty if it is hidden.
    int layer = 0;
    int depth = 0;  // Its bottom edge in a y-sorted layer.
    std::uint32_t slot = 0;
    bool plain = false;  // A sprite that is just copied to its bounds.
    std::uint64_t serial = 0;
  };

  [[nodiscard]] Point corner_of(int layer) const { return layer >= ui_layer ? Point{} : camera_; }
  [[nodiscard]] Tracker::View view_of(int layer) const { return {Rect::at(corner_of(layer), canvas.size()), time_}; }
  void mark(Rect bounds, int layer) { dirty.add(bounds.moved(-corner_of(layer))); }

  [[nodiscard]] OverlapIndex::Key key_of(Rect bounds, int layer) const {
    return OverlapIndex::key_of(bounds.moved(-corner_of(layer)) & Rect::of(canvas.size()));
  }

  void update() {
    Slot* next = slots_.data();
    for (Watch& watch : watches_) {
      Slot& slot = *next++;
      if (watch.sprite != nullptr) [[likely]] {
        if (!same_bytes(watch)) [[unlikely]]
          update_sprite(watch, slot);
      } else if (slot.tracker) {
        Item& item = order_[slot.place];
        if (const auto placement = slot.tracker->update()) move(item, *placement);
        changed.clear();
        slot.tracker->animate(view_of(item.layer), changed);
        for (const Rect& area : changed) mark(area, item.layer);
      }
    }
  }

  static bool same_bytes(const Watch& watch) {
    // Comparing bytes is several times faster than comparing members, and a false alarm from padding only costs a
    // redraw.
    using Lanes [[gnu::vector_size(16)]] = std::uint64_t;
    static_assert(sizeof(Sprite) % sizeof(Lanes) == 0);
    const auto differences = [&watch](std::size_t part) {
      Lanes now;
      Lanes before;
      std::memcpy(&now, reinterpret_cast<const std::byte*>(watch.sprite) + (part * sizeof now), sizeof now);
      std::memcpy(&before, watch.seen.data() + (part * sizeof now), sizeof now);
      return now ^ before;
    };
    const Lanes any = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return (differences(I) | ...);
    }(std::make_index_sequence<sizeof(Sprite) / sizeof(Lanes)>{});
    return (any[0] | any[1]) == 0;
  }

  void update_sprite(Watch& watch, Slot& slot) {
    const Sprite& sprite = *watch.sprite;
    std::memcpy(watch.seen.data(), static_cast<const void*>(&sprite), sizeof sprite);
    if (slot.image != sprite.image) slot.image = sprite.image;
    Item& item = order_[slot.place];
    const bool upright = sprite.rotation == 0 && sprite.scale == Vec2{1, 1};
    item.plain = upright && !sprite.flip_x && !sprite.flip_y && sprite.tint == colors::white && sprite.opacity == 1;
    move(item, {sprite.visible ? sprite.bounds() : Rect{}, sprite.layer});
  }

  void move(Item& item, Tracker::Placement to) {
    mark(item.bounds, item.layer);
    mark(to.bounds, to.layer);
    keys_stale_ = keys_stale_ || dirty.full();
    if (!keys_stale_) keys_[static_cast<std::size_t>(&item - order_.data())] = key_of(to.bounds, to.layer);
    if (item.layer != to.layer || (item.bounds.bottom() != to.bounds.bottom() && is_y_sorted(to.layer)))
      unsorted = true;
    item.bounds = to.bounds;
    item.layer = to.layer;
  }

  [[nodiscard]] bool is_y_sorted(int layer) const {
    return std::ranges::find(y_sorted_layers, layer) != y_sorted_layers.end();
  }

  void sort() {
    if (std::erase_if(order_, [](const Item& item) { return item.slot == gone; }) > 0) keys_stale_ = true;
    for (Item& item : order_) item.depth = is_y_sorted(item.layer) ? item.bounds.bottom() : 0;
    const auto key = [](const Item& item) { return std::tuple{item.layer, item.depth, item.serial}; };
    if (!std::ranges::is_sorted(order_, {}, key)) {
      std::ranges::sort(order_, {}, key);
      keys_stale_ = true;
    }
    for (std::size_t place = 0; place != order_.size(); ++place) slots_[order_[place].slot].place = place;
  }

  // The areas do not overlap, so one pass over the things serves them all.
  void draw(std::span<const Rect> areas) {
    const Rect screen = Rect::of(canvas.size());
    for (const Rect& area : areas) {
      canvas.set_clip(area);
      canvas.clear(background_);
    }
    if (areas.front() == screen) {
      for (const Item& item : order_) {
        if (item.bounds.moved(-corner_of(item.layer)).overlaps(screen)) draw(item);
      }
      return;
    }
    if (std::exchange(keys_stale_, false)) {
      keys_.resize(order_.size());
      std::ranges::transform(order_, keys_.begin(),
                             [this](const Item& item) { return key_of(item.bounds, item.layer); });
    }
    overlaps_.build(areas, screen.size());
    const Item* item = order_.data();
    for (const OverlapIndex::Key key : keys_) {
      for (std::uint64_t hits = overlaps_.overlapping(key); hits != 0; hits &= hits - 1) {
        canvas.set_clip(areas[static_cast<std::size_t>(std::countr_zero(hits))]);
        draw(*item);
      }
      ++item;
    }
  }

  void draw(const Item& item) {
    const Slot& slot = slots_[item.slot];
    if (item.plain) {
      canvas.draw(slot.image, item.bounds.corner() - corner_of(item.layer));
    } else if (const Sprite* const sprite = watches_[item.slot].sprite) {
      canvas.draw(slot.image, sprite->at.rounded() - corner_of(item.layer), sprite->look());
    } else {
      slot.tracker->draw(canvas, view_of(item.layer));
    }
  }

  std::vector<Watch> watches_;  // One for each slot.
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
  std::vector<Item> order_;              // In drawing order, unless `unsorted`.
  std::vector<OverlapIndex::Key> keys_;  // One for each of order_, unless stale.
  bool keys_stale_ = true;
  std::uint64_t next_serial_ = 0;
  OverlapIndex overlaps_;
  std::vector<Rect> outlined_;
  Point camera_;  // As last drawn.
  Color background_;
  Duration time_{};
};

}  // namespace detail

Shown::~Shown() {
  if (const auto stage = stage_.lock()) stage->remove(slot_);
}

Stage::Stage(Size size) : state_(std::make_shared<detail::StageState>(size)) {}

Stage::~Stage() = default;

Shown Stage::show(const Sprite& sprite) { return {state_, state_->add(&sprite, nullptr)}; }

Shown Stage::track(std::unique_ptr<detail::Tracker> tracker) {
  return {state_, state_->add(nullptr, std::move(tracker))};
}

void Stage::sort_by_y(int layer, bool sorted) {
  std::erase(state_->y_sorted_layers, layer);
  if (sorted) state_->y_sorted_layers.push_back(layer);
  state_->unsorted = true;
  state_->dirty.add_all();
}

void Stage::set_scaler(Scaler scaler) {
  if (scaler.factor < 1 || scaler.factor > Image::max_side || scaler.reach < 0 || scaler.reach > Image::max_side) {
    throw Misuse{"a scaler's factor must be at least 1, and its reach must not be negative"};
  }
  state_->scaled = scaler.scale ? Canvas{{size().width * scaler.factor, size().height * scaler.factor}} : Canvas{};
  state_->scaler = std::move(scaler);
  state_->dirty.add_all();
}

std::span<const Rect> Stage::render() {
  state_->render(*this);
  return state_->changed;
}

std::span<const Rect> Stage::render_all() {
  state_->dirty.add_all();
  return render();
}

const Canvas& Stage::picture() const { return state_->scaler.scale ? state_->scaled : state_->canvas; }

Size Stage::size() const { return state_->canvas.size(); }

}  // namespace tickweave
