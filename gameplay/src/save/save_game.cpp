#include <tickweave/core/files.hpp>
#include <tickweave/gameplay/save/save_game.hpp>

#include "save/container.hpp"
#include "save/format_1.hpp"
#include "save/game_state.hpp"

namespace tickweave {
namespace {

constexpr detail::FileKind save_kind{"\x89TWS\r\n\x1a\n", "save", 2};

// The second block of a save file.
struct Body {
  SaveGame& save;  // NOLINT(*-avoid-const-or-ref-data-members)
  void sync(Archive& archive) { archive(save.names, save.state, save.history, save.surroundings); }
};

Result<SaveGame> decode_body(SaveInfo info, std::string_view block) {
  SaveGame save{std::move(info), {}};
  if (const Result<Body> read = from_bytes(block, Body{save}); !read) return fail(read.error());
  return save;
}

}  // namespace

void Surroundings::sync(Archive& archive) {
  constexpr std::int64_t most_ticks = std::int64_t{1} << 62U;
  archive("tick", tick, "game_clock", game_clock, "input", input);
  if (tick < 0 || tick > most_ticks || !game_clock.valid()) archive.refuse("its tick or its speed is out of range");
}

void SaveGame::sync(Archive& archive) {
  archive(info);
  if (archive.version() >= 2) return Body{*this}.sync(archive);
  Result<SaveGame> migrated = detail::save_from_format_1(info, archive.dropped<Bytes>());
  if (!migrated) return archive.refuse(migrated.error().message);
  *this = std::move(*migrated);
}

Bytes SaveGame::encode() const {
  Bytes file = detail::preamble(save_kind);
  detail::append_block(file, to_packed_bytes(info));
  constexpr std::size_t usual_rest = std::size_t{1} << 16U;
  file.reserve(file.size() + state.size() + usual_rest);
  const std::size_t body = detail::begin_block(file);
  detail::save_with(Archive::packing_to(file), Body{const_cast<SaveGame&>(*this)});
  detail::end_block(file, body);
  return file;
}

Result<SaveGame> SaveGame::decode(std::string_view bytes) {
  Result<detail::BlockReader> reader = detail::BlockReader::open(bytes, save_kind);
  if (!reader) return fail(reader.error());
  Result<SaveInfo> info = reader->next_as<SaveInfo>();
  if (!info) return fail(info.error());
  const Result<std::string_view> body = reader->next();
  if (!body) return fail(body.error());
  if (!reader->at_end()) return fail(Error{"is damaged: there are bytes after its end"});
  const auto decode_rest = reader->version() == 1 ? detail::save_from_format_1 : decode_body;
  return naming("is damaged", decode_rest(std::move(*info), *body));
}

Result<detail::NameTable> detail::names_of(const SaveGame& save) {
  std::string_view names = save.names;
  return NameTable::take(names);
}

Result<detail::GameState> detail::read_state(const SaveGame& save, QuestTable& quests, NameTable& names,
                                             BehaviourRunner* behaviours) {
  Result<NameTable> saved_names = names_of(save);
  if (!saved_names) return fail(saved_names.error());
  names = std::move(*saved_names);
  Result<GameState> state =
      load_with(Archive::loading_from(save.state, names), GameState{.quests = &quests, .behaviours = {behaviours}});
  if (state && !state->clock.valid()) return fail(Error{"its clock is out of range"});
  return state;
}

std::uint64_t detail::hash_of_game(std::string_view state, std::uint64_t history_digest) {
  return scramble(hash_bytes(state) + history_digest);
}

std::uint64_t SaveGame::hash() const { return detail::hash_of_game(state, history.digest()); }

Result<SaveGame> read_save(const std::filesystem::path& path) {
  return detail::read_whole(path, save_kind).and_then([&](const Bytes& bytes) {
    return naming(path.string(), SaveGame::decode(bytes));
  });
}

Result<SaveInfo> read_save_info(const std::filesystem::path& path) {
  const auto info_in = [](detail::BlockReader reader) { return reader.next_as<SaveInfo>(); };
  return detail::read_first_block(path, save_kind).and_then([&](const Bytes& bytes) {
    return naming(path.string(), detail::BlockReader::open(bytes, save_kind).and_then(info_in));
  });
}

Result<> write_save(const std::filesystem::path& path, const SaveGame& save) {
  const Bytes bytes = save.encode();
  if (bytes.size() > max_file_size) return fail(path.string() + ": the save is over the limit of 1 GiB");
  return write_file(path, bytes);
}

}  // namespace tickweave
