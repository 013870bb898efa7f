#include "simulation/recorder.hpp"

namespace tickweave::detail {

Recorder::Recorder(std::filesystem::path path, const ReplayStart& start, TickRate rate, std::size_t most_bytes)
    : path_(std::move(path)), unwritten_(preamble(replay_kind)), room_(most_bytes - preamble_size) {
  outcome_ = add_block(to_packed_bytes(ReplayHeader{start, rate.per_second()}));
}

Result<> Recorder::open() {
  if (!outcome_) return outcome_;
  const Result<Bytes> earlier = read_file_start(path_, replay_kind.signature.size());
  if (earlier && !replay_kind.signature.starts_with(*earlier))
    return fail(path_.string() + ": is not a replay, so a recording does not overwrite it");
  Result<AppendFile> file = AppendFile::create(path_);
  if (!file) return fail(file.error());
  if (Result<> written = file->append(unwritten_); !written) return written;
  unwritten_ = {};
  file_.emplace(std::move(*file));
  return {};
}

Recorder::~Recorder() { static_cast<void>(finish()); }

void Recorder::begin_tick(std::span<const InputEvent> input) {
  add(TickBegins{std::exchange(hashes_, {}), {input.begin(), input.end()}});
  ++ticks_;
}

void Recorder::add(const ReplayEntry& entry) {
  if (!outcome_) return;
  outcome_ = add_block(to_packed_bytes(entry));
  if (!outcome_) report({outcome_.error().message + "; the recording stops at tick " + std::to_string(ticks_)});
}

Result<> Recorder::finish() {
  if (!std::exchange(finished_, true)) add(RecordingEnds{hashes_});
  return outcome_;
}

Result<> Recorder::add_block(std::string_view contents) {
  const std::size_t size = block_head_size + contents.size() + block_tail_size;
  if (size > room_) return fail(path_.string() + ": would grow over the limit of 1 GiB");
  room_ -= size;
  append_block(unwritten_, contents);
  if (!file_) return {};
  Result<> written = file_->append(unwritten_);
  unwritten_.clear();
  return written;
}

}  // namespace tickweave::detail
