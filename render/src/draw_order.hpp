#pragma once

#include <cstdint>
#include <tickweave/core/geometry.hpp>
#include <vector>

namespace tickweave::detail {

/// A stage's things in the order they are drawn: by layer, then depth, then when they were shown.
///
/// Invariant: the items that are not `displaced` are in order. Sorting takes the others out and merges them in again,
/// so one that is added or moved costs no comparison of the rest. A removed item leaves a hole, until there are many.
class DrawOrder {
public:
  static constexpr std::uint32_t hole = ~std::uint32_t{};

  struct Item {
    Rect bounds{};  // In its layer's coordinates. Empty if it is hidden.
    int layer = 0;
    int depth = 0;  // Its bottom edge in a y-sorted layer.
    std::uint32_t slot = 0;
    bool plain = false;  // A sprite that is just copied to its bounds.
    bool displaced = false;
    std::uint64_t serial = 0;
  };

  void add(std::uint32_t slot);
  void remove(std::uint32_t slot);

  [[nodiscard]] std::size_t place_of(std::uint32_t slot) const { return places_[slot]; }
  [[nodiscard]] Item& item_of(std::uint32_t slot) { return items_[places_[slot]]; }
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }

  void set_rank(Item& item, int layer, int depth) {
    if (item.layer == layer && item.depth == depth) return;
    item.layer = layer;
    item.depth = depth;
    displace(item);
  }

  /// Gives the first place whose item has changed, or the size if none has.
  std::size_t sort();

private:
  static constexpr std::size_t none = ~std::size_t{};

  void displace(Item& item) {
    item.displaced = true;
    const auto place = static_cast<std::size_t>(&item - items_.data());
    if (place < first_displaced_) first_displaced_ = place;
  }

  std::vector<Item> items_;
  std::vector<std::uint32_t> places_;  // By slot.
  std::vector<Item> taken_out_;
  std::size_t first_displaced_ = none;
  std::size_t holes_ = 0;
  std::uint64_t next_serial_ = 0;
};

}  // namespace tickweave::detail
