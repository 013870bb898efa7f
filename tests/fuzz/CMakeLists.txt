add_library(fuzz_support STATIC EXCLUDE_FROM_ALL fuzz.cpp ../support/files.cpp)
target_include_directories(fuzz_support PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/gameplay/src)
target_link_libraries(fuzz_support PUBLIC tickweave::engine)
tickweave_own_flags(fuzz_support)

# They link only under the `fuzz` preset. Elsewhere they are there for clang-tidy.
foreach(name maps replays saves sheets terminal values)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE fuzz_support nlohmann_json::nlohmann_json)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  tickweave_own_flags(fuzz-${name})
endforeach()
