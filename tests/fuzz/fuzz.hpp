#pragma once

#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>

/// Each target defines this. Any input may be refused, but none may crash, hang, throw or use memory without bound.
void fuzz(std::string_view input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// A save or replay with the sizes and checksums of its blocks put right, so that the reader behind them is reached.
/// Block number `last`, counted from zero, takes all that is left.
[[nodiscard]] std::string resealed(std::string_view file, std::size_t last = ~std::size_t{});
