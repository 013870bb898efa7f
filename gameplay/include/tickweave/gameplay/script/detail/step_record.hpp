#pragma once

#include <map>
#include <memory>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/detail/ref.hpp>
#include <tickweave/gameplay/log/event.hpp>
#include <tickweave/gameplay/script/detail/saved_value.hpp>
#include <tickweave/gameplay/script/quest_events.hpp>
#include <variant>

namespace tickweave::detail {

// Format 1 stores the values up to `reached`.
enum class StepKind : std::uint8_t {
  event,
  count,
  delay,
  until,
  once,
  play,
  sub,
  race,
  all,
  repeat,
  outcome,
  reached,
  some
};

enum class StepState : std::uint8_t {
  under_way,
  done,
  failed,
  cancelled,
  set_aside,  // It was under way in a save, and the build that loaded that did not reach it.
};

[[nodiscard]] EnumNames<StepKind> saved_names(StepKind any);
[[nodiscard]] EnumNames<StepState> saved_names(StepState any);
[[nodiscard]] std::string name_of(StepKind kind);

[[nodiscard]] constexpr bool is_group(StepKind kind) {
  return kind == StepKind::race || kind == StepKind::all || kind == StepKind::some;
}

[[nodiscard]] constexpr bool holds_others(StepKind kind) {
  return is_group(kind) || kind == StepKind::sub || kind == StepKind::repeat;
}

/// Whether it is done in the moment that it is reached.
[[nodiscard]] constexpr bool is_instant(StepKind kind) { return kind == StepKind::once || kind == StepKind::reached; }

/// The events that a step waits for, and how many it has counted.
struct Tally {
  std::string event;  // Empty in a save of format 1, which did not say.
  Encoded key;        // Empty for any key.
  std::int64_t total = 0;
  void sync(Archive& archive);
};

/// Of an `event` or a `count`.
struct EventProgress {
  static constexpr std::string_view name = "events";
  Tally tally;
  std::vector<Tally> earlier;  // What other builds had it count.
  std::vector<std::pair<EntryId, Encoded>>
      missed;  // Events that a save held for it, and that came while it was not running.
  void sync(Archive& archive);
};

struct DelayProgress {
  static constexpr std::string_view name = "delay";
  Duration passed{};
  void sync(Archive& archive);
};

/// Of a `race` or a `some`.
struct RaceProgress {
  static constexpr std::string_view name = "race";
  std::vector<std::string, PoolAllocator<std::string>>
      winners;                // Oldest first. A race has several if a patch made it run again.
  std::uint64_t won_at = 0;   // Steps whose order is below this had begun by then.
  bool winner_moved = false;  // A patch has put the winner inside another branch, and it was found there.
  void sync(Archive& archive);
};

struct StepBook;

struct RepeatProgress {
  static constexpr std::string_view name = "repeat";
  std::int64_t passes = 0;
  SavedValue state;
  std::unique_ptr<StepBook> pass;  // The steps of the current one.
  void sync(Archive& archive);
};

struct OutcomeProgress {
  static constexpr std::string_view name = "outcome";
  std::string quest;
  EntryId first_entry = 0;  // Where the log stood when it began, so that the end of an earlier attempt is ignored.
  void sync(Archive& archive);
};

using StepProgress =
    std::variant<std::monostate, EventProgress, DelayProgress, RaceProgress, RepeatProgress, OutcomeProgress>;

/// What a journal needs of a step that has a text, when its script no longer runs.
struct Listing : Pooled<Listing> {
  Phrase text;
  std::int64_t target = 0;
  bool optional = false;
  void sync(Archive& archive);
};

/// Of a record that has several names. It is saved under each, and a load makes one record again of those with one id.
struct Sharing {
  std::uint64_t id = 0;
  std::string quest;  // The one that has the step now, if it has moved between quests.
  void sync(Archive& archive);
};

/// What is saved of a step.
struct StepRecord final : Counted, Pooled<StepRecord> {
  StepRecord() = default;
  explicit StepRecord(StepKind of_kind);

  [[nodiscard]] bool done() const { return state == StepState::done; }

  /// Whether a player was in the middle of it when it last ran.
  [[nodiscard]] bool unfinished() const { return state == StepState::under_way || state == StepState::set_aside; }

  /// Events for a count, nanoseconds for a delay, passes for a repeat.
  [[nodiscard]] std::int64_t amount() const;

  /// It lacks a payload, and its text is not translated.
  [[nodiscard]] Objective objective(const std::string& name) const;

  void sync(Archive& archive);

  StepKind kind = StepKind::event;
  StepState state = StepState::under_way;
  bool running = false;     // Whether a LiveStep has it. Not saved.
  std::uint64_t order = 0;  // When it last began, among the steps of all quests.
  SavedValue result;
  std::string failure;    // The message of what it threw.
  StepProgress progress;  // Always the alternative that belongs to `kind`.
  std::unique_ptr<Listing> listing;
  std::unique_ptr<Sharing> sharing;
};

/// How the present run of a script has used a name.
enum class Claim : std::uint8_t { none, as_former_name, as_own_name };

/// The records of a quest, or of one pass of a repeat, by every name that they ever had. Nothing but a restart or
/// forgetting removes one. A name has several records if a patch gave it to a new step, and then the oldest is first.
struct StepBook : Pooled<StepBook> {
  struct Entry {
    Ref<StepRecord> record;
    Claim claim = Claim::none;  // Not saved.
    void sync(Archive& archive);
  };
  using Entries = std::multimap<std::string, Entry, std::less<>, PoolAllocator<std::pair<const std::string, Entry>>>;

  /// Calls `visit(name, entry)` for every entry, those in the current passes of repeats too.
  template <class Visit>
  void each(const Visit& visit) {
    for (auto& [name, entry] : entries) {
      visit(name, entry);
      const auto* const repeat = std::get_if<RepeatProgress>(&entry.record->progress);
      if (repeat != nullptr && repeat->pass) repeat->pass->each(visit);
    }
  }

  /// After a load: makes one record of those with the same Sharing, given those that other books had.
  void unite(std::map<std::uint64_t, Ref<StepRecord>>& shared);

  void sync(Archive& archive);

  Entries entries;
};

}  // namespace tickweave::detail
