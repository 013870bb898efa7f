#pragma once

#include <filesystem>
#include <memory>
#include <tickweave/coro/time_waits.hpp>
#include <tickweave/gameplay/save/detail/save_requests.hpp>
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

  /// Saves a Game or a Simulation, writes it on another thread, and gives the outcome in a later tick. The save is
  /// taken at the end of this tick, or at once between ticks. From the moment that this task starts it is sure to be
  /// written, even if the task is cancelled or the game is destroyed first.
  template <class G>
  Task<Result<>> save(G& game, std::string slot, std::string title = {}, Bytes thumbnail = {}) {
    return write_when_taken(writer_, path_of(slot), [&game, title, thumbnail](SaveTaken taken) {
      game.save_soon(title, thumbnail, std::move(taken));
    });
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

  static Task<Result<>> write_when_taken(std::shared_ptr<Writer> writer, Result<std::filesystem::path> path,
                                         std::function<void(SaveTaken)> take);
  [[nodiscard]] Result<std::filesystem::path> path_of(const std::string& slot) const;

  std::filesystem::path folder_;
  std::shared_ptr<Writer> writer_;
};

}  // namespace tickweave
