tickweave_library(coro
  src/clock.cpp src/clock_list.cpp src/clock_state.cpp src/depot.cpp src/input.cpp src/inspector.cpp src/job.cpp
  src/leftover.cpp src/pacing.cpp src/pages_posix.cpp src/pool.cpp src/profiler.cpp src/runtime.cpp src/scope.cpp
  src/tick.cpp src/timer_wheel.cpp src/tween.cpp src/wait_queue.cpp)
target_link_libraries(tickweave_coro PUBLIC tickweave::core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if("loop" IN_LIST tickweave_built)
  tickweave_library(loop
    src/loop/loop.cpp src/loop/outside.cpp src/loop/rate_monitor.cpp src/loop/terminal_decoder.cpp
    src/loop/terminal_posix.cpp)
  target_link_libraries(tickweave_loop PUBLIC tickweave::coro tickweave::asio Threads::Threads)
endif()
