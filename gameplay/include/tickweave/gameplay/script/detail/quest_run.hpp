#pragma once

#include <map>
#include <memory>
#include <tickweave/gameplay/log/game_log.hpp>
#include <tickweave/gameplay/script/quest_events.hpp>

namespace tickweave {

class QuestBook;

/// A step's name, and the names that it had in earlier versions of the game.
struct StepName {
  template <std::convertible_to<std::string_view> S>
  StepName(const S& text) : name(std::string_view{text}) {}

  [[nodiscard]] StepName was(std::string_view old_name) && {
    former.emplace_back(old_name);
    return std::move(*this);
  }

  [[nodiscard]] bool matches(std::string_view other) const;

  std::string name;
  std::vector<std::string> former;
};

namespace detail {

// Saves store these values.
enum class StepKind : std::uint8_t { event, count, delay, until, once, play, sub, race, all, repeat, outcome, reached };

struct StepRecord;
using StepRecords =
    std::map<std::string, StepRecord, std::less<>, PoolAllocator<std::pair<const std::string, StepRecord>>>;

/// What is saved of a step.
struct StepRecord {
  StepKind kind = StepKind::event;
  bool done = false;
  bool under_way = false;
  std::uint64_t order = 0;  // When it began, among the steps of all quests.
  std::int64_t progress = 0;
  std::string result_type;
  Bytes result;                       // For a race, its winner's name; for a repeat, its state.
  std::unique_ptr<StepRecords> pass;  // The steps of a repeat's current pass.

  bool reached = false;  // Since the quest last ran from its top. Not saved.

  void sync(Archive& archive);
};

class QuestRun;

/// Where the steps of a coroutine keep their records.
struct StepScope {
  QuestRun* run = nullptr;
  StepRecords* records = nullptr;
  std::string prefix;
};

struct StepSpec {
  static void* operator new(std::size_t bytes) { return Pool::take(bytes); }
  static void operator delete(void* memory) noexcept { Pool::give(memory, sizeof(StepSpec)); }

  StepName name;
  std::string text{};
  std::string prefix{};
  const StepScope* scope = nullptr;
};

/// Thrown when saved data does not fit the script. It suspends the quest and goes no further.
struct QuestFault {};

/// A coarse name for a result's type, so that an int is not read back as a float.
template <class T>
constexpr std::string_view result_type_of() {
  if constexpr (NamedEvent<T>) return T::name;
  if (std::is_same_v<T, bool>) return "bool";
  if (std::is_integral_v<T> || std::is_enum_v<T>) return "integer";
  if (std::is_floating_point_v<T>) return "real";
  return std::is_same_v<T, std::string> ? "text" : "value";
}

/// A wait that, while a game loads, is held back until all can join their queues in their saved order.
class Restorable {
public:
  virtual void join() = 0;

protected:
  ~Restorable() = default;
};

/// A step, from when it is reached until it is done or destroyed. Reaching it finds or creates its record.
class LiveStep {
public:
  /// Throws QuestFault if its kind has changed, and Misuse if its name was already reached.
  LiveStep(const StepSpec& spec, StepKind kind, std::int64_t target = 0);
  LiveStep(const LiveStep&) = delete;
  LiveStep& operator=(const LiveStep&) = delete;
  ~LiveStep();

  [[nodiscard]] QuestRun& run() const { return *spec_.scope->run; }
  [[nodiscard]] StepRecord& record() const { return *record_; }
  [[nodiscard]] bool done() const { return record_->done; }
  [[nodiscard]] std::int64_t target() const { return target_; }

  /// Whether a game is loading and this step was in the save.
  [[nodiscard]] bool restored() const { return restored_; }

  /// Joins now, or when loading has finished.
  void wait_with(Restorable& wait);

  /// Throws QuestFault if the result no longer decodes.
  template <class T>
  [[nodiscard]] T result() const {
    if constexpr (!std::is_void_v<T>) {
      if (record_->result_type != result_type_of<T>()) refuse_result("its type has changed");
      Result<T> value = from_bytes<T>(record_->result);
      if (!value) refuse_result(value.error().message);
      return std::move(*value);
    }
  }

  template <class T>
  void store(const T& value) {
    record_->result = to_bytes(value);
    record_->result_type = result_type_of<T>();
  }

  void finish();

  template <class T>
  T finish(T value) {
    store(value);
    finish();
    return value;
  }

  /// Adds one to its progress.
  void advance();

  /// Brings a delay's progress up to the present.
  void update_progress();

  [[nodiscard]] Objective objective() const;

private:
  friend QuestBook;

  void announce(bool finished) const;
  void leave();
  [[noreturn]] void refuse_result(const std::string& cause) const;

  const StepSpec& spec_;
  const std::string* name_ = nullptr;  // With its prefix.
  StepRecord* record_ = nullptr;
  std::int64_t target_;
  Duration updated_{};
  Restorable* held_back_ = nullptr;
  std::size_t place_ = 0;  // In the run's live steps, while the record is under way.
  bool restored_ = false;
};

struct QuestScript;

/// One quest in a book. Its frames keep it alive, since a running task can outlast the book.
class QuestRun final : public Counted {
public:
  QuestRun(QuestBook& owner, Clock timing) : book(&owner), clock(std::move(timing)) {}

  /// Keeps the first cause.
  void note_problem(const std::string& cause);

  void sync(Archive& archive);

  QuestBook* book;
  Clock clock;
  std::string id;
  std::string script_name;
  QuestStatus status = QuestStatus::active;
  EntryId ended_entry = 0;
  StepRecords records;

  const QuestScript* script = nullptr;
  std::string problem;
  StepScope top{this, &records, {}};
  const StepScope* current = &top;  // That of the coroutine that is running.
  std::vector<LiveStep*> live;
  Job job;
};

struct QuestScript {
  std::string title;
  std::function<Task<>(QuestRun& run, void* game)> start;
  std::function<void(void* game)> on_fail;
  std::function<void(void* game)> on_abandon;
};

using QuestScripts = std::map<std::string, QuestScript, std::less<>>;

}  // namespace detail
}  // namespace tickweave
