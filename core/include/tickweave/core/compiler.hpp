#pragma once

// An older compiler would give pages of errors. An include that fails is the one error that ends the compilation.
#if defined(__clang__) ? __clang_major__ < 22 : defined(__GNUC__) && __GNUC__ < 16
#include "tickweave needs GCC 16 or Clang 22, or newer"
#elif defined(__GNUC__) && __cplusplus < 202302L
#include "tickweave needs C++23: compile with -std=c++23"
#endif
