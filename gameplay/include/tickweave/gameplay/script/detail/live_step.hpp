#pragma once

#include <tickweave/gameplay/script/detail/quest_run.hpp>
#include <tickweave/gameplay/script/step_name.hpp>

namespace tickweave {

/// What a quest catches when a step's callable or scene has thrown. It has that exception's message but not its type,
/// since the failure is saved, and is thrown again after a load.
class StepFailed : public std::runtime_error {
public:
  StepFailed(std::string name, detail::StepRecord& failed, std::exception_ptr thrown)
      : std::runtime_error(failed.failure), step(std::move(name)), record_(failed), thrown_(std::move(thrown)) {}

  std::string step;

private:
  friend detail::QuestRunner;

  detail::Ref<detail::StepRecord> record_;
  std::exception_ptr thrown_;  // Null if the failure came from a save.
};

namespace detail {

struct ChoiceOption {
  std::string id;
  Phrase text;
  std::function<bool()> offered;  // Empty if it always is.
};

/// What a script says of a step, other than what it waits for.
struct StepSpec : Pooled<StepSpec> {
  explicit StepSpec(StepName&& called, const StepScope* in = nullptr) : name(std::move(called)), scope(in) {}

  StepName name;
  Phrase text{};
  std::string prefix{};
  std::vector<std::string> former_prefixes{};
  std::shared_ptr<const Payload> payload{};
  std::vector<ChoiceOption> options{};
  bool optional = false;
  bool reopens = false;
  const StepScope* scope;
};

/// Makes the result that a step gets if it is skipped.
using StandIn = SavedValue (*)(NameTable&);

/// Null for a step that gives nothing.
template <class T>
[[nodiscard]] constexpr StandIn stand_in_for() {
  if constexpr (std::is_void_v<T>) {
    return nullptr;
  } else {
    return [](NameTable& names) { return SavedValue::of(T(), names); };
  }
}

/// A wait that, while a game loads, is held back until all can join their queues in their saved order.
class Restorable {
public:
  virtual void join() = 0;

protected:
  ~Restorable() = default;
};

using Spec = std::unique_ptr<StepSpec>;

/// Throws again what should have stopped the script, if that has caught it.
void check_may_go_on(const StepScope& scope);

/// Suspends the quest, or stops the review that the scope is in.
[[noreturn]] void refuse_quest(const StepScope& scope, const std::string& cause);

/// A step, from when it is reached until it is done or destroyed. Reaching it finds or creates its record.
class LiveStep {
public:
  /// Throws QuestHalt if its kind has changed, Misuse if its name was already reached, and StepFailed if it had failed.
  LiveStep(const StepSpec& spec, StepKind kind, StandIn stand_in = nullptr, std::int64_t target = 0);
  LiveStep(const LiveStep&) = delete;
  LiveStep& operator=(const LiveStep&) = delete;
  ~LiveStep();

  [[nodiscard]] const StepSpec& spec() const { return spec_; }
  [[nodiscard]] const StepScope& scope() const { return *spec_.scope; }
  [[nodiscard]] QuestRun& run() const { return *scope().run; }
  [[nodiscard]] QuestRunner& runner() const { return *run().runner; }
  [[nodiscard]] NameTable& names() const;
  [[nodiscard]] StepRecord& record() const { return *record_; }
  [[nodiscard]] bool done() const { return record_->done(); }
  [[nodiscard]] std::int64_t target() const { return target_; }
  [[nodiscard]] StandIn stand_in() const { return stand_in_; }

  /// A default value, or nothing if it gives none.
  [[nodiscard]] SavedValue result_if_skipped() const {
    return stand_in_ != nullptr ? stand_in_(names()) : SavedValue{};
  }

  // In a dry run, an effect is passed over. One with a result stops the script, which may rely on what it would give.
  void skip_if_dry();
  void halt_if_dry() const;

  /// With its prefix.
  [[nodiscard]] const std::string& name() const { return scope().prefix.empty() ? spec_.name.name : prefixed_name_; }

  template <class Progress>
  [[nodiscard]] Progress& progress() const {
    return std::get<Progress>(record_->progress);
  }

  /// For the steps that it holds.
  [[nodiscard]] StepScope inner_scope();

  /// Whether a game is loading and this step was in the save.
  [[nodiscard]] bool restored() const { return restored_; }

  /// Whether a wait whose condition holds already is done without suspending.
  [[nodiscard]] bool may_pass_at_once() const;

  /// Joins now, or holds the wait back until loading has finished.
  void wait_with(Restorable& wait);
  [[nodiscard]] bool held_back() const { return held_back_ != nullptr; }
  void join_held_back() { std::exchange(held_back_, nullptr)->join(); }

  /// Suspends the quest if the result no longer decodes.
  template <class T>
  [[nodiscard]] T result() const {
    if constexpr (!std::is_void_v<T>) return read<T>(record_->result);
  }

  /// Decodes a value of its record, through its converters if need be. `check` can refuse what decodes.
  template <class T>
  [[nodiscard]] T read(SavedValue& saved, const std::function<Result<>(const T&)>& check = {}) const {
    const auto decode = [&](const SavedValue& candidate) {
      Result<T> value = candidate.as<T>(names());
      const Result<> checked = value && check ? check(*value) : Result<>{};
      return checked ? std::move(value) : Result<T>{tickweave::fail(checked.error())};
    };
    Result<T> value = decode(saved);
    // Once its fields are known by name, they can be reordered.
    if (value && saved.of_format_1()) saved = SavedValue::of(*value, names());
    if (value) return std::move(*value);
    for (const Converter& convert : spec_.name.converters) {
      if (Result<T> converted = convert(saved, names()).and_then(decode)) return std::move(*converted);
    }
    refuse("the saved result of step '" + name() + "' no longer decodes: " + value.error().message);
  }

  void finish();

  template <class T>
  T finish(T value) {
    check_may_go_on(scope());
    if constexpr (std::is_same_v<T, bool>) value = unless_overruled(value);
    if (!reviewed()) record_->result = SavedValue::of(value, names());
    finish();
    return value;
  }

  /// Called from a catch block: saves the failure, and throws StepFailed.
  [[noreturn]] void fail();

  /// As refuse_quest(). A review then counts it as skipped, since it cannot see past it.
  [[noreturn]] void refuse(const std::string& cause) const;

  /// Stops it without finishing, if it is running.
  void leave();

  /// Adds to `count`, which is part of its progress. It never falls below zero.
  void advance(std::int64_t& count, std::int64_t by = 1);

  /// Brings a delay's progress up to the present.
  void update_progress();

  /// Whether a list of objectives has it. A step that only holds others is listed if it has a text or a payload.
  [[nodiscard]] bool is_objective() const { return announced() || !holds_others(record_->kind); }

  /// Its text is not translated.
  [[nodiscard]] Objective objective() const;

private:
  [[nodiscard]] bool reviewed() const { return scope().review != nullptr; }
  [[nodiscard]] bool announced() const { return !spec_.text.empty() || spec_.payload; }
  [[nodiscard]] bool unless_overruled(bool result) const;
  void settle_doubts() const;
  void check_kind(StepKind kind) const;
  void pass_in_review(StepKind kind);
  void begin();
  void stop_running();
  void announce() const;
  void tell_watchers() const;
  [[nodiscard]] Duration time_passed() const;

  const StepSpec& spec_;
  std::string prefixed_name_;
  Ref<StepRecord> record_;
  StandIn stand_in_;
  std::int64_t target_;
  Duration updated_{};
  Restorable* held_back_ = nullptr;
  std::size_t place_ = 0;  // In the run's live steps, while it is running.
  bool running_ = false;
  bool restored_ = false;
  bool was_cancelled_ = false;
};

}  // namespace detail
}  // namespace tickweave
