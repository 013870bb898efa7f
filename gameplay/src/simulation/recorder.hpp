#pragma once

#include <span>

#include "simulation/field_hashes.hpp"
#include "simulation/replay_file.hpp"

namespace tickweave::detail {

/// Writes a replay file as the game goes. If a write fails, or the file would grow too large to load, it says so on
/// stderr and writes no more: the game goes on, and the file replays up to there.
class Recorder {
public:
  /// It touches no file until open().
  Recorder(std::filesystem::path path, const ReplayStart& start, TickRate rate, std::size_t most_bytes = max_file_size);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Creates the file, with all that was added so far. It refuses to overwrite one that is not a replay.
  [[nodiscard]] Result<> open();

  void begin_tick(std::span<const InputEvent> input);
  void end_tick(const WatchedState& state) { hashes_ = {state.hash(), field_changes_.after(state)}; }
  void add(const ReplayEntry& entry);

  /// Gives the first failure, if there was one.
  Result<> finish();

private:
  Result<> add_block(std::string_view contents);

  std::filesystem::path path_;
  std::optional<AppendFile> file_;
  Bytes unwritten_;
  std::size_t room_;
  std::size_t ticks_ = 0;
  StateHashes hashes_;
  FieldChanges field_changes_;
  Result<> outcome_;
  bool finished_ = false;
};

}  // namespace tickweave::detail
