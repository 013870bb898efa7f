#include <tickweave/core/files.hpp>
#include <tickweave/gameplay/save/save_game.hpp>

#include "save/container.hpp"

namespace tickweave {
namespace {

constexpr detail::FileKind save_kind{"\x89TWS\r\n\x1a\n", "save", 1};

}  // namespace

Bytes SaveGame::encode() const {
  Bytes file = detail::preamble(save_kind);
  detail::append_block(file, to_bytes(info));
  detail::append_block(file, state);
  return file;
}

Result<SaveGame> SaveGame::decode(std::string_view bytes) {
  Result<detail::BlockReader> reader = detail::BlockReader::open(bytes, save_kind);
  if (!reader) return fail(reader.error());
  Result<SaveInfo> info = reader->next_as<SaveInfo>();
  if (!info) return fail(info.error());
  const Result<std::string_view> state = reader->next();
  if (!state) return fail(state.error());
  if (!reader->at_end()) return fail(Error{"is damaged: there are bytes after its end"});
  return SaveGame{std::move(*info), Bytes{*state}};
}

std::uint64_t SaveGame::hash() const { return detail::hash_bytes(state); }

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
