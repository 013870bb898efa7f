#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <tickweave/render/stage.hpp>

#include "dirty_region.hpp"
#include "draw_order.hpp"

namespace tickweave {
namespace detail {

class StageState {
public:
  explicit StageState(Size size) : canvas(size), dirty(size) {}

  StageState(const StageState&) = delete;
  StageState& operator=(const StageState&) = delete;
  ~StageState() {
    for (Showing& showing : showings_) detach(showing);
  }

  std::uint32_t add(const Sprite* sprite, std::unique_ptr<Tracker> tracker, const Anchor* anchor) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      showings_.push_back({this, free_.back()});
      slots_.emplace_back();
      watches_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    watches_[slot] = {sprite};
    slots_[slot] = {.tracker = std::move(tracker)};
    order_.add(slot);
    Showing& showing = showings_[slot];
    showing.anchor = anchor;
    if (anchor != nullptr) showing.next = std::exchange(anchor->first_, &showing);
    return slot;
  }

  /// Its Shown is gone.
  void remove(std::uint32_t slot) {
    detach(showings_[slot]);
    hide(slot);
    order_.remove(slot);
    free_.push_back(slot);
  }

  /// Its thing is gone. The slot stays its Shown's.
  void hide(std::uint32_t slot) {
    Item& item = order_.item_of(slot);
    move(item, {{}, item.layer});
    slots_[slot] = {};
    watches_[slot] = {};
  }

  /// Its thing has moved by so many bytes.
  void follow(std::uint32_t slot, std::uintptr_t distance) {
    const auto moved = [distance](const void* thing) {
      return std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(thing) + distance);
    };
    if (const Sprite*& sprite = watches_[slot].sprite) sprite = static_cast<const Sprite*>(moved(sprite));
    if (const auto& tracker = slots_[slot].tracker) tracker->thing = moved(tracker->thing);
  }

  void sort_by_y(int layer, bool sorted) {
    std::erase(y_sorted_layers_, layer);
    if (sorted) y_sorted_layers_.push_back(layer);
    dirty.add_all();
    for (const Item& item : order_.items()) {
      if (item.slot != DrawOrder::hole) move(order_.item_of(item.slot), {item.bounds, item.layer});
    }
  }

  void render(const Stage& stage) {
    const Point camera = stage.camera.rounded();
    if (std::exchange(camera_, camera) != camera) {
      dirty.add_all();
      keys_.clear();
    }
    if (std::exchange(background_, stage.background) != stage.background) dirty.add_all();
    time_ = stage.time;
    update();
    keys_.resize(std::min(keys_.size(), order_.sort()));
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

private:
  using Item = DrawOrder::Item;

  static constexpr std::size_t compared_bytes = sizeof(Sprite) - sizeof(Anchor);  // That is its last member.

  // All that is read of an unchanged sprite is kept together.
  struct Watch {
    const Sprite* sprite = nullptr;
    std::array<std::byte, compared_bytes> seen{};
  };

  struct Slot {
    Image image{};  // Held, so that no other image can appear at its address.
    std::unique_ptr<Tracker> tracker;
  };

  static void detach(Showing& showing) {
    if (showing.anchor == nullptr) return;
    Showing** link = &std::exchange(showing.anchor, nullptr)->first_;
    while (*link != &showing) link = &(*link)->next;
    *link = std::exchange(showing.next, nullptr);
  }

  [[nodiscard]] Point corner_of(int layer) const { return layer >= ui_layer ? Point{} : camera_; }
  [[nodiscard]] Tracker::View view_of(int layer) const { return {Rect::at(corner_of(layer), canvas.size()), time_}; }
  void mark(Rect bounds, int layer) { dirty.add(bounds.moved(-corner_of(layer))); }

  [[nodiscard]] OverlapIndex::Key key_of(Rect bounds, int layer) const {
    return OverlapIndex::key_of(bounds.moved(-corner_of(layer)) & Rect::of(canvas.size()));
  }

  void update() {
    for (Watch& watch : watches_) {
      const auto number = static_cast<std::uint32_t>(&watch - watches_.data());
      if (watch.sprite != nullptr) [[likely]] {
        if (!same_bytes(watch)) [[unlikely]]
          update_sprite(number);
      } else if (const Slot& slot = slots_[number]; slot.tracker) {
        Item& item = order_.item_of(number);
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
    static_assert(compared_bytes % sizeof(Lanes) == 0);
    const auto differences = [&watch](std::size_t part) {
      Lanes now;
      Lanes before;
      std::memcpy(&now, reinterpret_cast<const std::byte*>(watch.sprite) + (part * sizeof now), sizeof now);
      std::memcpy(&before, watch.seen.data() + (part * sizeof now), sizeof now);
      return now ^ before;
    };
    const Lanes any = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return (differences(I) | ...);
    }(std::make_index_sequence<compared_bytes / sizeof(Lanes)>{});
    return (any[0] | any[1]) == 0;
  }

  void update_sprite(std::uint32_t number) {
    Watch& watch = watches_[number];
    Slot& slot = slots_[number];
    const Sprite& sprite = *watch.sprite;
    std::memcpy(watch.seen.data(), static_cast<const void*>(&sprite), compared_bytes);
    if (slot.image != sprite.image) slot.image = sprite.image;
    Item& item = order_.item_of(number);
    const bool upright = sprite.rotation == 0 && sprite.scale == Vec2{1, 1};
    item.plain = upright && !sprite.flip_x && !sprite.flip_y && sprite.tint == colors::white && sprite.opacity == 1;
    move(item, {sprite.visible ? sprite.bounds() : Rect{}, sprite.layer});
  }

  void move(Item& item, Tracker::Placement to) {
    mark(item.bounds, item.layer);
    mark(to.bounds, to.layer);
    if (dirty.full()) keys_.clear();
    if (const std::size_t place = order_.place_of(item.slot); place < keys_.size())
      keys_[place] = key_of(to.bounds, to.layer);
    item.bounds = to.bounds;
    const bool by_y = std::ranges::find(y_sorted_layers_, to.layer) != y_sorted_layers_.end();
    order_.set_rank(item, to.layer, by_y ? to.bounds.bottom() : 0);
  }

  // The areas do not overlap, so one pass over the things serves them all.
  void draw(std::span<const Rect> areas) {
    const Rect screen = Rect::of(canvas.size());
    for (const Rect& area : areas) {
      canvas.set_clip(area);
      canvas.clear(background_);
    }
    if (areas.front() == screen) {
      for (const Item& item : order_.items()) {
        if (item.bounds.moved(-corner_of(item.layer)).overlaps(screen)) draw(item);
      }
      return;
    }
    for (const Item& item : std::span{order_.items()}.subspan(keys_.size()))
      keys_.push_back(key_of(item.bounds, item.layer));
    overlaps_.build(areas, screen.size());
    const Item* item = order_.items().data();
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
  std::deque<Showing> showings_;  // One for each slot. Anchors point to them.
  DrawOrder order_;
  std::vector<OverlapIndex::Key> keys_;  // For the first items of order_. The others' are made when they are needed.
  std::vector<int> y_sorted_layers_;
  OverlapIndex overlaps_;
  std::vector<Rect> outlined_;
  Point camera_;  // As last drawn.
  Color background_;
  Duration time_{};
};

void Anchor::take(Anchor& other) noexcept {
  let_go();
  first_ = std::exchange(other.first_, nullptr);
  for (Showing* showing = first_; showing != nullptr; showing = showing->next) {
    showing->anchor = this;
    showing->stage->follow(showing->slot, std::bit_cast<std::uintptr_t>(this) - std::bit_cast<std::uintptr_t>(&other));
  }
}

void Anchor::let_go() noexcept {
  while (first_ != nullptr) {
    Showing& showing = *std::exchange(first_, first_->next);
    showing.anchor = nullptr;
    showing.next = nullptr;
    showing.stage->hide(showing.slot);
  }
}

}  // namespace detail

Shown::~Shown() {
  if (const auto stage = stage_.lock()) stage->remove(slot_);
}

Stage::Stage(Size size) : state_(std::make_shared<detail::StageState>(size)) {}

Stage::~Stage() = default;

Shown Stage::show(const Sprite& sprite) { return {state_, state_->add(&sprite, nullptr, &sprite.anchor)}; }

Shown Stage::track(std::unique_ptr<detail::Tracker> tracker, const Anchor* anchor) {
  return {state_, state_->add(nullptr, std::move(tracker), anchor)};
}

void Stage::sort_by_y(int layer, bool sorted) { state_->sort_by_y(layer, sorted); }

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
