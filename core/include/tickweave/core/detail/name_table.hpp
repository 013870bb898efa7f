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
    const Id* const recent = recent_id(key);
    return recent != nullptr ? *recent : look_further(names, key);
  }

  /// The same, but only if that list was asked for lately.
  [[nodiscard]] const Id* recent_id(std::uint64_t key) const {
    const Recent& first = recent_[key >> 57U];
    const Recent& recent = first.key == key ? first : recent_[(key >> 50U) % recent_.size()];
    return recent.key == key ? &recent.id : nullptr;
  }

  /// Null if there is no such id.
  [[nodiscard]] const std::vector<std::string>* find(std::uint64_t id) const;

  // A hash that never leaves this process. It has no loop, so that of a literal it is a constant.
  template <std::size_t N>
  [[nodiscard, gnu::always_inline]] static std::uint64_t quick_key(std::uint64_t key,
                                                                   const char (&name)[N]) {  // NOLINT(*-avoid-c-arrays)
    return mix_letters(key, name, std::make_index_sequence<N>{}) | 1U;
  }

  Bytes scratch;  // For encode_briefly().

private:
  struct Recent {
    std::uint64_t key = 0;
    Id id = 0;
  };

  template <std::size_t... I>
  [[gnu::always_inline]] static std::uint64_t mix_letters(std::uint64_t key, const char* name,
                                                          std::index_sequence<I...> /*places*/) {
    ((key = mix(key, static_cast<unsigned char>(name[I]))), ...);
    return key;
  }

  [[nodiscard, gnu::always_inline]] static std::uint64_t mix(std::uint64_t key, std::uint64_t word) {
    return ((((key ^ (key >> 32U)) * 0xbf58476d1ce4e5b9U) ^ word) + 1) * 0x9e3779b97f4a7c15U;
  }

  Id look_further(Names names, std::uint64_t key);
  Id find_or_add(Names names);

  std::array<Recent, 128> recent_{};
  std::map<Id, std::vector<std::string>> lists_;
  Bytes encoded_;  // Empty while it is out of date.
};

}  // namespace tickweave::detail
