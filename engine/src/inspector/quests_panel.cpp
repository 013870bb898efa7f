#include <imgui.h>
#include <imgui_stdlib.h>

#include <ranges>
#include <tickweave/engine/objectives.hpp>
#include <tickweave/gameplay/inspection.hpp>

#include "inspector/panel.hpp"

namespace tickweave::detail {
namespace {

/// A list of the quests, above the steps of the one that is chosen.
class QuestsPanel final : public Panel {
public:
  explicit QuestsPanel(Simulation& simulation) : Panel("Quests"), simulation_(&simulation) {}

  void refresh() override {
    if (!simulation_->has_game()) return;
    quests_ = simulation_->quests().list(QuestBook::Hidden::included);
    if (chosen_.empty() && !quests_.empty()) chosen_ = quests_.front().id;
    info_ = simulation_->quests().info(chosen_);
    steps_ = steps_of(simulation_->any_game(), chosen_);
    ahead_ = looks_ahead_ && info_.status == QuestStatus::active ? simulation_->steps_ahead(chosen_, via())
                                                                 : std::vector<std::string>{};
  }

  void draw() override {
    if (quests_.empty()) return ImGui::TextDisabled("No quest has started.");
    draw_list();
    if (!info_.problem.empty()) show_wrapped(info_.problem, ink::bad);
    for (const Objective& objective : info_.objectives) {
      if (!objective.text.empty()) show_wrapped(to_text(objective), ink::notable);
    }
    if (ImGui::Checkbox("Look ahead", &looks_ahead_)) refresh();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##via", "by these branches, options, ...", &via_);
    if (!outcome_) show_wrapped(outcome_.error().message, ink::bad);
    draw_steps();
  }

  void sync(Archive& archive) override { archive(chosen_, via_); }

private:
  [[nodiscard]] std::vector<std::string> via() const {
    std::vector<std::string> names = via_ | std::views::split(',') | std::ranges::to<std::vector<std::string>>();
    for (std::string& name : names) name.erase(0, name.find_first_not_of(' '));
    return names;
  }

  void draw_list() {
    constexpr float lines = 7;
    if (!ImGui::BeginTable("quests", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg,
                           {0, lines * ImGui::GetTextLineHeightWithSpacing()}))
      return;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(quests_.size()));
    while (clipper.Step()) {
      for (int at = clipper.DisplayStart; at != clipper.DisplayEnd; ++at) {
        const QuestInfo& quest = quests_[static_cast<std::size_t>(at)];
        ImGui::PushID(at);
        ImGui::TableNextColumn();
        if (ImGui::Selectable("##choose", quest.id == chosen_, ImGuiSelectableFlags_SpanAllColumns)) chosen_ = quest.id;
        ImGui::SameLine();
        show_text(quest.id);
        ImGui::TableNextColumn();
        show_text(quest.title);
        ImGui::TableNextColumn();
        show_text(to_text(quest.status));
        ImGui::PopID();
      }
    }
    ImGui::EndTable();
  }

  void draw_steps() {
    if (!ImGui::BeginTable("steps", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
    for (const StepView& step : steps_) {
      const ImColor color{step.state == "under way" ? ink::notable : (step.state == "done" ? ink::good : ink::bad)};
      for (const std::string* const cell : {&step.name, &step.kind, &step.state}) {
        ImGui::TableNextColumn();
        ImGui::TextColored(color, "%s", cell->c_str());
      }
    }
    std::optional<std::string> wanted;
    for (const std::string& step : ahead_) {
      ImGui::PushID(step.c_str());
      ImGui::TableNextColumn();
      show_text(step);
      ImGui::TableNextColumn();
      ImGui::TableNextColumn();
      ImGui::BeginDisabled(simulation_->replaying());
      if (ImGui::SmallButton("Skip to here")) wanted = step;
      ImGui::EndDisabled();
      ImGui::PopID();
    }
    ImGui::EndTable();
    if (wanted) skip_to(*wanted);
  }

  // Even one that fails has changed the game.
  void skip_to(const std::string& step) {
    try {
      outcome_ = simulation_->quests().skip_to(info_.id, step, via());
    } catch (...) {
      outcome_ = fail(current_error());
    }
    const Result<> noted = simulation_->note_edit("quest '" + info_.id + "' was skipped to step '" + step + '\'');
    if (outcome_) outcome_ = noted;
    refresh();
  }

  Simulation* simulation_;
  std::vector<QuestInfo> quests_;
  std::string chosen_;
  bool looks_ahead_ = false;  // Only when asked, since it runs the script on default values, as a skip does.
  std::string via_;
  Result<> outcome_;

  // Of the one that is chosen.
  QuestInfo info_;
  std::vector<StepView> steps_;
  std::vector<std::string> ahead_;
};

}  // namespace

std::unique_ptr<Panel> quests_panel(Simulation& simulation) { return std::make_unique<QuestsPanel>(simulation); }

}  // namespace tickweave::detail
