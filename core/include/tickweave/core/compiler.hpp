#pragma once

// An older compiler would give pages of errors. An include that fails is the one error that ends the compilation.
#if defined(__clang__) ? __clang_major__ < 16 : defined(__GNUC__) && __GNUC__ < 12
#include "tickweave needs Clang 16 or GCC 12, or newer"
#elif defined(__GNUC__) && __cplusplus < 202002L
#include "tickweave needs C++20: compile with -std=c++20"
#endif

namespace tickweave::detail {

/// GCC 12 destroys an aggregate or a lambda twice if it is a temporary in a co_await expression.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
inline constexpr bool compiler_mishandles_temporaries = true;
#else
inline constexpr bool compiler_mishandles_temporaries = false;
#endif

}  // namespace tickweave::detail
