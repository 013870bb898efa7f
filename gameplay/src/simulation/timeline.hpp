#pragma once

#include <deque>
#include <tickweave/gameplay/simulation/replay.hpp>
#include <unordered_map>

namespace tickweave::detail {

/// A place from which the past can be played again.
struct Checkpoint {
  std::int64_t tick = 0;
  ReplayStart start;
  Surroundings surroundings;
  Duration time{};
  std::uint64_t first_call = 0;  // The number of the next recorded() call.

  /// The game really began here, or was loaded or rewound to here. So its ordinary tasks are as they were, too.
  bool exact = false;

  /// Of a new game, just after it was begun. Another build gets this, since it may begin a game differently.
  std::optional<SaveGame> begun{};

  void sync(Archive& archive, SharedPages& shared);
};

/// The past of a simulation: all that came from outside in each tick, its hash after each, and checkpoints.
/// Tick `n` leads from the state `n` to the state `n + 1`.
///
///     states:       first()                           now        last()
///     checkpoints:  X       x       x   x  X  x  x  x  |  x  x    |          X is exact
///
/// Invariant: there is a checkpoint at first(), unless it is empty. No stretch between checkpoints replaces the game.
class Timeline {
public:
  explicit Timeline(const TimelineOptions& given) : options(given) {}

  [[nodiscard]] bool empty() const { return checkpoints_.empty(); }
  [[nodiscard]] std::int64_t first() const { return empty() ? now : checkpoints_.front().tick; }
  [[nodiscard]] std::int64_t last() const { return first() + std::ssize(hashes_); }
  [[nodiscard]] TimelineSpan span() const { return {first(), now, last(), checkpoints_.size(), bytes()}; }

  // ---- Playing forward.

  /// Forgets all that lies after `now`.
  void branch();
  void begin_tick(std::span<const InputEvent> input);

  /// An answer came as the call was made. Any other result arrived at the start of this tick.
  void add_result(std::uint64_t call, const Bytes& result, bool is_answer);

  /// Of the state `now`, which must be the last.
  void set_hash(std::uint64_t hash);

  [[nodiscard]] bool wants_checkpoint() const;

  /// It is for the state `now`, and replaces any other there.
  void add(Checkpoint checkpoint);

  /// The same, but what lies after `now` stays. It must not be empty, unless `now` is its last.
  void insert(Checkpoint checkpoint);

  /// Thins out or forgets what is old, until it fits its memory. With `keeps_start` it thins without limit.
  void trim(bool keeps_start);

  // ---- Playing again.

  [[nodiscard]] std::vector<InputEvent> input_of(std::int64_t tick) const;
  [[nodiscard]] std::vector<OutsideResult> arrivals_of(std::int64_t tick) const;

  /// Null if it has none.
  [[nodiscard]] const Bytes* result_of(std::uint64_t call, bool only_an_answer) const;

  /// Of a state after first().
  [[nodiscard]] std::uint64_t hash_at(std::int64_t state) const {
    return hashes_[static_cast<std::size_t>(state - first() - 1)];
  }

  /// The first at `state` or after it, or null.
  [[nodiscard]] const Checkpoint* checkpoint_from(std::int64_t state) const;

  /// Those from which `state` can be reached, the nearest first. Only the last can be exact.
  [[nodiscard]] std::vector<Checkpoint*> ways_to(std::int64_t state);

  /// In succession.cpp. It loads only into an empty one.
  void sync(Archive& archive, SharedPages& shared);

  const TimelineOptions options;
  std::int64_t now = 0;

  /// The states up to this one may have been played by another build, so this one may not come to the same hashes.
  std::optional<std::int64_t> inherited_to;

private:
  struct Result {
    std::int64_t tick;  // Answers that come between ticks count towards the one before.
    std::uint64_t call;
    Bytes bytes;
    bool is_answer;
    void sync(auto& archive) { archive(tick, call, bytes, is_answer); }
  };

  [[nodiscard]] std::uint64_t bytes() const;
  void keep(Result result);
  void count_memory(const Checkpoint& checkpoint, int sign);
  void erase(const std::deque<Checkpoint>::iterator& checkpoint);
  bool thin_out(std::int64_t longest_gap);
  void forget_oldest();

  std::deque<Checkpoint> checkpoints_;
  std::deque<std::uint64_t> hashes_;
  std::deque<std::pair<std::int64_t, InputEvent>> input_;  // By tick.
  std::deque<Result> results_;                             // Likewise.
  std::unordered_map<std::uint64_t, const Result*> by_call_;
  std::unordered_map<const Bytes*, int> pages_;  // Of the log's history, with how many checkpoints share each.
  std::optional<std::int64_t> latest_added_;
  std::int64_t other_bytes_ = 0;  // Of checkpoints and results.
};

}  // namespace tickweave::detail
