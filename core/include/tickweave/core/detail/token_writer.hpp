#pragma once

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
    put(to + 1, bits, std::make_index_sequence<Width>{});
  }

  template <std::size_t Width>
  void fixed(std::uint64_t bits) {
    put(advance(Width), bits, std::make_index_sequence<Width>{});
  }

  void bytes(std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(advance(bytes.size()), bytes.data(), bytes.size());
  }

  /// Of the output, as it will be.
  [[nodiscard]] std::size_t size() const { return output_->size() - static_cast<std::size_t>(end_ - next_); }

  /// Gives the output, which can be changed until more is written.
  Bytes& flush();

private:
  template <std::size_t... I>
  static void put(char* to, std::uint64_t bits, std::index_sequence<I...> /*places*/) {
    ((to[I] = static_cast<char>(bits >> (8 * I))), ...);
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
