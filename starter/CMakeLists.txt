cmake_minimum_required(VERSION 4.4)
project(game LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_subdirectory(tickweave EXCLUDE_FROM_ALL)

# Without fused multiply-adds, a replay plays the same on every processor.
add_compile_options(-Wall -Wextra -ffp-contract=off)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE tickweave::engine tickweave::sfml)
tickweave_add_live_build(game)  # game-live, which alone has live reload and the inspector.

add_executable(game-test test.cpp)
target_link_libraries(game-test PRIVATE tickweave::gameplay)
enable_testing()
add_test(NAME quests COMMAND game-test)
