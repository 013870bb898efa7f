tickweave_library(gameplay src/game_log.cpp src/waiter_index.cpp)
target_link_libraries(tickweave_gameplay PUBLIC tickweave::coro PRIVATE Threads::Threads)
target_include_directories(tickweave_gameplay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
