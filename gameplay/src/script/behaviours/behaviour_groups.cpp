#include <tickweave/gameplay/script/detail/behaviour_groups.hpp>

namespace tickweave::detail {
namespace {

// It is saved as the SceneStep that a load puts in its place.
constexpr WaitType scene_type{label<Deed::play, void, Progress::under_way>,
                              [](void*, Archive& archive, std::uint64_t& order) { Values::members(archive, order); },
                              nullptr};

}  // namespace

Playing::Playing(Mind& mind, Journal::Mark before)
    : mind_(&mind), journal_(mind.journal), began_in_(mind.runtime->ticks) {
  journal_->cut_back(before);
  mind.wait_at(this, scene_type);
}

Playing::~Playing() {
  journal_->wait = nullptr;
  if (mind_->runtime->ticks != began_in_) ++mind_->wakes;
}

void RepeatGuard::count_pass(const Mind& mind) {
  constexpr int most_passes = 10'000;
  passes_ = std::exchange(wakes_, mind.wakes) == mind.wakes ? passes_ + 1 : 0;
  if (passes_ == most_passes)
    throw Misuse{"a repeat of behaviour '" + mind.script->name + "' made 10,000 passes without waiting"};
}

}  // namespace tickweave::detail
