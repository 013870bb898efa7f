#include "dirty_region.hpp"

#include <algorithm>
#include <bit>

namespace tickweave::detail {
namespace {

// Cells are wider than they are high, because a short row costs a blit as much as one of a whole vector.
constexpr int cell_width = 2 * OverlapIndex::cell_side;
constexpr int cell_height = OverlapIndex::cell_side;
constexpr int word_bits = 64;

// Past these, drawing things in pieces costs more than what is skipped saves.
constexpr std::int64_t percent_worth_tracking = 30;
constexpr std::size_t most_rectangles = 256;

int cells_in(int pixels, int side) { return (pixels + side - 1) / side; }

}  // namespace

DirtyRegion::DirtyRegion(Size screen)
    : screen_(Rect::of(screen)),
      words_per_row_(static_cast<std::size_t>(cells_in(screen.width, cell_width * word_bits))),
      cells_(words_per_row_ * static_cast<std::size_t>(cells_in(screen.height, cell_height))),
      open_(words_per_row_ * word_bits) {}

void DirtyRegion::mark(Rect area) {
  area = area & screen_;
  if (area.empty()) return;
  const int left = area.x / cell_width;
  const int top = area.y / cell_height;
  const Rect cells{left, top, cells_in(area.right(), cell_width) - left, cells_in(area.bottom(), cell_height) - top};
  marked_ = marked_ | cells;
  for (int word = left / word_bits; word * word_bits < cells.right(); ++word) {
    const int first = std::max(left - (word * word_bits), 0);
    const int end = std::min(cells.right() - (word * word_bits), word_bits);
    const std::uint64_t bits = (~std::uint64_t{} >> (word_bits - (end - first))) << first;
    for (int row = top; row < cells.bottom(); ++row) {
      std::uint64_t& marks = cells_[(static_cast<std::size_t>(row) * words_per_row_) + static_cast<std::size_t>(word)];
      for (std::uint64_t added = bits & ~marks; added != 0; added &= added - 1) ++marked_cells_;
      marks |= bits;
    }
  }
  full_ = marked_cells_ * cell_width * cell_height * 100 > screen_.size().area() * percent_worth_tracking;
}

void DirtyRegion::take(std::vector<Rect>& areas) {
  areas.clear();
  if (!full_) merge(areas);
  if (full_ || areas.size() > most_rectangles) areas.assign(screen_.empty() ? 0 : 1, screen_);
  const auto row_words = static_cast<std::ptrdiff_t>(words_per_row_);
  std::fill(cells_.begin() + (marked_.y * row_words), cells_.begin() + (marked_.bottom() * row_words), 0);
  marked_ = {};
  marked_cells_ = 0;
  full_ = false;
}

// Each run of cells in a row extends the rectangle above it if that has the same ends, and otherwise starts one.
void DirtyRegion::merge(std::vector<Rect>& areas) {
  for (int row = marked_.y; row < marked_.bottom(); ++row) {
    for (std::size_t word = 0; word != words_per_row_; ++word) {
      for (std::uint64_t marks = cells_[(static_cast<std::size_t>(row) * words_per_row_) + word]; marks != 0;) {
        const int first = std::countr_zero(marks);
        const int count = std::countr_one(marks >> first);
        marks &= marks + (std::uint64_t{1} << first);
        const int column = (static_cast<int>(word) * word_bits) + first;
        const Rect run = Rect{column * cell_width, row * cell_height, count * cell_width, cell_height} & screen_;
        std::size_t& above = open_[static_cast<std::size_t>(column)];
        if (above < areas.size() && areas[above].x == run.x && areas[above].width == run.width &&
            areas[above].bottom() == run.y) {
          areas[above].height += run.height;
        } else {
          above = areas.size();
          areas.push_back(run);
        }
      }
    }
  }
}

void OverlapIndex::build(std::span<const Rect> areas, Size screen) {
  columns_.assign(cell(screen.width) + 1U, {});
  rows_.assign(cell(screen.height) + 1U, {});
  std::uint64_t bit = 1;
  for (const Rect& area : areas) {
    columns_[cell(area.x)].begun |= bit;
    columns_[cell(area.right() - 1)].unfinished |= bit;
    rows_[cell(area.y)].begun |= bit;
    rows_[cell(area.bottom() - 1)].unfinished |= bit;
    bit <<= 1U;
  }
  for (const std::span<Line> lines : {std::span{columns_}, std::span{rows_}}) {
    Line so_far;
    for (std::size_t at = 0; at != lines.size(); ++at) {
      lines[at].begun = so_far.begun |= lines[at].begun;
      Line& opposite = lines[lines.size() - 1 - at];
      opposite.unfinished = so_far.unfinished |= opposite.unfinished;
    }
  }
}

}  // namespace tickweave::detail
