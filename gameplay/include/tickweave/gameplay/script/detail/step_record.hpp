#pragma once

#include <map>
#include <memory>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/gameplay/log/event.hpp>
#include <variant>

namespace tickweave::detail {

// Saves store these values.
enum class StepKind : std::uint8_t { event, count, delay, until, once, play, sub, race, all, repeat, outcome, reached };

[[nodiscard]] std::string name_of(StepKind kind);

/// A coarse name for a value's type, so that an int is not read back as a float.
template <class T>
constexpr std::string_view saved_type_of() {
  if constexpr (NamedEvent<T>) return T::name;
  if (std::is_same_v<T, bool>) return "bool";
  if (std::is_integral_v<T> || std::is_enum_v<T>) return "integer";
  if (std::is_floating_point_v<T>) return "real";
  return std::is_same_v<T, std::string> ? "text" : "value";
}

struct SavedValue {
  template <class T>
  [[nodiscard]] static SavedValue of(const T& value) {
    return {std::string{saved_type_of<T>()}, to_bytes(value)};
  }

  template <class T>
  [[nodiscard]] Result<T> as() const {
    if (type != saved_type_of<T>()) return fail("its type has changed");
    return from_bytes<T>(bytes);
  }

  void sync(Archive& archive) { archive(type, bytes); }

  std::string type;
  Bytes bytes;  // Empty if there is no value.
};

struct StepRecord;
using StepRecords =
    std::map<std::string, StepRecord, std::less<>, PoolAllocator<std::pair<const std::string, StepRecord>>>;

struct CountProgress {
  std::int64_t events = 0;
  void sync(Archive& archive);
};

struct DelayProgress {
  Duration passed{};
  void sync(Archive& archive);
};

/// A race's result is its winner's name.
struct RaceProgress {
  std::uint64_t won_at = 0;   // Steps whose order is below this had begun by then.
  bool winner_moved = false;  // A patch has put the winner inside another branch, and it was found there.
  void sync(Archive& archive) { archive(won_at, winner_moved); }
};

/// A repeat's state is its record's result.
struct RepeatProgress {
  std::int64_t passes = 0;
  std::unique_ptr<StepRecords> pass;  // The steps of the current one.
  void sync(Archive& archive);
};

struct OutcomeProgress {
  EntryId first_entry = 0;  // Where the log stood when it began, so that the end of an earlier attempt is ignored.
  void sync(Archive& archive) { archive(first_entry); }
};

using StepProgress =
    std::variant<std::monostate, CountProgress, DelayProgress, RaceProgress, RepeatProgress, OutcomeProgress>;

/// What is saved of a step.
struct StepRecord {
  static constexpr int version = 2;

  StepRecord() = default;
  explicit StepRecord(StepKind of_kind);

  void sync(Archive& archive);

  StepKind kind = StepKind::event;
  bool done = false;
  bool under_way = false;
  bool reached = false;     // Since the quest last ran from its top. Not saved.
  std::uint64_t order = 0;  // When it began, among the steps of all quests.
  SavedValue result;
  StepProgress progress;  // Always the alternative that belongs to `kind`.
};

}  // namespace tickweave::detail
