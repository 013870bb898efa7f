#pragma once

#include <cstdint>
#include <span>
#include <tickweave/core/geometry.hpp>
#include <vector>

namespace tickweave::detail {

/// The part of a screen that needs redrawing, kept as a grid of small cells so that marking costs the same however many
/// marks overlap.
///
/// Invariant: what take() gives covers every mark, and its rectangles do not overlap each other.
class DirtyRegion {
public:
  explicit DirtyRegion(Size screen);

  void add(Rect area) {
    if (!full_) mark(area);
  }
  void add_all() { full_ = true; }
  [[nodiscard]] bool full() const { return full_; }

  /// Merges the marks into rectangles, or into the whole screen where that is cheaper to draw, and starts afresh.
  void take(std::vector<Rect>& areas);

private:
  void mark(Rect area);
  void merge(std::vector<Rect>& areas);

  Rect screen_;
  std::size_t words_per_row_;
  std::vector<std::uint64_t> cells_;
  std::vector<std::size_t> open_;  // By column: the rectangle that last started there.
  Rect marked_;                    // In cells.
  std::int64_t marked_cells_ = 0;
  bool full_ = true;
};

/// Finds which of up to 64 rectangles from a DirtyRegion overlap a given one, in four table look-ups.
class OverlapIndex {
public:
  static constexpr std::size_t capacity = 64;

  void build(std::span<const Rect> areas, Size screen);

  /// Where a rectangle lies in the tables, whatever they hold.
  struct Key {
    std::uint16_t left = 0;
    std::uint16_t right = 0;
    std::uint16_t top = 0;
    std::uint16_t bottom = 0;
  };

  /// `area` must lie on the screen.
  [[nodiscard]] static Key key_of(Rect area) {
    if (area.empty()) return {};
    return {cell(area.x), cell(area.right() - 1), cell(area.y), cell(area.bottom() - 1)};
  }

  /// Bit n is set if rectangle n overlaps the area.
  [[nodiscard]] std::uint64_t overlapping(Key area) const {
    return columns_[area.right].begun & columns_[area.left].unfinished & rows_[area.bottom].begun &
           rows_[area.top].unfinished;
  }

  static constexpr int cell_side = 4;

private:
  struct Line {
    std::uint64_t begun = 0;       // Those that start at or before this row or column of cells.
    std::uint64_t unfinished = 0;  // Those that end at or after it.
  };

  // Nothing begins in line 0, so an empty area overlaps nothing.
  static std::uint16_t cell(int pixel) { return static_cast<std::uint16_t>(1 + (pixel / cell_side)); }

  std::vector<Line> columns_;
  std::vector<Line> rows_;
};

}  // namespace tickweave::detail
