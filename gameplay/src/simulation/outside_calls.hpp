#pragma once

#include <map>
#include <tickweave/coro/scheduler.hpp>
#include <tickweave/coro/signal.hpp>

#include "simulation/recorder.hpp"
#include "simulation/timeline.hpp"

namespace tickweave::detail {

/// The one door through which the outside world reaches a simulation, whether or not it is recorded.
///
/// A call's wait runs as a task of its own, on a clock that nothing pauses. If it ends as it starts, that is an answer,
/// and the caller goes on at once. Otherwise its result is held until the start of a tick. So a replay, which starts
/// no wait, needs to know only which of the two it was, and in which tick.
class OutsideCalls final : public Source {
public:
  explicit OutsideCalls(const Scheduler& scheduler);

  /// Gives the bytes that `wait` gave, or that it gave in the recording.
  Task<Bytes> call(Task<Bytes> wait);

  /// The clock on which the waits run.
  [[nodiscard]] const Clock& clock() const { return clock_; }

  /// From now on calls are numbered from zero, and their results are written to `recorder` or taken from `replay`.
  void begin(Recorder* recorder, const Replay* replay);

  /// Ends that. The calls that the replay left open start their waits in the next tick.
  void end();

  /// Has these results of a replay arrive in the next tick.
  void expect(const std::vector<OutsideResult>& results);

  /// From now on their results are also kept in `timeline`, unless it is null. It has numbers of its own for them.
  void keep_in(Timeline* timeline) { timeline_ = timeline; }
  [[nodiscard]] std::uint64_t next_in_timeline() const { return next_in_timeline_; }

  /// Until end_past(), calls are those of the timeline from this number on. They start no wait.
  void begin_past(std::uint64_t first_call);

  /// Has these results of the timeline arrive in the next tick.
  void expect_past(const std::vector<OutsideResult>& results);

  /// A call that is still open gets the result that it had later on, so that nothing is done twice.
  void end_past();

  [[nodiscard]] bool any_open() const { return !open_.empty(); }

  /// Whether a wait that really started in the last so many ticks is still under way.
  [[nodiscard]] bool any_started_within(std::int64_t ticks) const;

  bool deliver() override;

private:
  struct Open {
    Task<Bytes> wait;  // Spent once it has started.
    Signal<Bytes> arrival{"a result from outside"};
    std::optional<Bytes> result{};
    Job job{};
    std::uint64_t in_timeline = 0;
    std::optional<std::int64_t> made_in{};  // A tick of the scheduler. Nothing if a seek made it.
    std::optional<std::uint64_t> twin{};    // The call that it repeats, and whose result it will get.
    bool left_behind = false;  // It was made before the latest seek, and so is no longer part of the timeline.
  };

  Task<> run_wait(std::uint64_t number, Task<Bytes> wait, std::optional<Bytes>& result);
  void start(std::uint64_t number, Open& open);
  void start_those_left_open();
  void arrive(std::uint64_t number, Open& open);
  void note_result(std::uint64_t number, const Open& open, bool is_answer);

  Clock clock_;
  std::map<std::uint64_t, Open*> open_;  // Each lives in the frame of its call.
  std::vector<std::uint64_t> finished_;  // The calls whose results wait for a tick, in the order they came.
  std::uint64_t next_number_ = 0;
  std::uint64_t first_recorded_ = 0;  // It is number zero in the recording.
  Recorder* recorder_ = nullptr;
  const Replay* replay_ = nullptr;
  bool left_open_ = false;
  Timeline* timeline_ = nullptr;
  std::uint64_t next_in_timeline_ = 0;
  bool in_past_ = false;
};

}  // namespace tickweave::detail
