#include <algorithm>
#include <tickweave/engine/engine.hpp>

#include "simulation/session.hpp"

namespace tickweave {
namespace {

Task<> hand_in(Task<Bytes> outside, detail::Session& session, std::uint64_t call) {
  Result<Bytes> result;
  try {
    result = co_await outside;
  } catch (...) {
    result = fail(detail::current_error());
  }
  session.arrived.emplace_back(call, to_bytes(result));
}

Display& checked(const std::unique_ptr<Display>& display) {
  if (!display) throw Misuse{"an Engine needs a display: a Window or a Headless"};
  return *display;
}

}  // namespace

Engine::Engine(std::unique_ptr<Display> display, const LoopOptions& options)
    : Loop(options), display_(std::move(display)), stage_(checked(display_).size()) {
  add_source(*display_);
}

// Tasks may use the stage in their destructors.
Engine::~Engine() { scheduler().game_clock().state().runtime->close(); }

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
  const bool audible = display_->audible() && options().pace == Pace::real_time && sound.make_voice;
  const auto state = std::make_shared<detail::PlaybackState>(
      detail::PlaybackState{clock, how.looping ? Duration::max() : later(clock.now(), sound.length), how.volume,
                            audible ? sound.make_voice(how.looping) : nullptr});
  if (state->voice) playbacks_.push_back(state);
  return Playback{state};
}

Task<> Engine::play(Sound sound, SoundOptions how) {
  const Clock clock = co_await this_clock();
  const Playback playback = start(sound, clock, how);
  co_await playback.ended();
}

Task<> Playback::fade_to(float volume, AnyDuration time) const {
  return [](std::shared_ptr<detail::PlaybackState> state, float to, Duration length) -> Task<> {
    co_await tween(state->volume, to, length);
  }(state_, volume, time);
}

Task<> Playback::ended() const {
  return [](Clock clock, Duration end) -> Task<> {
    if (end > clock.now()) co_await on(clock, delay(end - clock.now()));
  }(state_->clock, state_->ends);
}

Result<> Engine::record(const std::filesystem::path& file, const ReplayStart& start) {
  check_no_session();
  return detail::Session::record(file, start, options().rate).map([this](auto session) {
    begin_session(std::move(session));
  });
}

void Engine::replay(Replay replay) {
  check_no_session();
  set_rate(replay.rate);
  begin_session(detail::Session::replay(std::move(replay)));
}

void Engine::check_no_session() {
  if (session_ || scheduler().ticks() > 0)
    throw Misuse{"one recording or replay can begin, and only before the first tick"};
}

void Engine::begin_session(std::unique_ptr<detail::Session> session) {
  session_ = std::move(session);
  scheduler().game_clock().state().runtime->recording = true;
}

Result<> Engine::finish() {
  scheduler().game_clock().state().runtime->recording = false;
  return session_ ? std::exchange(session_, nullptr)->finish() : Result<>{};
}

StateWatch Engine::watch_state(std::function<std::uint64_t()> hash) {
  const auto watched = std::make_shared<const std::function<std::uint64_t()>>(std::move(hash));
  hash_ = watched;
  return watched;
}

Task<Bytes> Engine::exchange(Task<Bytes> outside) {
  const std::shared_ptr<detail::Session> session = session_;
  const std::uint64_t call = session->next_call++;
  const auto forget = [call](detail::Session* from) { from->awaited.erase(call); };
  const std::unique_ptr<detail::Session, decltype(forget)> forgotten{session.get(), forget};
  const Signal<Bytes> arrival = session->awaited.try_emplace(call, "a recorded result").first->second;
  Job job;
  if (!session->replaying()) {
    const Clock clock = scheduler().ui_clock().child();
    clock.state().outside = true;
    job = clock.spawn(hand_in(std::move(outside), *session, call));
  }
  const Bytes bytes = co_await arrival;
  Result<Bytes> result = from_bytes<Result<Bytes>>(bytes).and_then([](Result<Bytes> inner) { return inner; });
  if (!result) throw std::runtime_error{result.error().message};
  co_return std::move(*result);
}

bool Engine::before_tick(std::vector<InputEvent>& events) {
  if (!session_) return true;
  Replay::Tick tick{std::move(events), std::exchange(session_->arrived, {}), std::nullopt};
  const bool more = session_->before_tick(tick);
  events = std::move(tick.input);
  for (auto& [call, result] : tick.results) {
    if (const auto found = session_->awaited.find(call); found != session_->awaited.end())
      found->second.fire(std::move(result));
  }
  return more;
}

void Engine::after_tick(bool game_ended) {
  if (!session_) return;
  const auto hash = hash_.lock();
  session_->after_tick(hash ? std::optional{(*hash)()} : std::nullopt);
  if (game_ended) session_->game_ended();
}

void Engine::end_frame() {
  std::erase_if(playbacks_, [](const auto& playback) { return playback.expired(); });
  for (const auto& playback : playbacks_) {
    const auto state = playback.lock();
    state->voice->set_volume(state->volume * volume);
    state->voice->set_paused(state->clock.paused());
  }
  stage_.time = scheduler().now();
  const std::span<const Rect> changed = stage_.render();
  display_->present(stage_.picture(), changed);
}

}  // namespace tickweave
