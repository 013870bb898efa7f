#include <algorithm>
#include <tickweave/gameplay/script/detail/lanes.hpp>

namespace tickweave::detail {

void SavedLane::sync(Archive& archive) {
  reading.sync(archive);
  sync_unless_blank(archive, "held events", held);
  if (!reading.valid()) archive.refuse("its time or its speed is out of range");
}

Lane::Lane(std::string called, const Clock& of_game)
    : name(std::move(called)),
      clock(name.empty() ? of_game : of_game.child()),
      behaviours_clock(clock.child_with({.start = clock.now(), .turn = Turn::middle})) {
  behaviours_clock.state().keep_awake();
}

Lanes::Lanes(Clock game_clock, LogState& log) : game_clock_(std::move(game_clock)), log_(log) {
  lanes_.emplace_back("", game_clock_);
  game_clock_.state().runtime->add_source(*this, Phase::arrivals);
}

void Lanes::add(const std::vector<std::string>& names) {
  while (lanes_.size() <= names.size()) lanes_.emplace_back(names[lanes_.size() - 1], game_clock_);
}

Lane& Lanes::named(std::string_view name) {
  const auto found = std::ranges::find(lanes_, name, &Lane::name);
  if (found != lanes_.end()) return *found;
  throw Misuse{"the game has no clock named '" + std::string{name} + "'. Give its catalog one with add_clock()"};
}

Lane& Lanes::of(const ClockState& behaviours_clock) {
  return *std::ranges::find_if(lanes_,
                               [&](const Lane& lane) { return &lane.behaviours_clock.state() == &behaviours_clock; });
}

bool Lanes::deliver() {
  for (std::size_t at = 0; at < lanes_.size(); ++at) {  // NOLINT(modernize-loop-convert): a behaviour may add one
    Lane& lane = lanes_[at];
    while (!closed && !lane.held.empty() && !lane.clock.paused()) {
      const HeldEvent held = std::move(lane.held.front());
      lane.held.pop_front();
      catching_up_ = &lane;
      log_->offer_again(held.type, {held.id, game_clock_.now(), held.event.bytes});
      catching_up_ = nullptr;
      game_clock_.state().runtime->run_woken();
    }
  }
  return false;  // Once in a tick.
}

std::map<std::string, SavedLane> Lanes::save() const {
  std::map<std::string, SavedLane> saved;
  for (const Lane& lane : lanes_) {
    if (!lane.name.empty() || !lane.held.empty()) saved[lane.name] = {lane.clock.reading(), lane.held};
  }
  return saved;
}

void Lanes::load(std::map<std::string, SavedLane> saved) {
  for (Lane& lane : lanes_) {
    if (const auto found = saved.find(lane.name); found != saved.end()) {
      if (!lane.name.empty()) lane.clock.set(found->second.reading);
      lane.held = std::move(found->second.held);
    }
    lane.behaviours_clock.set({lane.clock.now()});
  }
}

}  // namespace tickweave::detail
