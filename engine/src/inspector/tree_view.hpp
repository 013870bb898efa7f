#pragma once

#include <set>
#include <tickweave/gameplay/save/save_view.hpp>

namespace tickweave::detail {

/// A line of a tree. Its children follow it, one deeper.
struct TreeRow {
  std::size_t depth = 0;
  std::string name;
  std::string value{};
};

/// Appends a row for `node`, and those of its members. A row shows the first of the values below it.
void add_rows(std::vector<TreeRow>& rows, const SaveNode& node, std::size_t depth);

/// A filter above a table of rows that fold. Only those in view are drawn, so there may be very many.
class TreeView {
public:
  /// Rows that are less deep than `unfolded` start open.
  explicit TreeView(std::size_t unfolded) : unfolded_(unfolded) {}

  void set_rows(std::vector<TreeRow> rows);

  /// It leaves `lines_below` free.
  void draw(float lines_below = 0);

  /// The index of the row that the mouse is over, or else of the one that was clicked last.
  [[nodiscard]] std::optional<std::size_t> chosen() const { return hovered_ ? hovered_ : clicked_; }

  void sync(Archive& archive) { archive(filter_, toggled_); }

private:
  /// What it takes to show a row.
  struct Line {
    std::size_t row;
    std::string path;  // It stands for the row from one refresh to the next.
    bool open;
  };

  [[nodiscard]] bool has_children(std::size_t row) const;
  [[nodiscard]] std::vector<bool> matches() const;
  void lay_out();
  void draw_line(const Line& line);

  std::size_t unfolded_;
  std::vector<TreeRow> rows_;
  std::vector<Line> lines_;
  bool stale_ = true;
  std::string filter_;
  std::set<std::string> toggled_;  // The paths that are not as they started.
  std::string clicked_path_;
  std::optional<std::size_t> clicked_;
  std::optional<std::size_t> hovered_;
};

}  // namespace tickweave::detail
