#include <tickweave/coro/combinators.hpp>
#include <tickweave/engine/player_saves.hpp>

namespace tickweave {

// Even whether there are slots differs between machines, so that too is asked only inside recorded().

PlayerSaves::PlayerSaves(Engine& engine, Ui& ui, Result<SaveSlots> slots)
    : engine_(&engine), ui_(&ui), slots_(std::move(slots)), tasks_(engine.scheduler().ui_clock()) {}

void PlayerSaves::save(std::string slot, std::optional<Bytes> thumbnail) {
  if (!engine_->simulation().can_save()) return ui_->toast("The game cannot be saved now");
  if (!thumbnail) thumbnail = engine_->thumbnail(thumbnail_width);
  tasks_.spawn(save_and_tell(std::move(slot), std::move(*thumbnail)));
}

void PlayerSaves::load(std::string slot) { tasks_.spawn(load_and_tell(std::move(slot))); }

Task<Result<std::vector<SaveSlots::Slot>>> PlayerSaves::list() {
  return engine_->recorded([this] { return slots_.and_then(&SaveSlots::list); });
}

Task<> PlayerSaves::quick_keys(Control save_key, Control load_key) {
  const InputContext input = engine_->input().unhidden();
  for (;;) {
    const auto key = co_await race(input.pressed(save_key), input.pressed(load_key));
    if (key.index() == 0) {
      save(std::string{quick_slot});
    } else {
      load(std::string{quick_slot});
    }
  }
}

Task<Result<>> PlayerSaves::write(std::string slot, Bytes thumbnail) {
  if (!slots_) co_return fail(slots_.error());
  co_return co_await slots_->save(engine_->simulation(), slot, "", thumbnail);
}

Task<> PlayerSaves::save_and_tell(std::string slot, Bytes thumbnail) {
  const Result<> written = co_await engine_->recorded(write(slot, thumbnail));
  ui_->toast(written ? "Saved" : written.error().message);
}

Task<> PlayerSaves::load_and_tell(std::string slot) {
  const auto read_slot = [&](const SaveSlots& slots) { return slots.read(slot); };
  const Result<SaveGame> read = co_await engine_->recorded([&] { return slots_.and_then(read_slot); });
  if (!read) {
    const bool empty = read.error().code == std::errc::no_such_file_or_directory;
    co_return ui_->toast(empty ? "Nothing is saved there yet" : read.error().message);
  }
  const Result<> loaded = co_await engine_->simulation().load(*read);
  ui_->toast(loaded ? "Loaded" : slot + ": " + loaded.error().message);
}

}  // namespace tickweave
