#pragma once

// A saved value says what it is. It is a series of tokens, each a tag byte and what that tag needs after it:
//
//     Hero{.gold = 5, .name = "Ann"}    record 1 | fields #id | 5 | text 3 Ann | end
//
// An #id stands for a list of names in a NameTable, so the names are stored once however many heroes there are.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace tickweave {

/// Binary data.
using Bytes = std::string;

namespace detail {

/// Files store these values. A byte below the first of them is itself an integer, from 0 to 127.
enum class Tag : std::uint8_t {
  // A number follows, seven bits to a byte.
  positive = 0x80,
  negative,  // The integer is -1 - number.
  text,      // So many bytes follow.
  packed,    // So many bytes follow: a value that does not say what it is, from a file of format 1.
  list,      // So many values follow.
  tuple,     // Likewise.
  map,       // So many keys follow, each with its value.
  record,    // The number is its version. Values and groups of fields follow, up to an `end`.

  // Four bytes follow.
  fields,  // The id of some names. A value follows for each.
  name,    // The id of one name: that of an enumerator or an alternative.
  real32,
  int32,

  // Eight bytes follow.
  real64,
  int64,

  // Nothing follows but the values that are listed.
  end,
  no,
  yes,
  nothing,
  none,
  some,         // The value.
  enumerator,   // Its number or name.
  alternative,  // Its number or name, and the value.
  nanoseconds,  // The count.
  duration,     // The numerator and denominator of its unit in seconds, and the count.
  time_point,   // The duration since its epoch.

  invalid,  // Never written: the input was cut short, or holds an unknown tag.
};

struct Token {
  Tag tag = Tag::invalid;
  std::uint64_t number = 0;
  std::string_view bytes{};  ///< Of a text or a packed value.
};

/// Such as "an integer", for an error message.
[[nodiscard]] std::string_view describe(Tag tag);

/// Takes the first token off `input`. An invalid one empties it. Any integer comes as `positive` or `negative`.
[[nodiscard]] Token take_token(std::string_view& input);

/// Takes the first value off `input`, with all that it holds, and gives its bytes. They are empty if it is not whole.
[[nodiscard]] std::string_view take_value(std::string_view& input);

[[nodiscard]] inline bool starts_with(std::string_view input, Tag tag) {
  return input.starts_with(static_cast<char>(tag));
}

/// The bytes of format 1 as a value.
[[nodiscard]] Bytes wrap_packed(std::string_view packed);

/// The first `Count` bytes as a little-endian number.
template <std::size_t Count>
[[nodiscard]] constexpr std::uint64_t little_endian(std::string_view bytes) {
  return [bytes]<std::size_t... I>(std::index_sequence<I...>) {
    return ((std::uint64_t{static_cast<unsigned char>(bytes[I])} << (8 * I)) | ...);
  }(std::make_index_sequence<Count>{});
}

}  // namespace detail
}  // namespace tickweave
