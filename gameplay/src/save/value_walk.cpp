#include "save/value_walk.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <tickweave/core/detail/token_writer.hpp>
#include <tickweave/core/text.hpp>

namespace tickweave::detail {
namespace {

using Shape = ValueVisitor::Shape;

bool holds_others(std::string_view value) {
  const Tag tag = take_token(value).tag;
  return (tag >= Tag::list && tag <= Tag::record) || tag == Tag::some || tag == Tag::alternative;
}

std::string name_with_id(std::uint64_t id, const NameTable& names) {
  const std::vector<std::string>* const found = names.find(id);
  return found != nullptr ? found->front() : "(a name that is missing)";
}

std::string in_hex(std::string_view bytes) {
  std::string digits;
  for (const char byte : bytes) {
    for (const unsigned shift : {4U, 0U})
      digits += "0123456789abcdef"[(static_cast<unsigned char>(byte) >> shift) & 15U];
  }
  return digits;
}

template <class Real>
std::string real_as_text(Real value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string number_as_text(const Token& token) {
  switch (token.tag) {
    case Tag::positive: return std::to_string(token.number);
    case Tag::negative: return std::to_string(static_cast<std::int64_t>(~token.number));
    case Tag::real32: return real_as_text(std::bit_cast<float>(static_cast<std::uint32_t>(token.number)));
    case Tag::real64: return real_as_text(std::bit_cast<double>(token.number));
    default: return "?";
  }
}

std::string duration_as_text(std::string_view tokens) {
  if (take_token(tokens).tag == Tag::nanoseconds) return number_as_text(take_token(tokens)) + " ns";
  const std::string num = number_as_text(take_token(tokens));
  const std::string unit = num + '/' + number_as_text(take_token(tokens));
  const std::map<std::string, std::string> known{
      {"1/1000000", " us"}, {"1/1000", " ms"}, {"1/1", " s"}, {"60/1", " min"}, {"3600/1", " h"}};
  return number_as_text(take_token(tokens)) + (known.contains(unit) ? known.at(unit) : " * " + unit + " s");
}

/// A leaf for people to read, and whether JSON has to quote that.
std::pair<std::string, bool> leaf_as_text(std::string_view tokens, const NameTable& names) {
  const std::string_view whole = tokens;
  const Token token = take_token(tokens);
  switch (token.tag) {
    case Tag::no: return {"false", false};
    case Tag::yes: return {"true", false};
    case Tag::none:
    case Tag::nothing: return {"null", false};
    case Tag::packed: return {"bytes of format 1: " + in_hex(token.bytes), true};
    case Tag::nanoseconds:
    case Tag::duration: return {duration_as_text(whole), true};
    case Tag::time_point: return {duration_as_text(tokens) + " after the epoch", true};
    case Tag::text: {
      const bool is_utf8 = encode_utf8(decode_utf8(token.bytes)) == token.bytes;
      return {is_utf8 ? std::string{token.bytes} : "bytes: " + in_hex(token.bytes), true};
    }
    default: break;
  }
  const Token value = token.tag == Tag::enumerator ? take_token(tokens) : token;
  if (value.tag == Tag::name) return {name_with_id(value.number, names), true};
  std::string number = number_as_text(value);
  const bool is_finite = number.back() >= '0' && number.back() <= '9';
  return {std::move(number), !is_finite};
}

class Walk {
public:
  Walk(std::string_view input, const NameTable& names, ValueVisitor& visitor)
      : input_(input), names_(&names), visitor_(&visitor) {}

  // Each of these gives false if the input is malformed.

  bool fields() {
    const Token record = take_token(input_);
    if (record.tag != Tag::record) return false;
    if (record.number != 1) {
      Bytes version;
      TokenWriter writer{&version};
      writer.token(Tag::positive, record.number);
      writer.flush();
      visitor_->key("(version)");
      visitor_->leaf(version);
    }
    for (std::size_t unnamed = 0; !starts_with(input_, Tag::end);) {
      if (starts_with(input_, Tag::fields)) {
        const std::vector<std::string>* const group = names_->find(take_token(input_).number);
        if (group == nullptr || !std::ranges::all_of(*group, [this](const auto& name) { return member(name); }))
          return false;
      } else if (!member('#' + std::to_string(unnamed++))) {
        return false;
      }
    }
    input_.remove_prefix(1);
    return true;
  }

private:
  bool member(std::string_view name) {
    visitor_->key(name);
    return value();
  }

  bool value() {
    constexpr int max_depth = 2500;  // An Archive's limit counts only records.
    while (starts_with(input_, Tag::some)) input_.remove_prefix(1);
    if (!holds_others(input_)) {
      const std::string_view tokens = take_value(input_);
      if (!tokens.empty()) visitor_->leaf(tokens);
      return !tokens.empty();
    }
    if (++depth_ > max_depth || !members()) return false;
    --depth_;
    visitor_->close();
    return true;
  }

  bool members() {
    if (starts_with(input_, Tag::record)) {
      visitor_->open(Shape::record, 0);
      return fields();
    }
    const Token token = take_token(input_);
    const auto size = static_cast<std::size_t>(token.number);
    if (token.tag == Tag::map) return size > 0 && holds_others(input_) ? pairs(size) : map(size);
    if (token.tag != Tag::alternative) return items(size);
    visitor_->open(Shape::record, 0);
    const Token which = take_token(input_);
    return member(which.tag == Tag::name ? name_with_id(which.number, *names_) : '#' + std::to_string(which.number));
  }

  bool items(std::size_t size) {
    visitor_->open(Shape::list, size);
    for (std::size_t at = 0; at != size; ++at) {
      visitor_->item(at);
      if (!value()) return false;
    }
    return true;
  }

  // A map whose keys are not leaves.
  bool pairs(std::size_t size) {
    visitor_->open(Shape::list, size);
    for (std::size_t at = 0; at != size; ++at) {
      visitor_->item(at);
      if (!items(2)) return false;
      visitor_->close();
    }
    return true;
  }

  bool map(std::size_t size) {
    visitor_->open(Shape::map, size);
    std::string_view last;
    std::size_t repeats = 0;
    for (std::size_t at = 0; at != size; ++at) {
      const std::string_view key = take_value(input_);
      repeats = std::exchange(last, key) == key ? repeats + 1 : 0;
      std::string_view rest = key;
      std::string name =
          starts_with(key, Tag::text) ? std::string{take_token(rest).bytes} : leaf_as_text(key, *names_).first;
      if (repeats > 0) name += " (" + std::to_string(repeats + 1) + ')';
      if (!member(name)) return false;
    }
    return true;
  }

  std::string_view input_;
  const NameTable* names_;
  ValueVisitor* visitor_;
  int depth_ = 0;
};

}  // namespace

Result<> walk_fields(std::string_view record, const NameTable& names, ValueVisitor& visitor) {
  if (!Walk{record, names, visitor}.fields()) return fail(Error{"is damaged: a value is malformed"});
  return {};
}

std::string leaf_as_json(std::string_view tokens, const NameTable& names) {
  const auto [text, needs_quotes] = leaf_as_text(tokens, names);
  return needs_quotes ? detail::quoted(text) : text;
}

std::string quoted(std::string_view text) {
  return printable(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void FieldPath::close() {
  text_.resize(starts_.back());
  starts_.pop_back();
}

void FieldPath::key(std::string_view name) {
  text_.resize(starts_.back());
  text_.append(text_.empty() ? "" : ".").append(name);
}

void FieldPath::item(std::string_view index) {
  text_.resize(starts_.back());
  text_.append("[").append(index).append("]");
}

}  // namespace tickweave::detail
