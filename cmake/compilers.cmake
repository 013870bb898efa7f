# The build and the installed package both read this.

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12) OR
   (CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
  message(FATAL_ERROR "tickweave needs Clang 16 or GCC 12, or newer. This is ${CMAKE_CXX_COMPILER_ID} "
    "${CMAKE_CXX_COMPILER_VERSION}. On Debian and Ubuntu, install clang-19, and configure a new folder with "
    "-DCMAKE_CXX_COMPILER=clang++-19.")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(WARNING "GCC 12 miscompiles some co_await expressions: with `?:` on strings, or a temporary aggregate or "
    "lambda, it frees memory twice. tickweave's own code avoids them. Build your game with Clang 16 or newer, as a "
    "project from `./dev new` does, or see \"GCC 12\" in docs/debugging.md.")
endif()
