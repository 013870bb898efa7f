#include <format>
#include <ranges>
#include <tickweave/core/files.hpp>
#include <tickweave/core/text.hpp>

#include "inspector/panel.hpp"
#include "inspector/tree_view.hpp"

namespace tickweave::detail {
namespace {

// A game's coroutines run inside several of the engine's. Their children move up, and a task of the game's that waits
// for nothing but the engine's takes over what the first of those waits for.
void leave_out_the_engines(std::vector<TaskInfo>& tasks) {
  struct Above {
    std::size_t depth;  // As it was.
    std::size_t place;  // In `kept`.
    bool explained = false;
  };
  std::vector<TaskInfo> kept;
  std::vector<Above> above;
  for (std::size_t at = 0; at != tasks.size(); ++at) {
    const TaskInfo& task = tasks[at];
    while (!above.empty() && above.back().depth >= task.depth) above.pop_back();
    const bool is_leaf = at + 1 == tasks.size() || tasks[at + 1].depth <= task.depth;
    if (!task.site.name.starts_with("tickweave::")) {
      kept.emplace_back(task).depth = above.size();
      above.push_back({task.depth, kept.size() - 1, !task.waits_for.contains("tickweave::")});
    } else if (is_leaf && !above.empty() && !std::exchange(above.back().explained, true)) {
      kept[above.back().place].waits_for = task.waits_for;
    }
  }
  tasks = std::move(kept);
}

class TasksPanel final : public Panel {
public:
  explicit TasksPanel(Engine& engine) : Panel("Tasks"), engine_(&engine) {}

  void refresh() override {
    tasks_ = engine_->scheduler().tasks();
    if (!shows_engine_) leave_out_the_engines(tasks_);
    std::vector<TreeRow> rows;
    for (const TaskInfo& task : tasks_) {
      const std::string& name = task.site.name;
      const std::string file = std::filesystem::path{task.site.file}.filename().string();
      rows.push_back({task.depth, name.substr(name.rfind(':') + 1),
                      std::format("{}:{} {}{}", file, task.site.line, task.paused ? "(paused) " : "", task.waits_for)});
    }
    tree_.set_rows(std::move(rows));
  }

  void draw() override {
    ImGui::Checkbox("With the engine's own", &shows_engine_);
    ImGui::SameLine();
    tree_.draw((2 * lines_around) + 3);
    ImGui::Separator();
    if (!tree_.chosen()) return ImGui::TextDisabled("%zu tasks. Point at one to see its code.", tasks_.size());
    const TaskInfo& task = tasks_[*tree_.chosen()];
    show_text(task.site.text() + ", for " + to_text(task.waited));
    show_source(task.site);
  }

  void sync(Archive& archive) override { archive(tree_, shows_engine_); }

private:
  static constexpr std::uint32_t lines_around = 2;

  void show_source(const TaskSite& site) {
    const auto [source, is_new] = sources_.try_emplace(site.file);
    if (is_new)
      source->second =
          read_file(site.file).value_or("") | std::views::split('\n') | std::ranges::to<std::vector<std::string>>();
    const std::vector<std::string>& lines = source->second;
    if (site.line > lines.size()) return ImGui::TextDisabled("Its source is not on this machine.");
    for (std::uint32_t line = std::max(site.line, lines_around + 1) - lines_around;
         line <= std::min<std::size_t>(site.line + lines_around, lines.size()); ++line) {
      const ImColor color{line == site.line ? ink::notable : ImGui::GetColorU32(ImGuiCol_TextDisabled)};
      ImGui::TextColored(color, "%4u %s", line, lines[line - 1].c_str());
    }
  }

  Engine* engine_;
  std::vector<TaskInfo> tasks_;  // One for each row.
  bool shows_engine_ = false;
  TreeView tree_{SIZE_MAX};
  std::map<std::string, std::vector<std::string>> sources_;
};

}  // namespace

std::unique_ptr<Panel> tasks_panel(Engine& engine) { return std::make_unique<TasksPanel>(engine); }

}  // namespace tickweave::detail
