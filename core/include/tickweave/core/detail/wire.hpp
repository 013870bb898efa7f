#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <tickweave/core/detail/name_table.hpp>
#include <tickweave/core/detail/token_writer.hpp>
#include <utility>

namespace tickweave::detail {

/// The length of a duration's tick, in seconds.
struct TimeUnit {
  std::int64_t num = 1;
  std::int64_t den = 1;
  friend bool operator==(TimeUnit, TimeUnit) = default;
};

inline constexpr TimeUnit nanosecond{1, 1'000'000'000};

// Compilers disagree on the sign and payload of NaN.
template <class Bits, class Real>
Bits bits_of(Real value) {
  return std::bit_cast<Bits>(std::isnan(value) ? std::numeric_limits<Real>::quiet_NaN() : value);
}

/// Writes or reads the smallest parts of values, in one of two encodings. With a NameTable they are tokens. Without,
/// they are packed: each at its own width with nothing to say what it is, as format 1 had them.
///
/// Each function serves both ways: it writes what it is given, or gives what it reads. After a failure it reads zeros.
class Wire {
public:
  Wire(Bytes* to, std::string_view from, NameTable* table) : output(to), input(from), names(table) {}

  [[nodiscard]] bool loading() const { return !output.has_output(); }
  [[nodiscard]] bool packed() const { return names == nullptr; }
  [[nodiscard]] bool saving_tokens() const { return !loading() && !packed(); }
  [[nodiscard]] bool failed() const { return error.has_value(); }

  /// Keeps the first cause.
  void refuse(std::string cause);

  /// On the way out of a failure: it lay in the field of this name, or in the item or unnamed field of this number.
  void failed_in(std::string_view field);
  void failed_in_item(std::size_t index);

  template <std::integral T>
  void integer(T& value) {
    using Limits = std::numeric_limits<T>;
    if (packed()) {
      const std::uint64_t bits = fixed<sizeof(T)>(loading() ? 0 : static_cast<std::uint64_t>(value));
      if (loading()) value = static_cast<T>(bits);
    } else if (loading()) {
      value = static_cast<T>(read_integer(Limits::min(), Limits::max()));
    } else if (sizeof(T) < 4 || std::cmp_greater(+value, INT64_MAX)) {
      const auto bits = static_cast<std::uint64_t>(+value);
      std::cmp_less(+value, 0) ? output.token(Tag::negative, ~bits) : output.token(Tag::positive, bits);
    } else if (std::in_range<std::int32_t>(+value)) {
      // By its value and not its type, since platforms disagree on `long`. Yet a save does not grow as counters do.
      output.fixed_token<4>(Tag::int32, static_cast<std::uint64_t>(value));
    } else {
      output.fixed_token<8>(Tag::int64, static_cast<std::uint64_t>(value));
    }
  }

  void real(float& value) {
    if (saving_tokens()) return output.fixed_token<4>(Tag::real32, bits_of<std::uint32_t>(value));
    const std::optional<std::uint32_t> usual = packed() ? std::nullopt : peek_word(Tag::real32);
    if (!usual) return unusual_real(value);
    value = std::bit_cast<float>(*usual);
    input.remove_prefix(5);
  }

  void real(double& value);
  void text(std::string& value);

  /// A bool, with the tags `no` and `yes`, or whether an optional has a value, with `none` and `some`.
  [[nodiscard]] bool either(bool value, Tag if_false, Tag if_true) {
    if (packed()) return packed_choice(value ? 1 : 0, 2) == 1;
    if (loading()) return !take_if(if_false) && (take_if(if_true) || expect(if_false, if_true).tag == if_true);
    output.tag(value ? if_true : if_false);
    return value;
  }

  /// A tag that says what follows. Packed, it takes no room.
  void mark(Tag tag) {
    if (!packed()) static_cast<void>(either(true, tag, tag));
  }
  void nothing();

  /// The size of a list or map.
  [[nodiscard]] std::size_t count(Tag tag, std::size_t size);

  /// The size of an array or tuple, which cannot change.
  void fixed_count(Tag tag, std::size_t size);

  /// Which of some alternatives follows. One that has a name of its own is saved by it.
  [[nodiscard]] std::size_t alternative(std::size_t index, NameTable::Names alternatives);

  /// Saves a name, or gives the next token's if that is one.
  [[nodiscard]] std::optional<std::string_view> name(std::string_view saving);

  /// A duration that counts in `unit`. One that was saved in another is converted, if that loses nothing.
  void duration(std::int64_t& ticks, TimeUnit unit) {
    if (!saving_tokens() || unit != nanosecond) return unusual_duration(ticks, unit);
    output.tag(Tag::nanoseconds);
    output.fixed_token<8>(Tag::int64, static_cast<std::uint64_t>(ticks));
  }
  void duration(double& ticks, TimeUnit unit);

  /// A whole value, kept as its tokens. Empty stands for `nothing`. It must not be packed.
  std::string_view encoded(std::string_view value);

  /// Puts the items that were just written, which begin at `starts`, in the order of their bytes.
  void sort_items(const std::vector<std::size_t>& starts);

  /// The next token, which must be one of these two.
  [[nodiscard]] Token expect(Tag one, Tag other);

  /// The number of the next token, which must have this tag.
  [[nodiscard]] std::uint64_t expect_number(Tag tag) {
    const bool is_short = input.size() >= 2 && starts_with(input, tag) && static_cast<signed char>(input[1]) >= 0;
    const auto number = is_short ? static_cast<std::size_t>(input[1]) : 0;
    if (!is_short || number + 2 > input.size()) [[unlikely]]
      return expect(tag, tag).number;
    input.remove_prefix(2);
    return number;
  }

  /// Takes the next token if it is just this tag.
  [[nodiscard]] bool take_if(Tag tag) {
    const bool found = starts_with(input, tag);
    if (found) input.remove_prefix(1);
    return found;
  }

  /// The four bytes of the next token, if it has this tag. It is not taken.
  [[nodiscard]] std::optional<std::uint32_t> peek_word(Tag tag) const {
    if (input.size() < 5 || !starts_with(input, tag)) return std::nullopt;
    return static_cast<std::uint32_t>(little_endian<4>({input.data() + 1, 4}));
  }

  /// A packed number.
  template <std::size_t Width>
  std::uint64_t fixed(std::uint64_t bits) {
    if (!loading()) {
      output.fixed<Width>(bits);
      return bits;
    }
    if (input.size() < Width) return run_out();
    return little_endian<Width>(std::exchange(input, input.substr(Width)));
  }

  TokenWriter output;
  std::string_view input;
  NameTable* names;
  std::optional<Error> error;
  bool sorts_unordered = true;  // Off, the output shows the order in which such a container is walked.

private:
  std::uint64_t read_integer(std::int64_t lowest, std::uint64_t highest);
  std::uint64_t run_out();
  void unusual_real(float& value);
  void unusual_duration(std::int64_t& ticks, TimeUnit unit);
  double read_real();
  std::size_t packed_choice(std::size_t choice, std::size_t choices);
  TimeUnit unit_of_duration(TimeUnit unit);

  std::size_t place_size_ = 0;  // Of the error's start, which says where it lay.
};

}  // namespace tickweave::detail
