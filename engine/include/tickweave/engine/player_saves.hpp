#pragma once

#include <tickweave/engine/ui.hpp>
#include <tickweave/gameplay/save/save_slots.hpp>

namespace tickweave {

/// The player's slots, for the game of an engine's simulation. A toast says how each save or load went. All of it is
/// safe to record, and none of it is cancelled with the task that asked.
class PlayerSaves {
public:
  static constexpr std::string_view quick_slot = "Quick";

  /// If there are no slots, each call gives that error.
  PlayerSaves(Engine& engine, Ui& ui, Result<SaveSlots> slots);
  PlayerSaves(const PlayerSaves&) = delete;
  PlayerSaves& operator=(const PlayerSaves&) = delete;

  /// Saves after this tick, unless the rules' `can_save` forbids it. By default the thumbnail is of the latest frame.
  void save(std::string slot, std::optional<Bytes> thumbnail = std::nullopt);

  /// Replaces the game after this tick, if the slot loads.
  void load(std::string slot);

  Task<Result<std::vector<SaveSlots::Slot>>> list();

  /// Until it is cancelled, these keys save to the quick slot and load it, whatever menu is open.
  Task<> quick_keys(Control save_key = Key::f5, Control load_key = Key::f9);

  int thumbnail_width = 80;

private:
  Task<Result<>> write(std::string slot, Bytes thumbnail);
  Task<> save_and_tell(std::string slot, Bytes thumbnail);
  Task<> load_and_tell(std::string slot);

  Engine* engine_;
  Ui* ui_;
  Result<SaveSlots> slots_;
  Scope tasks_;
};

}  // namespace tickweave
