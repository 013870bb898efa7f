#include <algorithm>
#include <tickweave/gameplay/script/detail/steps.hpp>
#include <tickweave/gameplay/script/quest_book.hpp>

namespace tickweave {
namespace {

using detail::LiveStep;
using detail::QuestRun;

bool is_listed(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

// The oldest wait that `via` names, or that is inside a step which it names. Otherwise the oldest of all.
LiveStep* next_to_skip(const QuestRun& run, const std::vector<std::string>& via) {
  const auto rank = [&](const LiveStep* step) {
    bool named = false;
    for (const LiveStep* at = step; at != nullptr; at = at->scope().owner) named = named || is_listed(via, at->name());
    return std::tuple{holds_others(step->record().kind), !named, step->record().order};
  };
  const auto first = std::ranges::min_element(run.live, {}, rank);
  return first != run.live.end() && !holds_others((*first)->record().kind) ? *first : nullptr;
}

detail::SavedValue result_for(const LiveStep& step, const std::vector<std::string>& via) {
  const std::vector<detail::ChoiceOption>& options = step.spec().options;
  if (options.empty()) return step.result_if_skipped();
  const auto named = std::ranges::find_if(options, [&](const auto& option) { return is_listed(via, option.id); });
  const std::vector<const detail::ChoiceOption*> offered = on_offer(step.spec());
  const detail::ChoiceOption& first = offered.empty() ? options.front() : *offered.front();
  return detail::SavedValue::of(named != options.end() ? named->id : first.id, step.names());
}

bool has_got_to(QuestRun& run, std::string_view step) {
  bool found = false;
  run.book.each([&](const std::string& name, const detail::StepBook::Entry& entry) {
    found = found || (name == step && (entry.record->running || entry.record->done()));
  });
  return found;
}

}  // namespace

Result<> QuestBook::skip_to(std::string_view id, std::string_view step, const std::vector<std::string>& via) {
  if (!runner_->clock.state().runtime->between_ticks() || runner_->effects_running > 0 || runner_->loading())
    throw Misuse{"a quest is skipped between ticks. In a task, co_await tw::tick_end() first"};
  const auto give_up = [&](const std::string& why) {
    return fail("quest '" + std::string{id} + "' does not get to step '" + std::string{step} + "': " + why);
  };
  if (status(id) == QuestStatus::unstarted) return give_up("it has not started");

  const int most_steps = runner_->probe.dry ? 100 : 10'000;
  const detail::Ref run{*runner_->table.find(id)};
  for (int skipped = 0; !has_got_to(*run, step); ++skipped) {
    LiveStep* const next = run->status == QuestStatus::active ? next_to_skip(*run, via) : nullptr;
    if (next == nullptr) return give_up("it is " + std::string{to_text(run->status)});
    if (skipped == most_steps) return give_up("10,000 steps were skipped");
    runner_->complete(*next, result_for(*next, via));
  }
  return {};
}

}  // namespace tickweave
