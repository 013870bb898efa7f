tickweave_library(gameplay
  src/game.cpp
  src/log/game_log.cpp src/log/waiter_index.cpp
  src/save/container.cpp src/save/save_game.cpp src/save/save_slots.cpp
  src/script/live_step.cpp src/script/quest_book.cpp src/script/quest_checks.cpp src/script/steps.cpp
  src/simulation/replay.cpp)
target_include_directories(tickweave_gameplay PRIVATE src)
target_include_directories(tickweave_gameplay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(tickweave_gameplay PUBLIC tickweave::coro PRIVATE Threads::Threads)
