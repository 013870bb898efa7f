#include <algorithm>
#include <tickweave/gameplay/script/detail/event_steps.hpp>

namespace tickweave::detail {
namespace {

struct QuestEnded {
  static constexpr bool may_throw = false;

  bool met(const LiveStep& step) {
    const QuestRunner& runner = step.runner();
    const auto& [quest, first_entry] = step.progress<OutcomeProgress>();
    const QuestRun* const other = runner.table.find(quest);
    if (other == nullptr || other->forgotten || !has_ended(other->status)) return false;
    status = other->status;
    // A restored step must see an end that is still on its way in the log, as it would have without the load.
    const bool on_its_way = other->ended_entry >= std::max(runner.log.state().first_undelivered, first_entry);
    return !(step.restored() && on_its_way);
  }

  bool accept(const LiveStep& step, const Entry<QuestChanged>& entry) {
    status = entry.event.status;
    return has_ended(status) && entry.id >= step.progress<OutcomeProgress>().first_entry;
  }

  QuestStatus status = QuestStatus::active;
};

}  // namespace

void watch(LiveStep& step, Watched watched) {
  auto& [tally, earlier, missed] = step.progress<EventProgress>();
  const std::string& event = watched.topic->name;
  const auto is_watched = [&](const Tally& saved) {
    return saved.event == event &&
           (saved.key == watched.key || (watched.is_same_key && watched.is_same_key(saved.key)));
  };
  const auto refuse = [&](const std::string& cause) {
    step.refuse("step '" + step.name() + "' waits for '" + event +
                "' events, and one in the save no longer decodes: " + cause);
  };
  if (tally.event == event) {
    if (step.restored() && !watched.topic->lost.empty()) refuse(watched.topic->lost);
    for (const auto& [id, saved] : missed) {
      if (const Result<> decoded = watched.check_decodes(saved, step.names()); !decoded)
        refuse(decoded.error().message);
    }
  } else {
    missed.clear();
  }
  if (tally.event.empty()) tally = {event, watched.key, tally.total};
  if (is_watched(tally)) return;

  if (tally.total > 0) {
    step.run().notes.restarted.push_back(step.name());
    earlier.push_back(tally);
  }
  tally = {event, std::move(watched.key), 0};
  if (const auto before = std::ranges::find_if(earlier, is_watched); before != earlier.end()) {
    tally.total = before->total;
    earlier.erase(before);
  }
}

Task<QuestStatus> outcome_step(Spec spec, std::string quest) {
  LiveStep step{*spec, StepKind::outcome, [](NameTable& names) { return SavedValue::of(QuestStatus::done, names); }};
  if (step.done()) co_return step.result<QuestStatus>();
  auto& progress = step.progress<OutcomeProgress>();
  progress.quest = step.runner().present_id(quest);
  if (!step.restored()) progress.first_entry = step.runner().log.next_id();
  const QuestEnded ended =
      co_await make_wait<QuestEventWait<QuestChanged, QuestEnded>>(&step, progress.quest, QuestEnded{});
  co_return step.finish(ended.status);
}

}  // namespace tickweave::detail
