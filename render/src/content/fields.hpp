#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <tickweave/core/color.hpp>
#include <tickweave/core/result.hpp>

namespace tickweave::detail {

using Json = nlohmann::json;

/// Ends a load. It never leaves the loaders, which give a Result.
class Refusal : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

template <class T>
T or_refuse(Result<T> result) {
  if (!result) throw Refusal{result.error().message};
  return std::move(*result);
}

/// Calls `read`, and puts `place` before the message of any Refusal.
template <class Read>
auto within(const std::string& place, Read read) {
  try {
    return read();
  } catch (const Refusal& refusal) {
    throw Refusal{place + ": " + refusal.what()};
  } catch (const std::bad_alloc&) {
    throw Refusal{place + ": there is not enough memory"};
  }
}

/// The largest JSON or XML file that is read.
inline constexpr std::size_t max_document_size = std::size_t{256} << 20U;

/// The furthest that anything in a content file may be from the origin, in pixels.
inline constexpr int max_coordinate = 1 << 24;

/// Refuses a text with over `limit` of the characters in `marks`, each of which may begin one of `things`. Parsed, a
/// few bytes can become hundreds, so the size of a file is not limit enough.
void limit_marks(std::string_view text, std::string_view marks, std::int64_t limit, const char* things);

/// Of a map, over all layers, in whole chunks.
inline constexpr std::int64_t max_cells = std::int64_t{1} << 26U;

inline constexpr std::int64_t max_nodes = std::int64_t{1} << 22U;
inline constexpr std::int64_t max_fields = std::int64_t{1} << 24U;

[[nodiscard]] Json parse_json(std::string_view text);

/// The members of a JSON object, checked as they are read. A number or flag may also be given as text, as XML does.
/// Without a fallback, a member is required.
class Fields {
public:
  /// Members that `object` lacks are taken from `defaults`.
  explicit Fields(const Json& object, const Json* defaults = nullptr);

  /// Null if it is absent.
  [[nodiscard]] const Json* find(const char* key) const;
  [[nodiscard]] bool has(const char* key) const { return find(key) != nullptr; }

  [[nodiscard]] double number(const char* key, std::optional<double> fallback = std::nullopt) const;

  /// A number within max_coordinate of zero.
  [[nodiscard]] float coordinate(const char* key, float fallback = 0) const;

  [[nodiscard]] std::int64_t whole(const char* key, std::int64_t low, std::int64_t high,
                                   std::optional<std::int64_t> fallback = std::nullopt) const;
  [[nodiscard]] int integer(const char* key, int low, int high, std::optional<int> fallback = std::nullopt) const {
    return static_cast<int>(whole(key, low, high, fallback));
  }

  [[nodiscard]] bool flag(const char* key, bool fallback) const;
  [[nodiscard]] std::string text(const char* key, std::string fallback = {}) const;

  /// #RRGGBB or #AARRGGBB, with or without the #. Empty text is the fallback.
  [[nodiscard]] Color color(const char* key, Color fallback) const;

  /// A file named relative to `folder`.
  [[nodiscard]] std::filesystem::path file(const char* key, const std::filesystem::path& folder) const;

  /// Empty if it is absent.
  [[nodiscard]] std::span<const Json> list(const char* key) const;
  [[nodiscard]] Fields operator[](const char* key) const { return Fields{required(key)}; }

private:
  [[nodiscard]] const Json& required(const char* key) const;

  const Json* object_;
  const Json* defaults_;
};

}  // namespace tickweave::detail
