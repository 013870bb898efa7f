#pragma once

#include <tickweave/coro/loop/loop.hpp>
#include <tickweave/engine/mixer.hpp>
#include <tickweave/gameplay/simulation/simulation.hpp>
#include <tickweave/render/display.hpp>
#include <tickweave/render/stage.hpp>

namespace tickweave {

/// The host of a Simulation: a Loop that steps it in real time, draws a stage on a display, and carries out its
/// requests for sound and files after the ticks of each frame.
class Engine : public Loop {
public:
  /// Takes a Window or a Headless.
  explicit Engine(std::unique_ptr<Display> display, const LoopOptions& options = {});
  ~Engine() override;

  [[nodiscard]] Simulation& simulation() const { return static_cast<Simulation&>(stepper()); }
  [[nodiscard]] Stage& stage() { return stage_; }
  [[nodiscard]] Display& display() { return *display_; }

  /// The parts of the canvas that the latest frame drew.
  [[nodiscard]] std::span<const Rect> redrawn() const { return redrawn_; }

  /// The latest frame as a PNG about `width` pixels wide, for a save.
  [[nodiscard]] Bytes thumbnail(int width = 80) const;

  /// Starts a sound on `clock`.
  Playback start(const Sound& sound, const Clock& clock, SoundOptions how = {});

  /// Plays a sound on the task's clock, and ends when it does. Cancelling stops it.
  Task<> play(Sound sound, SoundOptions how = {});

  /// Asks for a small file to be written after this frame, as write_file() does. A replay does not write it. The game
  /// learns nothing of the outcome, and a failure goes to stderr.
  void request_write(std::filesystem::path path, Bytes contents);

  /// Calls `T::load(path, args...)` on another thread, for an Image, Sheet, TileMap or Font. In a replay it finishes in
  /// the tick in which it did.
  template <class T, class... Args>
  Task<Result<T>> load(std::filesystem::path path, Args... args) {
    const auto read = [path, args...] { return T::load(path, args...); };
    std::optional<Result<T>> loaded;
    co_await recorded(keep_result(background(read), loaded));
    co_return loaded ? std::move(*loaded) : read();
  }

  // These are the simulation's.

  [[nodiscard]] Result<> record(const std::filesystem::path& file, const ReplayStart& start) const {
    return simulation().record(file, start);
  }
  void replay(Replay replay) const { simulation().replay(std::move(replay)); }
  [[nodiscard]] Result<> finish() const { return simulation().finish(); }
  [[nodiscard]] StateWatch watch_state(std::function<std::uint64_t()> hash) const {
    return simulation().watch_state(std::move(hash));
  }
  template <class Outside>
  auto recorded(Outside&& outside) const {
    return simulation().recorded(std::forward<Outside>(outside));
  }

  float volume = 1;  ///< Multiplies that of every sound.

protected:
  void end_frame(bool game_ended) override;

private:
  template <class A, class T>
  static Task<> keep_result(A awaitable, std::optional<T>& kept) {
    kept.emplace(co_await std::move(awaitable));
  }

  std::unique_ptr<Display> display_;
  Stage stage_;
  std::vector<Rect> redrawn_;
  detail::Mixer mixer_;
};

}  // namespace tickweave
