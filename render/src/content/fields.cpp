#include "fields.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tickweave::detail {
namespace {

[[noreturn]] void refuse(const char* key, const std::string& fault) {
  throw Refusal{'"' + std::string{key} + "\" " + fault};
}

template <class T, class... Base>
bool parse_all(std::string_view text, T& value, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

void limit_marks(std::string_view text, std::string_view marks, std::int64_t limit, const char* things) {
  if (std::ssize(text) <= limit) return;
  std::int64_t count = 0;
  for (const char mark : marks) count += std::ranges::count(text, mark);
  if (count > limit) throw Refusal{"is over the limit of " + std::to_string(limit) + ' ' + things};
}

Json parse_json(std::string_view text) {
  limit_marks(text, "{[", max_nodes, "objects and lists");
  limit_marks(text, "\"", 2 * max_fields, "quotation marks");
  limit_marks(text, ",", max_cells + max_fields, "values");
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    constexpr std::size_t longest = 200;
    const std::string_view message = error.what();
    throw Refusal{"is not valid JSON: " + std::string{message.substr(message.find("] ") + 2, longest)}};
  }
}

Fields::Fields(const Json& object, const Json* defaults) : object_(&object), defaults_(defaults) {
  if (!object.is_object()) throw Refusal{std::string{"expected an object, but found "} + object.type_name()};
}

const Json* Fields::find(const char* key) const {
  for (const Json* const object : {object_, defaults_}) {
    if (object == nullptr) continue;
    if (const auto found = object->find(key); found != object->end() && !found->is_null()) return &*found;
  }
  return nullptr;
}

const Json& Fields::required(const char* key) const {
  const Json* const value = find(key);
  if (value == nullptr) refuse(key, "is missing");
  return *value;
}

double Fields::number(const char* key, std::optional<double> fallback) const {
  if (fallback && !has(key)) return *fallback;
  const Json& value = required(key);
  if (value.is_number()) return value.get<double>();
  double parsed = 0;
  if (!value.is_string() || !parse_all(value.get_ref<const std::string&>(), parsed) || !std::isfinite(parsed))
    refuse(key, "is not a number");
  return parsed;
}

float Fields::coordinate(const char* key, float fallback) const {
  const double value = number(key, fallback);
  if (std::abs(value) > max_coordinate) refuse(key, "is beyond the limit of " + std::to_string(max_coordinate));
  return static_cast<float>(value);
}

std::int64_t Fields::whole(const char* key, std::int64_t low, std::int64_t high,
                           std::optional<std::int64_t> fallback) const {
  if (fallback && !has(key)) return *fallback;
  const double value = number(key);
  if (value != std::floor(value) || value < static_cast<double>(low) || value > static_cast<double>(high)) {
    refuse(key, "is not a whole number from " + std::to_string(low) + " to " + std::to_string(high));
  }
  return static_cast<std::int64_t>(value);
}

bool Fields::flag(const char* key, bool fallback) const {
  const Json* const value = find(key);
  if (value == nullptr) return fallback;
  if (value->is_boolean()) return value->get<bool>();
  if (*value == "true" || *value == "false") return *value == "true";
  return whole(key, 0, 1) == 1;
}

std::string Fields::text(const char* key, std::string fallback) const {
  const Json* const value = find(key);
  if (value == nullptr) return fallback;
  if (!value->is_string()) refuse(key, "is not text");
  return value->get<std::string>();
}

Color Fields::color(const char* key, Color fallback) const {
  const std::string written = text(key);
  if (written.empty()) return fallback;
  const std::string_view digits = std::string_view{written}.substr(written[0] == '#' ? 1 : 0);
  std::uint32_t value = 0;
  if ((digits.size() != 6 && digits.size() != 8) || !parse_all(digits, value, 16)) refuse(key, "is not a colour");
  return Color::hex(value).with_alpha(digits.size() == 8 ? static_cast<std::uint8_t>(value >> 24U) : 255);
}

std::filesystem::path Fields::file(const char* key, const std::filesystem::path& folder) const {
  std::string name = text(key);
  if (name.empty()) refuse(key, "names no file");
  std::ranges::replace(name, '\\', '/');  // As saved on Windows.
  return folder / name;
}

std::span<const Json> Fields::list(const char* key) const {
  const Json* const value = find(key);
  if (value == nullptr) return {};
  if (!value->is_array()) refuse(key, "is not a list");
  return value->get_ref<const Json::array_t&>();
}

}  // namespace tickweave::detail
