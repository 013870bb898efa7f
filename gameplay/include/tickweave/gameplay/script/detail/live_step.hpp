#pragma once

#include <tickweave/gameplay/script/detail/quest_run.hpp>
#include <tickweave/gameplay/script/step_name.hpp>

namespace tickweave::detail {

/// What a script says of a step, other than what it waits for.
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
  [[nodiscard]] QuestRunner& runner() const { return *run().runner; }
  [[nodiscard]] StepRecord& record() const { return *record_; }
  [[nodiscard]] bool done() const { return record_->done; }
  [[nodiscard]] std::int64_t target() const { return target_; }

  template <class Progress>
  [[nodiscard]] Progress& progress() const {
    return std::get<Progress>(record_->progress);
  }

  /// Whether a game is loading and this step was in the save.
  [[nodiscard]] bool restored() const { return restored_; }

  /// Joins now, or holds the wait back until loading has finished.
  void wait_with(Restorable& wait);
  [[nodiscard]] bool held_back() const { return held_back_ != nullptr; }
  void join_held_back() { std::exchange(held_back_, nullptr)->join(); }

  /// Throws QuestFault if the result no longer decodes.
  template <class T>
  [[nodiscard]] T result() const {
    if constexpr (!std::is_void_v<T>) {
      Result<T> value = record_->result.as<T>();
      if (!value) refuse_result(value.error().message);
      return std::move(*value);
    }
  }

  void finish();

  template <class T>
  T finish(T value) {
    record_->result = SavedValue::of(value);
    finish();
    return value;
  }

  /// Adds one to `count`, which is part of its progress.
  void advance(std::int64_t& count);

  /// Brings a delay's progress up to the present.
  void update_progress();

  /// Whether a journal lists it. A step that only holds others is listed if it has a text.
  [[nodiscard]] bool is_objective() const;
  [[nodiscard]] Objective objective() const;

private:
  void announce(bool finished) const;
  void leave();
  [[nodiscard]] std::int64_t shown_progress() const;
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

}  // namespace tickweave::detail
