#include <tickweave/gameplay/script/quest_events.hpp>

namespace tickweave {

std::string_view to_text(QuestStatus status) {
  constexpr std::array names{"unstarted", "active", "done", "failed", "abandoned", "suspended"};
  const auto place = static_cast<std::size_t>(status);
  return place < names.size() ? names[place] : "unknown";
}

EnumNames<QuestStatus> saved_names(QuestStatus /*any*/) {
  using enum QuestStatus;
  EnumNames<QuestStatus> names;
  for (const QuestStatus status : {unstarted, active, done, failed, abandoned, suspended})
    names.emplace_back(status, to_text(status));
  return names;
}

EnumNames<ObjectiveState> saved_names(ObjectiveState /*any*/) {
  using enum ObjectiveState;
  return {{under_way, "under way"}, {done, "done"}, {cancelled, "cancelled"}};
}

void detail::Payload::sync(Archive& archive) { archive("type", type, "bytes", bytes); }

// In each of these, the fields without names are those of format 1.

void Objective::sync(Archive& archive) {
  if (archive.unnamed()) {
    archive(step, phrase.key, progress, target, timed);
  } else {
    archive("step", step, "progress", progress, "target", target, "state", state);
    phrase.sync(archive);
    auto payload = saved_payload ? std::make_unique<detail::Payload>(*saved_payload) : nullptr;
    detail::sync_unless_blank(archive, "timed", timed, "optional", optional, "payload", payload);
    if (archive.loading()) saved_payload = std::move(payload);
  }
  if (archive.loading()) text = phrase.in_words();
}

void QuestChanged::sync(Archive& archive) {
  archive("quest", quest, "status", status);
  if (!archive.unnamed()) archive("again", again);
}

void ObjectiveChanged::sync(Archive& archive) {
  archive("quest", quest, "objective", objective, "done", done);
  if (archive.unnamed() && done) objective.state = ObjectiveState::done;
}

}  // namespace tickweave
