#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <span>
#include <tickweave/core/detail/tokens.hpp>
#include <tickweave/core/result.hpp>
#include <vector>

namespace tickweave::detail {

/// The names that saved values refer to: those of fields, enumerators and alternatives.
///
/// The id of a list of names is a hash of them. So a value has the same bytes whatever was saved before it, and can be
/// hashed, sorted or kept as bytes on its own. Should two lists have one hash, the later takes the next free id.
class NameTable {
public:
  using Id = std::uint32_t;
  using Names = std::span<const std::string_view>;

  /// Takes what encoded() gave off `input`.
  [[nodiscard]] static Result<NameTable> take(std::string_view& input);

  /// A map from each id to its list of names.
  [[nodiscard]] const Bytes& encoded();

  /// Of one name, whose text must last as long as the program. It is added if it is new.
  [[nodiscard]] Id id_of(std::string_view name) {
    return id_of({&name, 1}, mix(reinterpret_cast<std::uintptr_t>(name.data()), name.size()) | 1U);
  }

  /// Of a list, given its quick_key(). It is added if it is new.
  [[nodiscard]] Id id_of(Names names, std::uint64_t key) {
    const Recent& recent = recent_[key >> 57U];
    return recent.key == key ? recent.id : look_further(names, key);
  }

  /// Null if there is no such id.
  [[nodiscard]] const std::vector<std::string>* find(std::uint64_t id) const;

  // A hash that never leaves this process. It takes eight characters at a time, and of literals it is a constant.
  [[nodiscard]] static std::uint64_t quick_key(std::uint64_t key, std::string_view name) {
    for (std::size_t at = 0; at <= name.size(); at += 8) {
      std::uint64_t word = 0;
      if (at != name.size()) std::memcpy(&word, name.data() + at, std::min<std::size_t>(8, name.size() - at));
      key = mix(key, word);
    }
    return key | 1U;
  }

  Bytes scratch;  // For encode_briefly().

private:
  struct Recent {
    std::uint64_t key = 0;
    Id id = 0;
  };

  [[nodiscard]] static std::uint64_t mix(std::uint64_t key, std::uint64_t word) {
    return ((((key ^ (key >> 32U)) * 0xbf58476d1ce4e5b9U) ^ word) + 1) * 0x9e3779b97f4a7c15U;
  }

  Id look_further(Names names, std::uint64_t key);
  Id find_or_add(Names names);

  std::array<Recent, 128> recent_{};
  std::map<Id, std::vector<std::string>> lists_;
  Bytes encoded_;  // Empty while it is out of date.
};

}  // namespace tickweave::detail
