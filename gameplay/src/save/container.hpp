#pragma once

#include <tickweave/core/archive.hpp>
#include <tickweave/core/files.hpp>

// The framing that saves and replays share: a signature, a format version, and checksummed blocks.

namespace tickweave::detail {

struct FileKind {
  std::string_view signature;  // Eight bytes.
  std::string_view noun;
  std::uint32_t version;
};

inline constexpr std::size_t preamble_size = 12;
inline constexpr std::size_t block_head_size = 8;
inline constexpr std::size_t block_tail_size = 8;

[[nodiscard]] std::uint64_t hash_bytes(std::string_view bytes);

[[nodiscard]] Bytes preamble(const FileKind& kind);
void append_block(Bytes& file, std::string_view contents);

// The same, for contents that are appended in between. The first gives where those start.
[[nodiscard]] std::size_t begin_block(Bytes& file);
void end_block(Bytes& file, std::size_t start);

/// These look at the first bytes before reading on, so a foreign file is refused at once, however large.
[[nodiscard]] Result<Bytes> read_whole(const std::filesystem::path& path, const FileKind& kind);
[[nodiscard]] Result<Bytes> read_first_block(const std::filesystem::path& path, const FileKind& kind);

class BlockReader {
public:
  /// Fails if the file is of another kind, or newer.
  [[nodiscard]] static Result<BlockReader> open(std::string_view file, const FileKind& kind);

  /// The size of the next block's contents, which need not be there.
  [[nodiscard]] Result<std::size_t> next_size() const;

  [[nodiscard]] Result<std::string_view> next();

  /// The next block, decoded.
  template <class T>
  [[nodiscard]] Result<T> next_as() {
    const Result<std::string_view> block = next();
    if (!block) return fail(block.error());
    return naming("is damaged", from_bytes<T>(*block));
  }

  /// Whether the file ends before the next block does.
  [[nodiscard]] bool cut_short() const;
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  /// Of the file's format.
  [[nodiscard]] std::uint32_t version() const { return version_; }

private:
  BlockReader(std::string_view rest, std::uint32_t version) : rest_(rest), version_(version) {}

  std::string_view rest_;
  std::uint32_t version_;
};

}  // namespace tickweave::detail
