tickweave_library(gameplay
  src/game.cpp
  src/log/game_log.cpp src/log/saved_entries.cpp src/log/waiter_index.cpp
  src/save/container.cpp src/save/format_1.cpp src/save/save_game.cpp src/save/save_requests.cpp src/save/save_slots.cpp
  src/script/live_step.cpp src/script/quest_book.cpp src/script/quest_checks.cpp src/script/quest_runner.cpp
  src/script/quest_table.cpp src/script/services.cpp src/script/step_record.cpp src/script/steps.cpp
  src/simulation/outside_calls.cpp src/simulation/outside_result.cpp src/simulation/recorder.cpp
  src/simulation/replay.cpp src/simulation/replayer.cpp src/simulation/requests.cpp src/simulation/simulation.cpp
  src/simulation/simulation_game.cpp)
target_include_directories(tickweave_gameplay PRIVATE src)
target_include_directories(tickweave_gameplay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(tickweave_gameplay PUBLIC tickweave::coro PRIVATE Threads::Threads)
