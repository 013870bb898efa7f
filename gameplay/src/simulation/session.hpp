#pragma once

#include <map>
#include <tickweave/coro/signal.hpp>
#include <tickweave/gameplay/simulation/replay.hpp>

namespace tickweave::detail {

/// A recording or a replay that is under way.
class Session {
public:
  [[nodiscard]] static Result<std::unique_ptr<Session>> record(const std::filesystem::path& path,
                                                               const ReplayStart& start, TickRate rate);
  [[nodiscard]] static std::unique_ptr<Session> replay(Replay replay);

  virtual ~Session() = default;

  /// Keeps `tick`, or replaces it with the recorded one. False if there is nothing more to replay.
  virtual bool before_tick(Replay::Tick& tick) = 0;
  /// There is no hash while no state is watched.
  virtual void after_tick(std::optional<std::uint64_t> hash) = 0;
  virtual void game_ended() {}
  virtual Result<> finish() = 0;
  [[nodiscard]] virtual bool replaying() const = 0;

  // For Engine::recorded().
  std::uint64_t next_call = 0;
  std::map<std::uint64_t, Signal<Bytes>> awaited;
  std::vector<std::pair<std::uint64_t, Bytes>> arrived;
};

}  // namespace tickweave::detail
