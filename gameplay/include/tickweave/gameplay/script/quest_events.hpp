#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tickweave/gameplay/script/phrase.hpp>

namespace tickweave {

enum class QuestStatus : std::uint8_t {
  unstarted,
  active,
  done,
  failed,
  abandoned,
  suspended,  ///< This build cannot run it. Its data is kept, and it is tried again at the next load.
};

[[nodiscard]] EnumNames<QuestStatus> saved_names(QuestStatus any);
[[nodiscard]] std::string_view to_text(QuestStatus status);

[[nodiscard]] constexpr bool has_ended(QuestStatus status) {
  return status == QuestStatus::done || status == QuestStatus::failed || status == QuestStatus::abandoned;
}

enum class ObjectiveState : std::uint8_t {
  under_way,
  done,
  cancelled,  ///< It lost a race, it failed, its quest ended without it, or a patch took it away.
};

[[nodiscard]] EnumNames<ObjectiveState> saved_names(ObjectiveState any);

namespace detail {

/// What Step::payload() was given. Its bytes have their own names, so that it can be read anywhere.
struct Payload {
  std::string type;
  Bytes bytes;
  void sync(Archive& archive);
};

}  // namespace detail

/// A step as a journal shows it.
struct Objective {
  /// What the step was given with .payload(), if that was a T. In a journal, only steps under way have theirs.
  template <class T>
  [[nodiscard]] std::optional<T> payload() const {
    if (!saved_payload || saved_payload->type != detail::name_if_any<T>()) return std::nullopt;
    Result<T> value = from_bytes<T>(saved_payload->bytes);
    return value ? std::optional<T>{std::move(*value)} : std::nullopt;
  }

  void sync(Archive& archive);

  std::string step;
  std::string text;           ///< Empty unless the step was given one. In an event, it is not translated.
  std::int64_t progress = 0;  ///< Events so far for a count, nanoseconds for a delay, passes for a repeat.
  std::int64_t target = 0;    ///< In the same unit. Zero for steps that have none.

  bool timed = false;  ///< Whether it is a delay.
  bool optional = false;
  ObjectiveState state = ObjectiveState::under_way;
  Phrase phrase{};  ///< What `text` was made from.
  std::shared_ptr<const detail::Payload> saved_payload{};
};

/// Logged when a quest starts, ends, is suspended or is reopened.
struct QuestChanged {
  static constexpr std::string_view name = "tickweave.quest";

  [[nodiscard]] const std::string& key() const { return quest; }
  void sync(Archive& archive);

  std::string quest;
  QuestStatus status = QuestStatus::unstarted;
  bool again = false;  ///< It had this status before a patch reopened it. Pay nothing for it.
};

/// Logged when a step that has a text or a payload begins, counts an event, is done or is cancelled.
struct ObjectiveChanged {
  static constexpr std::string_view name = "tickweave.objective";

  [[nodiscard]] const std::string& key() const { return quest; }
  void sync(Archive& archive);

  std::string quest;
  Objective objective;
  bool done = false;
};

}  // namespace tickweave
