#include "inspector/tree_view.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "inspector/panel.hpp"

namespace tickweave::detail {
namespace {

// Its first values, such as `x 5, y 7`, or the length of a long list.
std::string summary_of(const SaveNode& node, int depth = 0) {
  constexpr std::size_t most_members = 4;
  if (node.members.empty()) return node.value;
  const bool is_list = node.members.front().name.starts_with('[');
  if (depth == 2 || (is_list && node.members.size() > most_members))
    return '(' + std::to_string(node.members.size()) + ')';
  std::string summary;
  for (const SaveNode& member : node.members | std::views::take(most_members))
    summary += (summary.empty() ? "" : ", ") + (is_list ? "" : member.name + ' ') + summary_of(member, depth + 1);
  if (node.members.size() > most_members) summary += ", ...";
  return depth == 0 ? summary : '{' + summary + '}';
}

}  // namespace

void add_rows(std::vector<TreeRow>& rows, const SaveNode& node, std::size_t depth) {
  rows.push_back({depth, node.name, summary_of(node)});
  for (const SaveNode& member : node.members) add_rows(rows, member, depth + 1);
}

void TreeView::set_rows(std::vector<TreeRow> rows) {
  rows_ = std::move(rows);
  stale_ = true;
}

bool TreeView::has_children(std::size_t row) const {
  return row + 1 < rows_.size() && rows_[row + 1].depth > rows_[row].depth;
}

// For each row, whether it or one below it passes the filter.
std::vector<bool> TreeView::matches() const {
  const ImGuiTextFilter filter{filter_.c_str()};
  std::vector<bool> found(rows_.size());
  std::size_t shallowest = 0;  // Of the rows that are still looking for their parents.
  for (std::size_t row = rows_.size(); row-- > 0;) {
    const std::size_t depth = rows_[row].depth;
    found[row] = depth < shallowest || filter.PassFilter((rows_[row].name + ' ' + rows_[row].value).c_str());
    if (found[row]) shallowest = depth;
  }
  return found;
}

// A filter opens the way to each match. Below a match, rows fold as usual.
void TreeView::lay_out() {
  struct Ancestor {
    std::string path;
    bool shows_all = true;
    bool open = true;
    std::map<std::string_view, int> names{};  // Of its children so far, since several may have one.
  };
  const std::vector<bool> found = filter_.empty() ? std::vector<bool>(rows_.size()) : matches();
  std::vector<Ancestor> above{{.path = "", .shows_all = filter_.empty()}};
  lines_.clear();
  clicked_.reset();
  for (std::size_t row = 0; row != rows_.size(); ++row) {
    const std::size_t depth = rows_[row].depth;
    if (depth >= above.size()) continue;  // Its parent is not shown.
    above.resize(depth + 1);
    Ancestor& parent = above.back();
    const int number = parent.names[rows_[row].name]++;
    if (!parent.open || !(parent.shows_all || found[row])) continue;

    bool leads_to_match = false;
    for (std::size_t below = row + 1;
         found[row] && !leads_to_match && below < rows_.size() && rows_[below].depth > depth; ++below)
      leads_to_match = found[below];
    std::string path = parent.path + '/' + rows_[row].name + '#' + std::to_string(number);
    const bool open = leads_to_match || (depth < unfolded_) != toggled_.contains(path);
    if (path == clicked_path_) clicked_ = row;
    lines_.push_back({row, path, open});
    above.push_back({std::move(path), !leads_to_match, open});
  }
}

void TreeView::draw(float lines_below) {
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##filter", "Filter", &filter_)) stale_ = true;
  if (std::exchange(stale_, false)) lay_out();
  hovered_.reset();
  constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable;
  if (!ImGui::BeginTable("rows", 2, flags, {0, -lines_below * ImGui::GetTextLineHeightWithSpacing()})) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 2);
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines_.size()));
  while (clipper.Step()) {
    for (int line = clipper.DisplayStart; line != clipper.DisplayEnd; ++line)
      draw_line(lines_[static_cast<std::size_t>(line)]);
  }
  ImGui::EndTable();
}

void TreeView::draw_line(const Line& line) {
  constexpr std::size_t deepest_indent = 12;
  const TreeRow& row = rows_[line.row];
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       (static_cast<float>(std::min(row.depth, deepest_indent)) * ImGui::GetFontSize() * 0.7F));
  ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth;
  if (!has_children(line.row)) flags |= ImGuiTreeNodeFlags_Leaf;
  if (clicked_ == line.row) flags |= ImGuiTreeNodeFlags_Selected;
  ImGui::SetNextItemOpen(line.open);
  ImGui::TreeNodeEx(line.path.c_str(), flags, "%s", row.name.c_str());
  if (ImGui::IsItemToggledOpen() && toggled_.erase(line.path) == 0) toggled_.insert(line.path);
  if (ImGui::IsItemClicked()) clicked_path_ = line.path;
  stale_ = stale_ || ImGui::IsItemToggledOpen() || ImGui::IsItemClicked();
  if (ImGui::IsItemHovered()) hovered_ = line.row;

  ImGui::TableNextColumn();
  const bool is_cut = ImGui::CalcTextSize(row.value.c_str()).x > ImGui::GetContentRegionAvail().x;
  show_text(row.value);
  if (!ImGui::IsItemHovered()) return;
  hovered_ = line.row;
  if (!is_cut) return;
  ImGui::SetNextWindowSize({ImGui::GetFontSize() * 30, 0});
  ImGui::BeginTooltip();
  show_wrapped(row.value, ink::notable);
  ImGui::EndTooltip();
}

}  // namespace tickweave::detail
