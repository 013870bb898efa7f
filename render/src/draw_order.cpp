#include "draw_order.hpp"

#include <tickweave/core/merge_tail.hpp>
#include <tuple>
#include <utility>

namespace tickweave::detail {
namespace {

constexpr auto drawn_before = [](const DrawOrder::Item& a, const DrawOrder::Item& b) {
  return std::tie(a.layer, a.depth, a.serial) < std::tie(b.layer, b.depth, b.serial);
};

}  // namespace

void DrawOrder::add(std::uint32_t slot) {
  if (slot >= places_.size()) places_.resize(slot + 1);
  places_[slot] = static_cast<std::uint32_t>(items_.size());
  displace(items_.emplace_back(Item{.slot = slot, .serial = next_serial_++}));
}

void DrawOrder::remove(std::uint32_t slot) {
  Item& item = item_of(slot);
  item.slot = hole;
  item.bounds = {};
  if (++holes_ > items_.size() / 4) first_displaced_ = 0;
}

std::size_t DrawOrder::sort() {
  if (first_displaced_ == none) return items_.size();
  const std::size_t first = std::exchange(first_displaced_, none);
  const auto tail = items_.begin() + static_cast<std::ptrdiff_t>(first > 0 ? first - 1 : 0);
  // Things that move a little often keep their order.
  if (holes_ <= items_.size() / 4 && std::is_sorted(tail, items_.end(), drawn_before)) {
    std::for_each(tail, items_.end(), [](Item& item) { item.displaced = false; });
    return items_.size();
  }

  std::size_t kept = first;
  for (std::size_t at = first; at != items_.size(); ++at) {
    Item item = items_[at];
    if (item.slot == hole) {
      --holes_;
    } else if (std::exchange(item.displaced, false)) {
      taken_out_.push_back(item);
    } else {
      items_[kept++] = item;
    }
  }
  items_.resize(kept);
  items_.insert(items_.end(), taken_out_.begin(), taken_out_.end());
  const std::size_t changed = std::min(first, merge_tail(items_, kept, taken_out_, drawn_before));
  for (std::size_t at = changed; at != items_.size(); ++at) {
    if (items_[at].slot != hole) places_[items_[at].slot] = static_cast<std::uint32_t>(at);
  }
  return changed;
}

}  // namespace tickweave::detail
