#pragma once

#include <bit>
#include <cstring>
#include <tickweave/core/detail/tokens.hpp>

namespace tickweave::detail {

/// Appends to a string through a pointer, which is several times as fast as append() for a few bytes at a time.
/// The string is longer than what was written until flush().
class TokenWriter {
public:
  /// With null, it must not be written to.
  explicit TokenWriter(Bytes* output) : output_(output) {}

  [[nodiscard]] bool has_output() const { return output_ != nullptr; }

  void tag(Tag tag) { *advance(1) = static_cast<char>(tag); }

  /// A tag that has a number after it.
  void token(Tag tag, std::uint64_t number) {
    if (number >= 0x80) [[unlikely]]
      return long_token(tag, number);
    if (tag != Tag::positive) this->tag(tag);
    *advance(1) = static_cast<char>(number);
  }

  /// A tag that has `Width` bytes after it.
  template <std::size_t Width>
  void fixed_token(Tag tag, std::uint64_t bits) {
    char* const to = advance(1 + Width);
    to[0] = static_cast<char>(tag);
    put<Width>(to + 1, bits);
  }

  /// So many tokens of four bytes, each with `bits_at(index)`.
  template <class Bits>
  void word_tokens(Tag tag, std::size_t count, Bits bits_at) {
    char* to = advance(5 * count);
    for (std::size_t at = 0; at != count; ++at, to += 5) {
      to[0] = static_cast<char>(tag);
      put<4>(to + 1, bits_at(at));
    }
  }

  template <std::size_t Width>
  void fixed(std::uint64_t bits) {
    put<Width>(advance(Width), bits);
  }

  void bytes(std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(advance(bytes.size()), bytes.data(), bytes.size());
  }

  /// Of the output, as it will be.
  [[nodiscard]] std::size_t size() const { return output_->size() - static_cast<std::size_t>(end_ - next_); }

  /// Gives the output, which can be changed until more is written.
  Bytes& flush();

private:
  template <std::size_t Width>
  static void put(char* to, std::uint64_t bits) {
    if constexpr (std::endian::native == std::endian::big) bits = std::byteswap(bits);
    std::memcpy(to, &bits, Width);
  }

  char* advance(std::size_t count) {
    if (static_cast<std::size_t>(end_ - next_) < count) [[unlikely]]
      grow(count);
    return std::exchange(next_, next_ + count);
  }

  void grow(std::size_t count);
  void long_token(Tag tag, std::uint64_t number);

  Bytes* output_;
  char* next_ = nullptr;
  char* end_ = nullptr;
  std::size_t growth_ = 64;
};

}  // namespace tickweave::detail
