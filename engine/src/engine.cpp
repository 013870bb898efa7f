#include <algorithm>
#include <tickweave/core/files.hpp>
#include <tickweave/engine/engine.hpp>

namespace tickweave {
namespace {

Display& checked(const std::unique_ptr<Display>& display) {
  if (!display) throw Misuse{"an Engine needs a display: a Window or a Headless"};
  return *display;
}

}  // namespace

Engine::Engine(std::unique_ptr<Display> display, const LoopOptions& options)
    : Loop(options, std::make_unique<Simulation>(options.rate)),
      display_(std::move(display)),
      stage_(checked(display_).size()) {
  add_source(*display_);
  detail::add_asio_categories(simulation().error_categories());
}

// Tasks, the game and its services may use the stage in their destructors.
Engine::~Engine() { simulation().close(); }

Bytes Engine::thumbnail(int width) const {
  const Canvas& picture = stage_.picture();
  const int side = std::max(1, picture.size().width / std::max(1, width));
  Canvas small{{picture.size().width / side, std::max(1, picture.size().height / side)}};
  for (int y = 0; y < small.size().height; ++y) {
    for (int x = 0; x < small.size().width; ++x)
      small[{x, y}] = picture[{(x * side) + (side / 2), std::min((y * side) + (side / 2), picture.size().height - 1)}];
  }
  return small.to_png();
}

Playback Engine::start(const Sound& sound, const Clock& clock, SoundOptions how) {
  const Duration ends = how.looping ? Duration::max() : later(clock.now(), sound.length);
  const auto state = std::make_shared<detail::PlaybackState>(detail::PlaybackState{clock, ends, how.volume, nullptr});
  if (sound.make_voice && options().pace == Pace::real_time && display_->audible())
    mixer_.make_audible(state, sound, how.looping, simulation().requests());
  return Playback{state};
}

Task<> Engine::play(Sound sound, SoundOptions how) {
  const Clock clock = co_await this_clock();
  const Playback playback = start(sound, clock, how);
  co_await playback.ended();
}

void Engine::request_write(std::filesystem::path path, Bytes contents) {
  simulation().requests().add(Requests::Kind::lasting, [file = std::move(path), bytes = std::move(contents)] {
    if (const Result<> written = write_file(file, bytes); !written) report(written.error());
  });
}

void Engine::end_frame(bool game_ended) {
  simulation().carry_out_requests();
  // Once the game has ended its things have left the stage, and the last picture is the one worth keeping.
  if (game_ended) return;
  mixer_.update(volume, paused());
  stage_.time = simulation().time();
  const std::span<const Rect> changed = stage_.render();
  redrawn_.assign(changed.begin(), changed.end());
  display_->present(stage_.picture(), changed);
}

}  // namespace tickweave
