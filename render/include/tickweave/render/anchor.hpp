#pragma once

#include <cstdint>
#include <utility>

namespace tickweave {

namespace detail {

class StageState;

/// One showing of a thing. A stage owns it, and the thing's Anchor knows it.
struct Showing {
  StageState* stage;
  std::uint32_t slot;
  const class Anchor* anchor = nullptr;  // Null if the thing has none, or is gone.
  Showing* next = nullptr;               // Of the same thing.
};

/// A member through which a thing tells its stage that it has moved or is gone. So what is shown can live in a
/// std::vector. A showing follows the thing when that is moved, and a copy is not shown.
class Anchor {
public:
  constexpr Anchor() = default;
  constexpr Anchor(const Anchor& /*other*/) noexcept {}
  constexpr Anchor(Anchor&& other) noexcept {
    if (other.first_ != nullptr) take(other);
  }

  // NOLINTNEXTLINE(*-unhandled-self-assignment): it copies nothing
  constexpr Anchor& operator=(const Anchor& /*other*/) noexcept { return *this; }

  /// New values from a thing that is not shown leave this one on its stage.
  constexpr Anchor& operator=(Anchor&& other) noexcept {
    if (other.first_ != nullptr && this != &other) take(other);
    return *this;
  }

  constexpr ~Anchor() {
    if (first_ != nullptr) let_go();
  }

  friend constexpr bool operator==(const Anchor& /*a*/, const Anchor& /*b*/) { return true; }

private:
  friend StageState;

  void take(Anchor& other) noexcept;
  void let_go() noexcept;

  mutable Showing* first_ = nullptr;
};

}  // namespace detail

/// Give a filter of your own a last member `tw::Anchor anchor{}`, and it too can move or be destroyed while it is
/// shown.
using Anchor = detail::Anchor;

}  // namespace tickweave
