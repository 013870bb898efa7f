#include "simulation/outside_calls.hpp"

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

  if (replay_ != nullptr) {
    const auto answer = replay_->answers.find(number - first_recorded_);
    if (answer != replay_->answers.end()) co_return answer->second;
  } else {
    start(number, open);
    if (open.result) {
      finished_.pop_back();
      if (recorder_ != nullptr) recorder_->add(CallIsAnswered{{number - first_recorded_, *open.result}});
      co_return std::move(*open.result);
    }
  }
  co_return co_await open.arrival;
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
    finished_.push_back(open->first);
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

bool OutsideCalls::deliver() {
  if (std::exchange(left_open_, false)) start_those_left_open();
  if (finished_.empty()) return false;
  for (const std::uint64_t number : finished_) {
    const auto found = open_.find(number);
    if (found == open_.end()) continue;
    Open& open = *found->second;
    if (recorder_ != nullptr && number >= first_recorded_)
      recorder_->add(ResultArrives{{number - first_recorded_, *open.result}});
    open.arrival.fire(std::move(*open.result));
  }
  finished_.clear();
  clock_.state().runtime->run_woken();
  return false;  // Once in a tick.
}

}  // namespace tickweave::detail
