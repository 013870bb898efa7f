#include "save/container.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tickweave::detail {
namespace {

constexpr std::string_view cut = "is cut short";

template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
  return static_cast<T>(little_endian<sizeof(T)>(bytes.substr(offset)));
}

// Where the first block ends.
Result<std::size_t> measure_first_block(const std::filesystem::path& path, const FileKind& kind) {
  const Result<Bytes> start = read_file_start(path, preamble_size + block_head_size);
  if (!start) return fail(start.error());
  return naming(path.string(), BlockReader::open(*start, kind).and_then(&BlockReader::next_size))
      .map([&](std::size_t size) { return std::min(start->size() + size + block_tail_size, max_file_size); });
}

}  // namespace

Result<Bytes> read_whole(const std::filesystem::path& path, const FileKind& kind) {
  return measure_first_block(path, kind).and_then([&](std::size_t) { return read_file(path); });
}

Result<Bytes> read_first_block(const std::filesystem::path& path, const FileKind& kind) {
  return measure_first_block(path, kind).and_then([&](std::size_t size) { return read_file_start(path, size); });
}

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Bytes preamble(const FileKind& kind) { return Bytes{kind.signature} + to_packed_bytes(kind.version); }

void append_block(Bytes& file, std::string_view contents) {
  const std::size_t start = begin_block(file);
  file += contents;
  end_block(file, start);
}

std::size_t begin_block(Bytes& file) { return file.append(block_head_size, '\0').size(); }

void end_block(Bytes& file, std::size_t start) {
  const std::string_view contents = std::string_view{file}.substr(start);
  if (contents.size() > UINT32_MAX) throw Misuse{"cannot save more than 4 GiB"};
  // The size stands twice, so that a damaged one is not mistaken for a file that was cut short.
  const auto size = static_cast<std::uint32_t>(contents.size());
  file += to_packed_bytes(hash_bytes(contents));
  file.replace(start - block_head_size, block_head_size, to_packed_bytes(std::pair{size, ~size}));
}

Result<BlockReader> BlockReader::open(std::string_view file, const FileKind& kind) {
  if (file.empty()) return fail(Error{"is empty"});
  if (!kind.signature.starts_with(file.substr(0, kind.signature.size())))
    return fail("is not a tickweave " + std::string{kind.noun});
  if (file.size() < preamble_size) return fail(std::string{cut});
  const auto version = read_at<std::uint32_t>(file, kind.signature.size());
  if (version == 0) return fail(Error{"is damaged: its format version is 0"});
  if (version > kind.version) {
    return fail("has format version " + std::to_string(version) + ", which is newer than this build's " +
                std::to_string(kind.version));
  }
  return BlockReader{file.substr(preamble_size), version};
}

Result<std::size_t> BlockReader::next_size() const {
  if (rest_.size() < block_head_size) return fail(std::string{cut});
  const auto size = read_at<std::uint32_t>(rest_, 0);
  if (read_at<std::uint32_t>(rest_, sizeof size) != ~size) return fail(Error{"is damaged: a length is wrong"});
  return size;
}

bool BlockReader::cut_short() const {
  const Result<std::size_t> size = next_size();
  return rest_.size() < block_head_size || (size && rest_.size() < block_head_size + *size + block_tail_size);
}

Result<std::string_view> BlockReader::next() {
  if (cut_short()) return fail(std::string{cut});
  const Result<std::size_t> size = next_size();
  if (!size) return fail(size.error());
  const std::string_view contents = rest_.substr(block_head_size, *size);
  if (read_at<std::uint64_t>(rest_, block_head_size + *size) != hash_bytes(contents))
    return fail(Error{"is damaged: a checksum is wrong"});
  rest_.remove_prefix(block_head_size + *size + block_tail_size);
  return contents;
}

}  // namespace tickweave::detail
