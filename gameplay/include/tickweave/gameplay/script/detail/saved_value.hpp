#pragma once

#include <functional>
#include <tickweave/core/archive.hpp>
#include <tickweave/coro/detail/pool.hpp>

namespace tickweave::detail {

/// What format 1 said of a result's type. Its bytes say nothing.
template <class T>
constexpr std::string_view format_1_type_of() {
  if constexpr (Named<T>) return T::name;
  if (std::is_same_v<T, bool>) return "bool";
  if (std::is_integral_v<T> || std::is_enum_v<T>) return "integer";
  if (std::is_floating_point_v<T>) return "real";
  return std::is_same_v<T, std::string> ? "text" : "value";
}

using PooledBytes = std::basic_string<char, std::char_traits<char>, PoolAllocator<char>>;

/// A step's result or a quest's parameter.
struct SavedValue {
  template <class T>
  [[nodiscard]] static SavedValue of(const T& value, NameTable& names) {
    return {std::string{name_if_any<T>()}, {PooledBytes{encode_briefly(value, names)}}};
  }

  template <class T>
  [[nodiscard]] Result<T> as(NameTable& names) const {
    if (type != (of_format_1() ? format_1_type_of<T>() : name_if_any<T>())) return fail(Error{"its type has changed"});
    return decode<T>(value.bytes, names);
  }

  [[nodiscard]] bool empty() const { return value.bytes.empty(); }
  [[nodiscard]] bool of_format_1() const { return starts_with(value.bytes, Tag::packed); }

  void sync(Archive& archive) { sync_unless_blank(archive, "type", type, "value", value); }

  std::string type;  // The type's `name`, if it has one.
  EncodedIn<PooledBytes> value;
};

/// Gives a saved value as a later build has it. It fails if the value is not of the type that it converts.
using Converter = std::function<Result<SavedValue>(const SavedValue&, NameTable&)>;

/// Text is saved as a std::string, however it was given.
template <class T>
using SavedAs = std::conditional_t<std::is_convertible_v<T, std::string_view>, std::string, std::decay_t<T>>;

template <class New, class Old>
Converter converter_of(New (*convert)(Old)) {
  return [convert](const SavedValue& saved, NameTable& names) {
    return saved.as<std::remove_cvref_t<Old>>(names).map(
        [&](auto old) { return SavedValue::of(SavedAs<New>{convert(std::move(old))}, names); });
  };
}

}  // namespace tickweave::detail
