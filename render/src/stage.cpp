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
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    slots_[slot] = {.sprite = sprite, .place = order_.size(), .tracker = std::move(tracker)};
    order_.push_back({.slot = slot, .serial = next_serial_++});
    unsorted = true;
    return slot;
  }

  void remove(std::uint32_t slot) {
    Item& item = order_[slots_[slot].place];
    mark(item.bounds, item.layer);
    item = {.slot = gone};
    slots_[slot] = {};
    free_.push_back(slot);
    unsorted = true;
  }

  void render(const Stage& stage) {
    const Point camera = stage.camera.rounded();
    if (std::exchange(camera_, camera) != camera) dirty.add_all();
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

  // Comparing bytes is several times faster than comparing members, and a false alarm only costs a redraw.
  static constexpr std::size_t sprite_bytes = offsetof(Sprite, visible) + sizeof(bool);

  struct Slot {
    const Sprite* sprite = nullptr;
    std::array<std::byte, sizeof(Sprite)> seen{};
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

  void update() {
    for (Slot& slot : slots_) {
      if (slot.sprite != nullptr) {
        if (!same_bytes(slot)) update_sprite(slot);
      } else if (slot.tracker) {
        Item& item = order_[slot.place];
        if (const auto placement = slot.tracker->update()) move(item, *placement);
        changed.clear();
        slot.tracker->animate(view_of(item.layer), changed);
        for (const Rect& area : changed) mark(area, item.layer);
      }
    }
  }

  static bool same_bytes(const Slot& slot) {
    std::uint64_t differences = 0;
    for (std::size_t at = 0; at < sprite_bytes; at += sizeof differences) {
      const std::size_t from = std::min(at, sprite_bytes - sizeof differences);
      std::uint64_t now = 0;
      std::uint64_t before = 0;
      std::memcpy(&now, reinterpret_cast<const std::byte*>(slot.sprite) + from, sizeof now);
      std::memcpy(&before, slot.seen.data() + from, sizeof before);
      differences |= now ^ before;
    }
    return differences == 0;
  }

  void update_sprite(Slot& slot) {
    const Sprite& sprite = *slot.sprite;
    std::memcpy(slot.seen.data(), static_cast<const void*>(&sprite), sprite_bytes);
    if (slot.image != sprite.image) slot.image = sprite.image;
    Item& item = order_[slot.place];
    const bool upright = sprite.rotation == 0 && sprite.scale == Vec2{1, 1};
    item.plain = upright && !sprite.flip_x && !sprite.flip_y && sprite.tint == colors::white && sprite.opacity == 1;
    move(item, {sprite.visible ? sprite.bounds() : Rect{}, sprite.layer});
  }

  void move(Item& item, Tracker::Placement to) {
    mark(item.bounds, item.layer);
    mark(to.bounds, to.layer);
    if (item.layer != to.layer || (item.bounds.bottom() != to.bounds.bottom() && is_y_sorted(to.layer)))
      unsorted = true;
    item.bounds = to.bounds;
    item.layer = to.layer;
  }

  [[nodiscard]] bool is_y_sorted(int layer) const {
    return std::ranges::find(y_sorted_layers, layer) != y_sorted_layers.end();
  }

  void sort() {
    std::erase_if(order_, [](const Item& item) { return item.slot == gone; });
    for (Item& item : order_) item.depth = is_y_sorted(item.layer) ? item.bounds.bottom() : 0;
    const auto key = [](const Item& item) { return std::tuple{item.layer, item.depth, item.serial}; };
    if (!std::ranges::is_sorted(order_, {}, key)) std::ranges::sort(order_, {}, key);
    for (std::size_t place = 0; place != order_.size(); ++place) slots_[order_[place].slot].place = place;
  }

  // The areas do not overlap, so one pass over the things serves them all.
  void draw(std::span<const Rect> areas) {
    const Rect screen = Rect::of(canvas.size());
    for (const Rect& area : areas) {
      canvas.set_clip(area);
      canvas.clear(background_);
    }
    const bool several = areas.size() > 1;
    if (several) overlaps_.build(areas, screen.size());
    const Rect within = several ? screen : areas.front();
    for (const Item& item : order_) {
      const Rect visible = item.bounds.moved(-corner_of(item.layer)) & within;
      if (visible.empty()) continue;
      if (!several) draw(item);
      for (std::uint64_t hits = several ? overlaps_.overlapping(visible) : 0; hits != 0; hits &= hits - 1) {
        canvas.set_clip(areas[static_cast<std::size_t>(std::countr_zero(hits))]);
        draw(item);
      }
    }
  }

  void draw(const Item& item) {
    const Slot& slot = slots_[item.slot];
    if (item.plain) {
      canvas.draw(slot.image, item.bounds.corner() - corner_of(item.layer));
    } else if (slot.sprite != nullptr) {
      canvas.draw(slot.image, slot.sprite->at.rounded() - corner_of(item.layer), slot.sprite->look());
    } else {
      slot.tracker->draw(canvas, view_of(item.layer));
    }
  }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
  std::vector<Item> order_;  // In drawing order, unless `unsorted`.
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
