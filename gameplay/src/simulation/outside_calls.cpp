#include "simulation/outside_calls.hpp"

#include <algorithm>
#include <tickweave/core/finally.hpp>

namespace tickweave::detail {

OutsideCalls::OutsideCalls(const Scheduler& scheduler) : clock_(scheduler.ui_clock().child()) {
  clock_.state().runtime->add_source(*this, Phase::arrivals);
}

Task<Bytes> OutsideCalls::call(Task<Bytes> wait) {
  const Ref<OutsideCalls> alive{*this};
  const std::uint64_t number = next_number_++;
  Open open{std::move(wait)};
  open_[number] = &open;
  const Finally close{[this, number] { open_.erase(number); }};

  open.in_timeline = next_in_timeline_++;
  if (!in_past_) open.made_in = clock_.state().runtime->ticks;

  if (in_past_) {
    if (const Bytes* const answer = timeline_->result_of(open.in_timeline, true)) co_return *answer;
  } else if (replay_ != nullptr) {
    const auto answer = replay_->answers.find(number - first_recorded_);
    if (answer != replay_->answers.end()) open.result = answer->second;
  } else {
    start(number, open);
    if (open.result) finished_.pop_back();
  }
  if (!open.result) co_return co_await open.arrival;
  note_result(number, open, true);
  co_return std::move(*open.result);
}

void OutsideCalls::note_result(std::uint64_t number, const Open& open, bool is_answer) {
  if (in_past_) return;
  if (timeline_ != nullptr && !open.left_behind) timeline_->add_result(open.in_timeline, *open.result, is_answer);
  if (recorder_ == nullptr || number < first_recorded_) return;
  const OutsideResult result{number - first_recorded_, *open.result};
  recorder_->add(is_answer ? ReplayEntry{CallIsAnswered{result}} : ReplayEntry{ResultArrives{result}});
}

void OutsideCalls::start(std::uint64_t number, Open& open) {
  clock_.spawn_into(open.job, run_wait(number, std::move(open.wait), open.result));
}

Task<> OutsideCalls::run_wait(std::uint64_t number, Task<Bytes> wait, std::optional<Bytes>& result) {
  Bytes bytes = co_await wait;
  // The wait may have cancelled its own caller.
  if (!open_.contains(number)) co_return;
  result = std::move(bytes);
  finished_.push_back(number);
}

void OutsideCalls::begin(Recorder* recorder, const Replay* replay) {
  first_recorded_ = next_number_;
  recorder_ = recorder;
  replay_ = replay;
}

void OutsideCalls::end() {
  left_open_ = left_open_ || replay_ != nullptr;
  recorder_ = nullptr;
  replay_ = nullptr;
}

void OutsideCalls::expect(const std::vector<OutsideResult>& results) {
  for (const auto& [recorded_number, bytes] : results) {
    const auto open = open_.find(first_recorded_ + recorded_number);
    if (open == open_.end()) continue;
    open->second->result = bytes;
    std::erase(finished_, open->first);  // A seek may have put it there.
    finished_.push_back(open->first);
  }
}

void OutsideCalls::begin_past(std::uint64_t first_call) {
  in_past_ = true;
  next_in_timeline_ = first_call;
  for (const auto& [number, open] : open_) open->left_behind = true;
}

void OutsideCalls::expect_past(const std::vector<OutsideResult>& results) {
  for (const auto& [call, bytes] : results) {
    for (const auto& [number, open] : open_) {
      if (open->left_behind || open->in_timeline != call) continue;
      open->result = bytes;
      finished_.push_back(number);
    }
  }
}

void OutsideCalls::end_past() {
  in_past_ = false;
  for (const auto& [number, open] : open_) {
    if (open->left_behind) continue;
    const auto is_its_original = [again = open](const auto& other) {
      return other.second->left_behind && !other.second->twin && other.second->in_timeline == again->in_timeline;
    };
    const auto original = std::ranges::find_if(open_, is_its_original);
    if (const Bytes* const later = timeline_->result_of(open->in_timeline, false)) {
      open->result = *later;
      finished_.push_back(number);
    } else if (original != open_.end()) {
      open->wait = {};
      open->twin = original->first;
    } else {
      left_open_ = left_open_ || replay_ == nullptr;
    }
  }
}

void OutsideCalls::start_those_left_open() {
  // Starting one can close others.
  for (auto next = open_.begin(); next != open_.end();) {
    const auto [number, open] = *next;
    if (!open->wait.spent() && !open->result) start(number, *open);
    next = open_.upper_bound(number);
  }
}

bool OutsideCalls::any_started_within(std::int64_t ticks) const {
  return std::ranges::any_of(open_, [&](const auto& call) {
    return call.second->made_in && clock_.state().runtime->ticks - *call.second->made_in < ticks;
  });
}

void OutsideCalls::arrive(std::uint64_t number, Open& open) {
  if (open.arrival.fired()) return;  // A replay lists a twin's result too.
  note_result(number, open, false);
  open.arrival.fire(*open.result);
  if (!open.left_behind) return;
  for (const auto& [other_number, other] : open_) {
    if (other->twin != number) continue;
    other->result = open.result;
    arrive(other_number, *other);
  }
}

bool OutsideCalls::deliver() {
  if (!in_past_ && std::exchange(left_open_, false)) start_those_left_open();
  if (finished_.empty()) return false;
  // What really arrives during a seek waits for the present.
  std::erase_if(finished_, [this](std::uint64_t number) {
    const auto found = open_.find(number);
    if (found == open_.end()) return true;
    Open& open = *found->second;
    if (in_past_ && open.left_behind) return false;
    arrive(number, open);
    return true;
  });
  clock_.state().runtime->run_woken();
  return false;  // Once in a tick.
}

}  // namespace tickweave::detail
