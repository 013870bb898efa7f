#include <tickweave/core/files.hpp>

#include "save/container.hpp"
#include "simulation/session.hpp"

namespace tickweave {
namespace detail {
namespace {

constexpr FileKind replay_kind{"\x89TWR\r\n\x1a\n", "replay", 1};

struct Header {
  ReplayStart start;
  double rate = 0;
  void sync(Archive& archive) { archive(start, rate); }
};

// Written before its tick runs, so that a replay reaches the tick that crashed. The hash is that of the tick before.
struct Block {
  std::optional<std::uint64_t> hash;
  bool last = false;  // It ends the recording, and has no tick.
  Replay::Tick tick;
  void sync(Archive& archive) { archive(hash, last, tick.input, tick.results); }
};

class Recorder final : public Session {
public:
  explicit Recorder(AppendFile file) : file_(std::move(file)) {}
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() override {
    if (finished_) return;
    if (const Result<> written = Recorder::finish(); !written) report(written.error());
  }

  void write(Bytes bytes, const auto& block) {
    append_block(bytes, to_bytes(block));
    if (outcome_) outcome_ = file_.append(bytes);
  }

  [[nodiscard]] bool failed() const { return !outcome_; }

  // The game goes on if the disk is full, and finish() says so.
  bool before_tick(Replay::Tick& tick) override {
    write({}, Block{std::exchange(hash_, std::nullopt), false, tick});
    return true;
  }

  void after_tick(std::optional<std::uint64_t> hash) override { hash_ = hash; }

  Result<> finish() override {
    finished_ = true;
    write({}, Block{hash_, true, {}});
    return outcome_;
  }

  [[nodiscard]] bool replaying() const override { return false; }

private:
  AppendFile file_;
  std::optional<std::uint64_t> hash_;
  Result<> outcome_;
  bool finished_ = false;
};

class Replayer final : public Session {
public:
  explicit Replayer(Replay replay) : ticks_(std::move(replay.ticks)) {}

  bool before_tick(Replay::Tick& tick) override {
    if (diverged_ || played_ == ticks_.size()) return false;
    tick = ticks_[played_++];
    return true;
  }

  void after_tick(std::optional<std::uint64_t> hash) override {
    const std::optional<std::uint64_t>& recorded = ticks_[played_ - 1].hash;
    diverged_ = recorded && recorded != hash;
  }

  Result<> finish() override {
    if (diverged_)
      return fail("the replay diverged in tick " + std::to_string(played_) + " of " + std::to_string(ticks_.size()));
    return {};
  }

  void game_ended() override { diverged_ = diverged_ || played_ < ticks_.size(); }
  [[nodiscard]] bool replaying() const override { return true; }

private:
  std::vector<Replay::Tick> ticks_;
  std::size_t played_ = 0;
  bool diverged_ = false;
};

}  // namespace

Result<std::unique_ptr<Session>> Session::record(const std::filesystem::path& path, const ReplayStart& start,
                                                 TickRate rate) {
  Result<AppendFile> file = AppendFile::create(path);
  if (!file) return fail(file.error());
  auto recorder = std::make_unique<Recorder>(std::move(*file));
  recorder->write(preamble(replay_kind), Header{start, rate.per_second()});
  if (recorder->failed()) return fail(recorder->finish().error());
  return recorder;
}

std::unique_ptr<Session> Session::replay(Replay replay) { return std::make_unique<Replayer>(std::move(replay)); }

}  // namespace detail

Result<Replay> Replay::decode(std::string_view bytes) {
  Result<detail::BlockReader> reader = detail::BlockReader::open(bytes, detail::replay_kind);
  if (!reader) return fail(reader.error());
  Result<detail::Header> header = reader->next_as<detail::Header>();
  if (!header) return fail(header.error());
  const bool rate_in_range = header->rate >= TickRate::slowest && header->rate <= TickRate::fastest;
  if (!rate_in_range) return fail(Error{"is damaged: its tick rate is out of range"});

  Replay replay{std::move(header->start), header->rate, {}, false};
  while (!replay.complete && !reader->cut_short()) {
    Result<detail::Block> block = reader->next_as<detail::Block>();
    if (!block) return fail(block.error().message + ", after tick " + std::to_string(replay.ticks.size()));
    if (!replay.ticks.empty()) replay.ticks.back().hash = block->hash;
    replay.complete = block->last;
    if (!block->last) replay.ticks.push_back(std::move(block->tick));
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
