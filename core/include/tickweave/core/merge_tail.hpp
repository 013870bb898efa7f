#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace tickweave::detail {

/// Sorts `items`, of which the first `sorted` are in order already. It moves only those that come after the least of
/// the others, and gives the index of the first place that changed. `scratch` saves an allocation.
template <class T, class Less>
std::size_t merge_tail(std::vector<T>& items, std::size_t sorted, std::vector<T>& scratch, Less less) {
  scratch.assign(std::make_move_iterator(items.begin() + static_cast<std::ptrdiff_t>(sorted)),
                 std::make_move_iterator(items.end()));
  std::ranges::sort(scratch, less);
  std::size_t to = items.size();
  for (; !scratch.empty(); scratch.pop_back()) {
    while (sorted > 0 && less(scratch.back(), items[sorted - 1])) items[--to] = std::move(items[--sorted]);
    items[--to] = std::move(scratch.back());
  }
  return to;
}

}  // namespace tickweave::detail
