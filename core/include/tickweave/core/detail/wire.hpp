#pragma once

#include <bit>
#include <concepts>
#include <limits>
#include <optional>
#include <tickweave/core/detail/name_table.hpp>
#include <utility>

namespace tickweave::detail {

/// The length of a duration's tick, in seconds.
struct TimeUnit {
  std::int64_t num = 1;
  std::int64_t den = 1;
  friend bool operator==(TimeUnit, TimeUnit) = default;
};

/// Writes or reads the smallest parts of values, in one of two encodings. With a NameTable they are tokens. Without,
/// they are packed: each at its own width with nothing to say what it is, as format 1 had them.
///
/// Each function serves both ways: it writes what it is given, or gives what it reads. After a failure it reads zeros.
class Wire {
public:
  Wire(Bytes* to, std::string_view from, NameTable* table) : output(to), input(from), names(table) {}

  [[nodiscard]] bool loading() const { return output == nullptr; }
  [[nodiscard]] bool packed() const { return names == nullptr; }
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
      const std::uint64_t bits = fixed(loading() ? 0 : static_cast<std::uint64_t>(value), sizeof(T));
      if (loading()) value = static_cast<T>(bits);
    } else if (loading()) {
      value = static_cast<T>(read_integer(Limits::min(), Limits::max()));
    } else if (std::cmp_greater(+value, INT64_MAX)) {
      put_token(*output, Tag::positive, static_cast<std::uint64_t>(value));
    } else if (sizeof(T) >= 4) {
      // By its value and not its type, since platforms disagree on `long`. Yet a save does not grow as counters do.
      put_token(*output, std::in_range<std::int32_t>(+value) ? Tag::int32 : Tag::int64,
                static_cast<std::uint64_t>(value));
    } else {
      write_small(static_cast<int>(value));
    }
  }

  void real(float& value);
  void real(double& value);
  void text(std::string& value);

  /// A bool, with the tags `no` and `yes`, or whether an optional has a value, with `none` and `some`.
  [[nodiscard]] bool either(bool value, Tag if_false, Tag if_true);

  /// A tag that says what follows. Packed, it takes no room.
  void mark(Tag tag);
  void nothing();

  /// The size of a list or map.
  [[nodiscard]] std::size_t count(Tag tag, std::size_t size);

  /// The size of an array or tuple, which cannot change.
  void fixed_count(Tag tag, std::size_t size);

  /// Which of some alternatives follows. One that has a name is saved by it.
  [[nodiscard]] std::size_t alternative(std::size_t index, NameTable::Names alternatives);

  /// Saves a name, or gives the next token's if that is one.
  [[nodiscard]] std::optional<std::string_view> name(std::string_view saving);

  /// A duration that counts in `unit`. One that was saved in another is converted, if that loses nothing.
  void duration(std::int64_t& ticks, TimeUnit unit);
  void duration(double& ticks, TimeUnit unit);

  /// A whole value, kept as its tokens. Empty stands for `nothing`.
  void encoded(Bytes& value);

  /// Puts the items that were just written, which begin at `starts`, in the order of their bytes.
  void sort_items(const std::vector<std::size_t>& starts) const;

  /// The next token, which must be one of these two.
  [[nodiscard]] Token expect(Tag one, Tag other);

  /// A packed number of `width` bytes.
  std::uint64_t fixed(std::uint64_t bits, std::size_t width);

  Bytes* output;
  std::string_view input;
  NameTable* names;
  std::optional<Error> error;

private:
  std::uint64_t read_integer(std::int64_t lowest, std::uint64_t highest);
  void write_small(int value) const;
  double read_real();
  std::size_t packed_choice(std::size_t choice, std::size_t choices);
  TimeUnit unit_of_duration(TimeUnit unit);

  std::size_t place_size_ = 0;  // Of the error's start, which says where it lay.
};

}  // namespace tickweave::detail
