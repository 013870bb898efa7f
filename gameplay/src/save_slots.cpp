#include <algorithm>
#include <future>
#include <tickweave/core/files.hpp>
#include <tickweave/coro/clock.hpp>
#include <tickweave/gameplay/save_slots.hpp>

namespace tickweave {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".twsave";

/// The outcome of a write. Whoever lets go of it last reports a failure that no task has taken.
struct WriteOutcome {
  WriteOutcome() = default;
  WriteOutcome(const WriteOutcome&) = delete;
  WriteOutcome& operator=(const WriteOutcome&) = delete;
  ~WriteOutcome() {
    if (!result) report(result.error());
  }

  Result<> result;
  std::atomic<bool> ready = false;
};

Result<> failure_if(const std::error_code& code, const fs::path& path) {
  if (code) return fail(path.string(), Error{code.message(), code});
  return {};
}

}  // namespace

class SaveSlots::Writer {
public:
  void start(fs::path path, SaveGame save, std::shared_ptr<WriteOutcome> outcome) {
    // Taking its arguments by value releases them as it ends, which a capture would not.
    const auto write = [](std::shared_future<void> before, fs::path to, SaveGame game,
                          std::shared_ptr<WriteOutcome> done) {
      if (before.valid()) before.wait();
      std::error_code code;
      fs::create_directories(to.parent_path(), code);
      done->result = failure_if(code, to).and_then([&] { return write_save(to, game); });
      done->ready = true;
    };
    last_ = std::async(std::launch::async, write, last_, std::move(path), std::move(save), std::move(outcome));
  }

  void finish() const {
    if (last_.valid()) last_.wait();
  }

private:
  std::shared_future<void> last_;  // Its destructor waits.
};

Result<SaveSlots> SaveSlots::of(std::string_view game) {
  return user_data_folder(game).map([](const fs::path& folder) { return SaveSlots{folder / "saves"}; });
}

SaveSlots::SaveSlots(fs::path folder) : folder_(std::move(folder)), writer_(std::make_shared<Writer>()) {}

Result<fs::path> SaveSlots::path_of(const std::string& slot) const {
  constexpr std::size_t longest = 200;
  if (slot.empty() || slot.size() > longest || slot[0] == '.' ||
      slot.find_first_of(std::string_view{"/\\\0", 3}) != std::string::npos) {
    return fail(folder_.string() + ": '" + slot + "' cannot be the name of a slot");
  }
  return folder_ / (slot + std::string{extension});
}

Task<Result<>> SaveSlots::write(std::string slot, SaveGame save) {
  const Result<fs::path> path = path_of(slot);
  if (!path) co_return fail(path.error());
  const Clock clock = co_await this_clock();
  clock.state().check_not_recording();
  const auto outcome = std::make_shared<WriteOutcome>();
  writer_->start(*path, std::move(save), outcome);
  while (!outcome->ready) co_await tick_end();
  co_return std::exchange(outcome->result, {});
}

Result<SaveGame> SaveSlots::read(const std::string& slot) const {
  writer_->finish();
  return path_of(slot).and_then(read_save);
}

Result<> SaveSlots::remove(const std::string& slot) const {
  writer_->finish();
  return path_of(slot).and_then([](const fs::path& path) {
    std::error_code code;
    fs::remove(path, code);
    return failure_if(code, path);
  });
}

Result<std::vector<SaveSlots::Slot>> SaveSlots::list() const {
  writer_->finish();
  std::vector<Slot> slots;
  std::error_code code;
  for (fs::directory_iterator file{folder_, code}; !code && file != fs::directory_iterator{}; file.increment(code)) {
    if (file->path().extension() == extension)
      slots.push_back({file->path().stem().string(), read_save_info(file->path())});
  }
  if (code == std::errc::no_such_file_or_directory) code = {};
  std::ranges::sort(slots, {}, &Slot::name);
  return failure_if(code, folder_).map([&] { return std::move(slots); });
}

}  // namespace tickweave
