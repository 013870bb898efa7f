#pragma once

#include <filesystem>
#include <memory>
#include <tickweave/coro/time_waits.hpp>
#include <tickweave/gameplay/save/save_game.hpp>
#include <vector>

// Errors from here begin with the file's path.

namespace tickweave {

/// Named saves in one folder. A slot's name is up to 200 bytes, with no slash, and does not start with a dot.
/// Reading, listing and removing first wait for the writes that are under way, and so does the destructor.
class SaveSlots {
public:
  struct Slot {
    std::string name;
    Result<SaveInfo> info;

    void sync(auto& archive) { archive(name, info); }
  };

  /// In the platform's user data folder, under `game`.
  [[nodiscard]] static Result<SaveSlots> of(std::string_view game);

  /// The folder is created by the first write.
  explicit SaveSlots(std::filesystem::path folder);

  /// Saves `game` at the end of this tick, writes it on another thread, and gives the outcome in a later tick.
  template <class G>
  Task<Result<>> save(const G& game, std::string slot, std::string title = {}, Bytes thumbnail = {}) {
    const detail::Ref log{game.log.state()};
    co_await tick_end();
    if (log->closed) co_return fail(Error{"the game ended before it could be saved"});
    co_return co_await write(std::move(slot), game.save(std::move(title), std::move(thumbnail)));
  }

  /// Writes happen in the order they began. One that has begun finishes even if its task is cancelled, and a failure is
  /// then written to stderr.
  Task<Result<>> write(std::string slot, SaveGame save);

  [[nodiscard]] Result<SaveGame> read(const std::string& slot) const;
  [[nodiscard]] Result<> remove(const std::string& slot) const;

  /// Sorted by name. A file that cannot be read is listed with its error.
  [[nodiscard]] Result<std::vector<Slot>> list() const;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
  class Writer;

  [[nodiscard]] Result<std::filesystem::path> path_of(const std::string& slot) const;

  std::filesystem::path folder_;
  std::shared_ptr<Writer> writer_;
};

}  // namespace tickweave
