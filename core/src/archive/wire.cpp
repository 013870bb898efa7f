#include <cmath>
#include <numeric>
#include <tickweave/core/detail/wire.hpp>

namespace tickweave::detail {
namespace {

constexpr const char* cut_short = "the data ends too soon";

// Multiplies by `by`, which is positive, unless that would overflow.
bool multiply(std::int64_t& value, std::int64_t by) {
  if (value > INT64_MAX / by || value < INT64_MIN / by) return false;
  value *= by;
  return true;
}

bool convert_exactly(std::int64_t& ticks, TimeUnit from, TimeUnit to) {
  const std::int64_t nums = std::gcd(from.num, to.num);
  const std::int64_t dens = std::gcd(from.den, to.den);
  std::int64_t divisor = from.den / dens;
  if (!multiply(divisor, to.num / nums) || ticks % divisor != 0) return false;
  ticks /= divisor;
  return multiply(ticks, from.num / nums) && multiply(ticks, to.den / dens);
}

}  // namespace

void Wire::refuse(std::string cause) {
  if (!error) error.emplace(std::move(cause));
  input = {};
}

void Wire::failed_in(std::string_view field) {
  constexpr std::size_t longest_place = 200;
  if (place_size_ > longest_place) return;
  std::string& message = error->message;
  const std::string_view joint = place_size_ == 0 ? ": " : (message.starts_with('[') ? "" : ".");
  message.insert(0, std::string{field}.append(joint));
  place_size_ += field.size() + joint.size();
}

void Wire::failed_in_item(std::size_t index) { failed_in('[' + std::to_string(index) + ']'); }

Token Wire::expect(Tag one, Tag other) {
  const Token token = take_token(input);
  if (token.tag == one || token.tag == other) [[likely]]
    return token;
  if (token.tag == Tag::invalid) {
    refuse(cut_short);
  } else {
    refuse("was saved as " + std::string{describe(token.tag)} + ", and is now " + std::string{describe(one)});
  }
  return {one};
}

std::uint64_t Wire::run_out() {
  refuse(cut_short);
  return 0;
}

std::uint64_t Wire::read_integer(std::int64_t lowest, std::uint64_t highest) {
  if (const std::optional<std::uint32_t> usual = peek_word(Tag::int32);
      usual && *usual <= std::min<std::uint64_t>(highest, INT32_MAX)) {
    input.remove_prefix(5);
    return *usual;
  }
  const Token token = expect(Tag::positive, Tag::negative);
  if (token.tag == Tag::positive && token.number <= highest) return token.number;
  if (token.tag == Tag::negative && lowest < 0 && token.number <= ~static_cast<std::uint64_t>(lowest))
    return ~token.number;
  const std::string saved = token.tag == Tag::positive ? std::to_string(token.number)
                                                       : std::to_string(static_cast<std::int64_t>(~token.number));
  refuse("is " + saved + ", which does not fit its present type");
  return 0;
}

double Wire::read_real() {
  const Token token = expect(Tag::real32, Tag::real64);
  return token.tag == Tag::real64 ? std::bit_cast<double>(token.number)
                                  : std::bit_cast<float>(static_cast<std::uint32_t>(token.number));
}

void Wire::unusual_real(float& value) {
  if (packed()) {
    const std::uint64_t bits = fixed<4>(loading() ? 0 : bits_of<std::uint32_t>(value));
    if (loading()) value = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  } else {
    const double saved = read_real();
    if (std::isfinite(saved) && std::abs(saved) > std::numeric_limits<float>::max()) refuse("is too large for a float");
    value = failed() ? 0 : static_cast<float>(saved);
  }
}

void Wire::real(double& value) {
  if (packed()) {
    const std::uint64_t bits = fixed<8>(loading() ? 0 : bits_of<std::uint64_t>(value));
    if (loading()) value = std::bit_cast<double>(bits);
  } else if (loading()) {
    value = read_real();
  } else {
    output.fixed_token<8>(Tag::real64, bits_of<std::uint64_t>(value));
  }
}

void Wire::text(std::string& value) {
  const bool is_short = input.size() >= 2 && static_cast<signed char>(input[1]) >= 0;
  if (loading() && !packed() && !is_short) {
    value = expect(Tag::text, Tag::text).bytes;
    return;
  }
  const std::size_t size = count(Tag::text, value.size());
  if (!loading()) return output.bytes(value);
  if (size != 0 || !value.empty()) value = input.substr(0, size);
  input.remove_prefix(size);
}

std::size_t Wire::packed_choice(std::size_t choice, std::size_t choices) {
  const auto byte = static_cast<std::size_t>(fixed<1>(choice));
  if (byte < choices) return byte;
  refuse("a flag or choice is out of range");
  return 0;
}

// Every value takes at least a byte, so a count can be checked against the bytes that are left.
void Wire::nothing() { packed() ? static_cast<void>(packed_choice(0, 1)) : mark(Tag::nothing); }

std::size_t Wire::count(Tag tag, std::size_t size) {
  if (!packed() && loading()) return static_cast<std::size_t>(expect_number(tag));
  if (!packed()) {
    output.token(tag, size);
    return size;
  }
  if (size > UINT32_MAX) refuse("a container has over 4 billion items");
  size = static_cast<std::size_t>(fixed<4>(size));
  if (loading() && size > input.size()) refuse(cut_short);
  return failed() ? 0 : size;
}

void Wire::fixed_count(Tag tag, std::size_t size) {
  if (packed()) return size == 0 ? nothing() : void();
  const std::size_t saved = count(tag, size);
  if (saved != size) refuse("was saved with " + std::to_string(saved) + " items, and now has " + std::to_string(size));
}

std::optional<std::string_view> Wire::name(std::string_view saving) {
  if (packed() || (loading() ? !starts_with(input, Tag::name) : saving.empty())) return std::nullopt;
  if (!loading()) {
    output.fixed_token<4>(Tag::name, names->id_of(saving));
    return saving;
  }
  const std::vector<std::string>* const found = names->find(expect(Tag::name, Tag::name).number);
  if (found == nullptr) refuse("refers to a name that is missing");
  return found != nullptr ? found->front() : std::string_view{};
}

std::size_t Wire::alternative(std::size_t index, NameTable::Names alternatives) {
  if (packed()) return packed_choice(index, alternatives.size());
  mark(Tag::alternative);
  const bool told_by_name = loading() || std::ranges::count(alternatives, alternatives[index]) == 1;
  const std::optional<std::string_view> saved = name(told_by_name ? alternatives[index] : std::string_view{});
  auto number = static_cast<std::uint8_t>(index);
  if (!saved) integer(number);
  index = number;
  if (saved && loading())
    index = static_cast<std::size_t>(std::ranges::find(alternatives, *saved) - alternatives.begin());
  if (index < alternatives.size()) return index;
  refuse("is the alternative " + (saved ? '\'' + std::string{*saved} + '\'' : std::to_string(index)) +
         ", which this build does not have");
  return 0;
}

TimeUnit Wire::unit_of_duration(TimeUnit unit) {
  if (packed()) return unit;
  if (either(unit == nanosecond, Tag::duration, Tag::nanoseconds)) return nanosecond;
  TimeUnit saved = unit;
  integer(saved.num);
  integer(saved.den);
  if (saved.num <= 0 || saved.den <= 0) refuse("its unit of time is out of range");
  return failed() ? unit : saved;
}

void Wire::unusual_duration(std::int64_t& ticks, TimeUnit unit) {
  const TimeUnit saved = unit_of_duration(unit);
  if (!loading() && !packed()) return output.fixed_token<8>(Tag::int64, static_cast<std::uint64_t>(ticks));
  integer(ticks);
  if (saved == unit || convert_exactly(ticks, saved, unit)) return;
  refuse("is a time that does not fit its present unit");
  ticks = 0;
}

void Wire::duration(double& ticks, TimeUnit unit) {
  const TimeUnit saved = unit_of_duration(unit);
  real(ticks);
  if (saved == unit) return;
  ticks = ticks * static_cast<double>(saved.num) * static_cast<double>(unit.den) /
          (static_cast<double>(saved.den) * static_cast<double>(unit.num));
}

std::string_view Wire::encoded(std::string_view value) {
  if (!loading()) {
    value.empty() ? nothing() : output.bytes(value);
    return value;
  }
  const std::string_view taken = take_value(input);
  if (taken.empty()) refuse(cut_short);
  return starts_with(taken, Tag::nothing) ? std::string_view{} : taken;
}

void Wire::sort_items(const std::vector<std::size_t>& starts) {
  if (starts.empty()) return;
  Bytes& whole = output.flush();
  const Bytes written = whole.substr(starts.front());
  std::vector<std::string_view> items;
  for (std::size_t at = 0; at != starts.size(); ++at) {
    const std::size_t end = at + 1 == starts.size() ? whole.size() : starts[at + 1];
    items.push_back(std::string_view{written}.substr(starts[at] - starts.front(), end - starts[at]));
  }
  std::ranges::sort(items);
  whole.resize(starts.front());
  for (const std::string_view item : items) whole += item;
}

}  // namespace tickweave::detail
