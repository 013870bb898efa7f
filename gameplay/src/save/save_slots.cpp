#include <algorithm>
#include <deque>
#include <future>
#include <mutex>
#include <tickweave/core/files.hpp>
#include <tickweave/coro/clock.hpp>
#include <tickweave/gameplay/save/save_slots.hpp>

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

Result<> write_with_folder(const fs::path& path, const SaveGame& save) try {
  std::error_code code;
  fs::create_directories(path.parent_path(), code);
  return failure_if(code, path).and_then([&] { return write_save(path, save); });
} catch (const std::exception& error) {
  return fail(path.string(), Error{error.what()});
}

}  // namespace

/// Writes in order, on a thread that lives only while there is something to write.
class SaveSlots::Writer {
public:
  struct Write {
    fs::path path;
    SaveGame save;
    std::shared_ptr<WriteOutcome> outcome;
  };

  void start(Write write) {
    const std::scoped_lock lock{mutex_};
    if (!working_) worker_ = std::async(std::launch::async, [this] { work(); });
    working_ = true;
    waiting_.push_back(std::move(write));
  }

  void finish() {
    std::unique_lock lock{mutex_};
    const std::shared_future<void> worker = worker_;
    lock.unlock();
    if (worker.valid()) worker.wait();
  }

private:
  void work() {
    while (const std::optional<Write> write = take()) {
      write->outcome->result = write_with_folder(write->path, write->save);
      write->outcome->ready = true;
    }
  }

  std::optional<Write> take() {
    const std::scoped_lock lock{mutex_};
    working_ = !waiting_.empty();
    if (!working_) return std::nullopt;
    Write write = std::move(waiting_.front());
    waiting_.pop_front();
    return write;
  }

  std::mutex mutex_;
  std::deque<Write> waiting_;
  bool working_ = false;
  std::shared_future<void> worker_;  // Last, since its destructor waits for work().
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
  return write_when_taken(writer_, path_of(slot),
                          [kept = std::move(save)](const SaveTaken& taken) mutable { taken(std::move(kept)); });
}

Task<Result<>> SaveSlots::write_when_taken(std::shared_ptr<Writer> writer, Result<fs::path> path,
                                           std::function<void(SaveTaken)> take) {
  if (!path) co_return fail(path.error());
  const Clock clock = co_await this_clock();
  clock.announce_outside_wait();
  const auto outcome = std::make_shared<WriteOutcome>();
  // The task gives up its share of the writer, so that it is still the last SaveSlots that waits for the disk.
  take([outcome, file = *path, to = std::move(writer)](Result<SaveGame> save) {
    if (save) return to->start({file, std::move(*save), outcome});
    outcome->result = fail(file.string(), save.error());
    outcome->ready = true;
  });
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
