tickweave_library(gameplay
  src/container.cpp src/game.cpp src/game_log.cpp src/live_step.cpp src/quest_book.cpp src/quest_checks.cpp
  src/save_game.cpp src/save_slots.cpp src/steps.cpp src/waiter_index.cpp)
target_link_libraries(tickweave_gameplay PUBLIC tickweave::coro PRIVATE Threads::Threads)
target_include_directories(tickweave_gameplay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

if("engine" IN_LIST tickweave_built)
  tickweave_library(engine
    src/engine/animate.cpp src/engine/collision.cpp src/engine/engine.cpp src/engine/objectives.cpp
    src/engine/overlay.cpp src/engine/replay.cpp src/engine/ui.cpp)
  target_include_directories(tickweave_engine PRIVATE src)
  target_link_libraries(tickweave_engine PUBLIC tickweave::gameplay tickweave::loop tickweave::render)
endif()
