#include "simulation/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace tickweave::detail {
namespace {

constexpr std::int64_t ticks_between_snapshots = 30;

// Thinning stops here, so that no seek has more ticks than this to simulate.
constexpr std::int64_t longest_usual_gap = 600;

constexpr std::int64_t bytes_of_a_result = 128;  // Besides its own.

}  // namespace

void Timeline::branch() {
  if (now == last()) return;
  if (inherited_to) inherited_to = std::min(*inherited_to, now);
  while (checkpoints_.back().tick > now) erase(checkpoints_.end() - 1);
  hashes_.resize(static_cast<std::size_t>(now - first()));
  while (!input_.empty() && input_.back().first >= now) input_.pop_back();
  for (; !results_.empty() && results_.back().tick >= now; results_.pop_back()) {
    other_bytes_ -= bytes_of_a_result + std::ssize(results_.back().bytes);
    by_call_.erase(results_.back().call);
  }
}

void Timeline::begin_tick(std::span<const InputEvent> input) {
  branch();
  if (!empty()) {
    for (const InputEvent& event : input) input_.emplace_back(now, event);
    hashes_.push_back(0);
  }
  ++now;
}

void Timeline::add_result(std::uint64_t call, const Bytes& result, bool is_answer) {
  if (empty()) return;
  branch();
  keep({now - 1, call, result, is_answer});
}

void Timeline::keep(Result result) {
  const Result& kept = results_.emplace_back(std::move(result));
  by_call_[kept.call] = &kept;
  other_bytes_ += bytes_of_a_result + std::ssize(kept.bytes);
}

void Timeline::set_hash(std::uint64_t hash) {
  if (!hashes_.empty()) hashes_.back() = hash;
}

bool Timeline::wants_checkpoint() const {
  const std::optional<std::int64_t> latest = empty() ? latest_added_ : checkpoints_.back().tick;
  return !latest || now - *latest >= ticks_between_snapshots;
}

void Timeline::add(Checkpoint checkpoint) {
  branch();
  insert(std::move(checkpoint));
}

void Timeline::insert(Checkpoint checkpoint) {
  const auto place = [this] { return std::ranges::lower_bound(checkpoints_, now, {}, &Checkpoint::tick); };
  if (const auto there = place(); there != checkpoints_.end() && there->tick == now) erase(there);
  checkpoint.tick = now;
  latest_added_ = now;
  if (checkpoint.start.save) checkpoint.start.save->state.shrink_to_fit();
  count_memory(*checkpoints_.insert(place(), std::move(checkpoint)), 1);
}

std::uint64_t Timeline::bytes() const {
  constexpr std::size_t bytes_of_an_event = 24;
  return static_cast<std::uint64_t>(other_bytes_) + (hashes_.size() * 8) + (input_.size() * bytes_of_an_event);
}

// By sizes, not capacities, so that a replay forgets what the recording did on any platform.
void Timeline::count_memory(const Checkpoint& checkpoint, int sign) {
  constexpr std::size_t bytes_of_a_part = 512;
  std::size_t bytes = bytes_of_a_part;
  if (const std::optional<SaveGame>& save = checkpoint.start.save) {
    bytes += save->state.size() + save->names.size() + save->info.thumbnail.size();
    for (const SavedHistory::Section& section : save->history.sections) {
      bytes += (bytes_of_a_part / 4) + section.entries.own_bytes();
      for (const std::shared_ptr<Bytes>& page : section.entries.shared_pages()) {
        const int sharers = pages_[page.get()] += sign;
        if (sharers == (sign > 0 ? 1 : 0)) bytes += page->size();
        if (sharers == 0) pages_.erase(page.get());
      }
    }
  }
  other_bytes_ += sign * static_cast<std::int64_t>(bytes);
}

void Timeline::erase(const std::deque<Checkpoint>::iterator& checkpoint) {
  count_memory(*checkpoint, -1);
  checkpoints_.erase(checkpoint);
}

void Timeline::trim(bool keeps_start) {
  while (!empty() && bytes() > options.most_bytes) {
    if (!thin_out(keeps_start ? INT64_MAX : longest_usual_gap)) forget_oldest();
  }
}

// Removes the snapshot that leaves the smallest gap for its age, so that gaps grow towards the past.
bool Timeline::thin_out(std::int64_t longest_gap) {
  auto chosen = checkpoints_.end();
  double least = 0;
  for (auto at = checkpoints_.begin() + 1; checkpoints_.end() - at > 1; ++at) {
    const std::int64_t gap = at[1].tick - at[-1].tick;
    const double loss = static_cast<double>(gap) / std::sqrt(static_cast<double>(now - at->tick));
    if (at->exact || gap > longest_gap || (chosen != checkpoints_.end() && loss >= least)) continue;
    chosen = at;
    least = loss;
  }
  if (chosen == checkpoints_.end()) return false;
  erase(chosen);
  return true;
}

void Timeline::forget_oldest() {
  const std::int64_t before = first();
  erase(checkpoints_.begin());
  hashes_.erase(hashes_.begin(), hashes_.begin() + static_cast<std::ptrdiff_t>(first() - before));
  while (!input_.empty() && input_.front().first < first()) input_.pop_front();
  // Those of the tick before stay, since they may have been asked for as the game was put in place.
  for (; !results_.empty() && (empty() || results_.front().tick < first() - 1); results_.pop_front()) {
    other_bytes_ -= bytes_of_a_result + std::ssize(results_.front().bytes);
    by_call_.erase(results_.front().call);
  }
}

std::vector<InputEvent> Timeline::input_of(std::int64_t tick) const {
  std::vector<InputEvent> events;
  for (const auto& [when, event] : std::ranges::equal_range(input_, tick, {}, [](const auto& at) { return at.first; }))
    events.push_back(event);
  return events;
}

std::vector<OutsideResult> Timeline::arrivals_of(std::int64_t tick) const {
  std::vector<OutsideResult> arrivals;
  for (const Result& result : std::ranges::equal_range(results_, tick, {}, &Result::tick)) {
    if (!result.is_answer) arrivals.emplace_back(result.call, result.bytes);
  }
  return arrivals;
}

const Bytes* Timeline::result_of(std::uint64_t call, bool only_an_answer) const {
  const auto found = by_call_.find(call);
  return found != by_call_.end() && (found->second->is_answer || !only_an_answer) ? &found->second->bytes : nullptr;
}

const Checkpoint* Timeline::checkpoint_from(std::int64_t state) const {
  const auto found = std::ranges::lower_bound(checkpoints_, state, {}, &Checkpoint::tick);
  return found != checkpoints_.end() ? &*found : nullptr;
}

std::vector<Checkpoint*> Timeline::ways_to(std::int64_t state) {
  std::vector<Checkpoint*> ways;
  auto at = std::ranges::upper_bound(checkpoints_, state, {}, &Checkpoint::tick);
  while (at != checkpoints_.begin() && (ways.empty() || !ways.back()->exact)) ways.push_back(&*--at);
  return ways;
}

}  // namespace tickweave::detail
