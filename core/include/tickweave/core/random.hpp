#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <tickweave/core/result.hpp>

namespace tickweave {

/// Spreads every bit of `value` over the whole result (the finaliser of SplitMix64).
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

/// Seeded random numbers (Blackman and Vigna's xoshiro256**) that are the same on every compiler, which the
/// standard distributions are not. Not for secrets.
class Random {
public:
  constexpr Random() : Random(0) {}
  explicit constexpr Random(std::uint64_t seed) {
    for (std::uint64_t& word : state_) word = scramble(seed += 0x9e3779b97f4a7c15U);
  }

  constexpr std::uint64_t bits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t drawn = std::rotl(b * 5, 7) * 9;
    const std::uint64_t carried = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= carried;
    d = std::rotl(d, 45);
    return drawn;
  }

  /// Each integer from `low` to `high`, both included, is equally likely. Throws Misuse if low > high.
  template <std::integral T>
  constexpr T between(T low, std::type_identity_t<T> high) {
    if (low > high) throw Misuse{"Random::between: low is greater than high"};
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (span == 0) return low;
    const int spare_bits = std::countl_zero(span);
    for (;;) {
      const std::uint64_t drawn = bits() >> spare_bits;
      if (drawn <= span) return static_cast<T>(static_cast<std::uint64_t>(low) + drawn);
    }
  }

  /// A number in [0, 1).
  constexpr double fraction() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

  constexpr bool chance(double probability) { return fraction() < probability; }

  /// One element of an array or vector. Throws Misuse if it is empty.
  template <class Items>
  constexpr decltype(auto) pick(Items& items) {
    if (std::empty(items)) throw Misuse{"Random::pick: there is nothing to pick from"};
    return items[between<std::size_t>(0, std::size(items) - 1)];
  }

  friend constexpr bool operator==(const Random&, const Random&) = default;
  void sync(auto& archive) {
    archive("state", state_);
    if (state_ == decltype(state_){}) archive.refuse("a random generator's state is all zero");
  }

private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace tickweave
