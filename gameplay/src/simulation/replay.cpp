#include "simulation/replay_file.hpp"

namespace tickweave {
namespace detail {
namespace {

// Format 1 has one block to a tick, and then a last one.
struct Format1Block {
  std::optional<std::uint64_t> hash_before;
  bool last = false;
  std::vector<InputEvent> input;
  std::vector<OutsideResult> results;
  void sync(Archive& archive) { archive(hash_before, last, input, results); }
};

/// Adds what a block says to a replay.
class Builder {
public:
  explicit Builder(Replay& replay) : replay_(&replay) {}

  Result<> operator()(TickBegins&& tick) const {
    set_hashes(std::move(tick.before));
    replay_->ticks.push_back({std::move(tick.input), {}, {}});
    return {};
  }

  Result<> operator()(ResultArrives&& arrival) const {
    if (replay_->ticks.empty()) return fail("is damaged: a result comes before any tick");
    replay_->ticks.back().results.push_back(std::move(arrival.result));
    return {};
  }

  Result<> operator()(CallIsAnswered&& call) const {
    replay_->answers.insert(std::move(call.answer));
    return {};
  }

  Result<> operator()(HostActs&& host) const {
    replay_->actions.emplace(replay_->ticks.size(), std::move(host.action));
    return {};
  }

  Result<> operator()(RecordingEnds&& end) const {
    set_hashes(std::move(end.last));
    replay_->complete = true;
    return {};
  }

  Result<> operator()(Format1Block&& block) const {
    if (block.last) return (*this)(RecordingEnds{{block.hash_before}});
    set_hashes({block.hash_before});
    replay_->ticks.push_back({std::move(block.input), std::move(block.results), {}});
    return {};
  }

  Result<> operator()(ReplayEntry&& entry) const { return std::visit(*this, std::move(entry)); }

private:
  void set_hashes(StateHashes hashes) const {
    if (replay_->ticks.empty()) return;
    replay_->ticks.back().hash = hashes.whole;
    replay_->ticks.back().fields = std::move(hashes.changed_fields);
  }

  Replay* replay_;
};

}  // namespace
}  // namespace detail

Result<Replay> Replay::decode(std::string_view bytes) {
  Result<detail::BlockReader> reader = detail::BlockReader::open(bytes, detail::replay_kind);
  if (!reader) return fail(reader.error());
  Result<detail::ReplayHeader> header = reader->next_as<detail::ReplayHeader>();
  if (!header) return fail(header.error());
  const bool rate_in_range = header->rate >= TickRate::slowest && header->rate <= TickRate::fastest;
  if (!rate_in_range) return fail(Error{"is damaged: its tick rate is out of range"});

  Replay replay{.start = std::move(header->start), .rate = header->rate, .ticks = {}, .format = reader->version()};
  const detail::Builder add{replay};
  while (!replay.complete && !reader->cut_short()) {
    const Result<> added = replay.format == 1 ? reader->next_as<detail::Format1Block>().and_then(add)
                                              : reader->next_as<detail::ReplayEntry>().and_then(add);
    if (!added) return fail(added.error().message + ", after tick " + std::to_string(replay.ticks.size()));
  }
  if (replay.complete && !reader->at_end()) return fail(Error{"is damaged: there are bytes after its end"});
  return replay;
}

Result<Replay> Replay::load(const std::filesystem::path& path) {
  const Result<Bytes> bytes = detail::read_whole(path, detail::replay_kind);
  if (!bytes) return fail(bytes.error());
  return naming(path.string(), decode(*bytes));
}

}  // namespace tickweave
