#include <array>
#include <tickweave/core/detail/token_writer.hpp>

namespace tickweave::detail {
namespace {

constexpr unsigned more_follows = 0x80;

constexpr bool has_number(Tag tag) { return tag < Tag::fields; }
constexpr std::size_t fixed_width(Tag tag) { return tag >= Tag::real64 ? 8 : 4; }

Token integer(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return value < 0 ? Token{Tag::negative, ~bits} : Token{Tag::positive, bits};
}

bool take_number(std::string_view& input, std::uint64_t& number) {
  for (unsigned shift = 0; shift < 64 && !input.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(input.front());
    input.remove_prefix(1);
    number |= std::uint64_t{byte & ~more_follows} << shift;
    if (byte < more_follows) return true;
  }
  return false;
}

// Reads what follows the token's tag. False if that is not there.
bool take_rest(std::string_view& input, Token& token) {
  if (token.tag >= Tag::end) return token.tag < Tag::invalid;
  if (!has_number(token.tag)) {
    if (input.size() < fixed_width(token.tag)) return false;
    token.number = token.tag >= Tag::real64 ? little_endian<8>(input) : little_endian<4>(input);
    input.remove_prefix(fixed_width(token.tag));
    if (token.tag == Tag::int32) token = integer(static_cast<std::int32_t>(token.number));
    if (token.tag == Tag::int64) token = integer(static_cast<std::int64_t>(token.number));
    return true;
  }
  if (!take_number(input, token.number)) return false;
  if (token.tag <= Tag::negative || token.tag == Tag::record) return true;

  // It is a count, and whatever it counts takes at least a byte.
  if (token.number > input.size()) return false;
  if (token.tag <= Tag::packed) token.bytes = input.substr(0, static_cast<std::size_t>(token.number));
  input.remove_prefix(token.bytes.size());
  return true;
}

// By its first byte, the size of a token that always has the same, and that neither opens nor closes a record. Or zero.
constexpr auto plain_sizes = [] {
  std::array<std::uint8_t, 256> sizes{};
  for (unsigned byte = 0; byte < static_cast<unsigned>(Tag::invalid); ++byte) {
    const auto tag = static_cast<Tag>(byte);
    if (byte < more_follows || tag > Tag::end) sizes[byte] = 1;
    if (byte >= more_follows && !has_number(tag) && tag < Tag::end)
      sizes[byte] = static_cast<std::uint8_t>(1 + fixed_width(tag));
  }
  return sizes;
}();

void skip_plain_tokens(std::string_view& input) {
  std::string_view rest = input;
  while (!rest.empty()) {
    const std::size_t size = plain_sizes[static_cast<unsigned char>(rest.front())];
    if (size == 0 || size > rest.size()) break;
    rest.remove_prefix(size);
  }
  input = rest;
}

std::uint64_t values_after(const Token& token) {
  switch (token.tag) {
    case Tag::list:
    case Tag::tuple: return token.number;
    case Tag::map: return 2 * token.number;
    case Tag::some:
    case Tag::enumerator:
    case Tag::nanoseconds:
    case Tag::time_point: return 1;
    case Tag::alternative: return 2;
    case Tag::duration: return 3;
    default: return 0;
  }
}

}  // namespace

std::string_view describe(Tag tag) {
  switch (tag) {
    case Tag::positive:
    case Tag::negative: return "an integer";
    case Tag::text: return "a string";
    case Tag::list: return "a list";
    case Tag::tuple: return "a pair or tuple";
    case Tag::map: return "a map";
    case Tag::record: return "a type with a sync()";
    case Tag::real32:
    case Tag::real64: return "a floating-point number";
    case Tag::no:
    case Tag::yes: return "a bool";
    case Tag::nothing: return "nothing";
    case Tag::none:
    case Tag::some: return "an optional";
    case Tag::enumerator: return "an enum";
    case Tag::alternative: return "a variant";
    case Tag::nanoseconds:
    case Tag::duration: return "a duration";
    case Tag::time_point: return "a time point";
    default: return "something that is no value";
  }
}

Token take_token(std::string_view& input) {
  if (input.empty()) return {};
  const auto first = static_cast<unsigned char>(input.front());
  input.remove_prefix(1);
  if (first < more_follows) return {Tag::positive, first};
  Token token{static_cast<Tag>(first)};
  if (take_rest(input, token)) return token;
  input = {};
  return {};
}

// It needs no stack. Outside records it counts the values that are still owed, and inside one it only looks for the
// end.
std::string_view take_value(std::string_view& input) {
  const std::string_view whole = input;
  std::uint64_t owed = 1;
  std::size_t open_records = 0;
  while (owed > 0 || open_records > 0) {
    if (open_records > 0) skip_plain_tokens(input);
    const Token token = take_token(input);
    const bool misplaced = open_records == 0 && (token.tag == Tag::end || token.tag == Tag::fields);
    if (token.tag == Tag::invalid || misplaced) return input = {};
    if (open_records == 0) owed = owed - 1 + values_after(token);
    if (token.tag == Tag::record) ++open_records;
    if (token.tag == Tag::end) --open_records;
  }
  return whole.substr(0, whole.size() - input.size());
}

Bytes wrap_packed(std::string_view packed) {
  Bytes value;
  TokenWriter writer{&value};
  writer.token(Tag::packed, packed.size());
  writer.bytes(packed);
  writer.flush();
  return value;
}

}  // namespace tickweave::detail
