#pragma once

#include <tickweave/coro/loop/loop.hpp>
#include <tickweave/coro/signal.hpp>
#include <tickweave/engine/playback.hpp>
#include <tickweave/gameplay/simulation/replay.hpp>
#include <tickweave/render/display.hpp>
#include <tickweave/render/stage.hpp>

namespace tickweave {

namespace detail {
class Session;
}

/// Keeps an Engine hashing some state for as long as it lives.
using StateWatch = std::shared_ptr<const void>;

/// A Loop that also draws a stage on a display, plays sounds, and records or replays.
class Engine : public Loop {
public:
  /// Takes a Window or a Headless.
  explicit Engine(std::unique_ptr<Display> display, const LoopOptions& options = {});
  ~Engine() override;

  [[nodiscard]] Stage& stage() { return stage_; }
  [[nodiscard]] Display& display() { return *display_; }

  /// The latest frame as a PNG about `width` pixels wide, for a save.
  [[nodiscard]] Bytes thumbnail(int width = 80) const;

  /// Starts a sound on `clock`.
  Playback start(const Sound& sound, const Clock& clock, SoundOptions how = {});

  /// Plays a sound on the task's clock, and ends when it does. Cancelling stops it.
  Task<> play(Sound sound, SoundOptions how = {});

  /// Calls `T::load(path, args...)` on another thread, for an Image, Sheet, TileMap or Font. In a replay it finishes in
  /// the tick in which it did.
  template <class T, class... Args>
  Task<Result<T>> load(std::filesystem::path path, Args... args) {
    const auto read = [path, args...] { return T::load(path, args...); };
    std::optional<Result<T>> loaded;
    co_await recorded(keep_result(background(read), loaded));
    co_return loaded ? std::move(*loaded) : read();
  }

  /// Records every tick to `file`, as it goes. Throws Misuse after the first tick.
  [[nodiscard]] Result<> record(const std::filesystem::path& file, const ReplayStart& start);

  /// Takes input and rate from `replay` instead; quitting still works. run() returns when the replay ends or diverges.
  /// Build the game from its `start`. Throws Misuse after the first tick.
  void replay(Replay replay);

  /// Ends a recording or replay. Fails if a write did, or with the first tick whose state was not as recorded.
  [[nodiscard]] Result<> finish();

  /// While recording or replaying, `hash` is called after each tick.
  [[nodiscard]] StateWatch watch_state(std::function<std::uint64_t()> hash);

  /// Awaits something from outside the game, such as a socket or a save being written. A recording keeps its result,
  /// which an Archive must be able to save, and the tick in which it came. A replay gives that back without starting
  /// `outside`, so the result must be all that the game learns from it.
  template <Awaitable A>
  Task<ResultOf<A>> recorded(A outside) {
    using T = ResultOf<A>;
    const Clock clock = co_await this_clock();
    if (!clock.state().runtime->recording || clock.state().outside) co_return co_await std::move(outside);
    const Bytes bytes = co_await exchange(encoded(std::move(outside)));
    if constexpr (!std::is_void_v<T>) {
      Result<T> value = from_bytes<T>(bytes);
      if (!value) throw Misuse{"a recorded result does not fit this build: " + value.error().message};
      co_return std::move(*value);
    }
  }

  /// The same for a call that reads the outside world at once, such as SaveSlots::read().
  template <class Read>
    requires std::invocable<detail::Stored<Read>&>
  auto recorded(Read&& read) {
    return recorded(called(detail::store(std::forward<Read>(read))));
  }

  float volume = 1;  ///< Multiplies that of every sound.

protected:
  bool before_tick(std::vector<InputEvent>& events) override;
  void after_tick(bool game_ended) override;
  void end_frame() override;

private:
  template <class Read>
  static Task<std::invoke_result_t<Read&>> called(Read read) {
    co_return read();
  }

  template <class A, class T>
  static Task<> keep_result(A awaitable, std::optional<T>& kept) {
    kept.emplace(co_await std::move(awaitable));
  }

  template <class A>
  static Task<Bytes> encoded(A awaitable) {
    if constexpr (std::is_void_v<ResultOf<A>>) {
      co_await std::move(awaitable);
      co_return Bytes{};
    } else {
      co_return to_bytes(co_await std::move(awaitable));
    }
  }

  Task<Bytes> exchange(Task<Bytes> outside);
  void check_no_session();
  void begin_session(std::unique_ptr<detail::Session> session);

  std::unique_ptr<Display> display_;
  Stage stage_;
  std::vector<std::weak_ptr<detail::PlaybackState>> playbacks_;
  std::shared_ptr<detail::Session> session_;
  std::weak_ptr<const std::function<std::uint64_t()>> hash_;
};

}  // namespace tickweave
