#include <algorithm>
#include <deque>
#include <tickweave/engine/objectives.hpp>

namespace tickweave {

std::string to_text(const Objective& objective) {
  if (objective.target == 0) return objective.text;
  if (!objective.timed)
    return objective.text + ' ' + std::to_string(objective.progress) + '/' + std::to_string(objective.target);
  const auto left = std::chrono::ceil<std::chrono::seconds>(Duration{objective.target - objective.progress}).count();
  return objective.text + ' ' + std::to_string(left / 60) + (left % 60 < 10 ? ":0" : ":") + std::to_string(left % 60);
}

Task<> show_objectives(const QuestBook& quests, Text& text, std::size_t most_lines) {
  for (;;) {
    const std::uint64_t edition = quests.edition();
    std::deque<Objective> shown;
    for (const QuestInfo& quest : quests.list()) {
      for (const Objective& objective : quest.objectives) {
        if (!objective.text.empty()) shown.push_back(objective);
        if (shown.size() > most_lines) shown.pop_front();
      }
    }
    text.text.clear();
    for (const Objective& objective : shown) text.text += to_text(objective) + '\n';
    const bool counts_down = std::ranges::any_of(shown, &Objective::timed);
    for (bool same = true; same; same = !counts_down && quests.edition() == edition)
      co_await delay(std::chrono::milliseconds{100});
  }
}

}  // namespace tickweave
