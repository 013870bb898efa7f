tickweave_program(bench
  SOURCES allocations.cpp asio_peer.cpp bare_peer.cpp behaviours.cpp chart.cpp compiling.cpp drawing.cpp frames.cpp harness.cpp main.cpp
    pacing.cpp report.cpp scheduling.cpp slimes.cpp tickweave_contestant.cpp whole_game.cpp wide.cpp wide_pictures.cpp wide_quests.cpp
    wide_tasks.cpp
  LINK tickweave_demo_game CLI11::CLI11 nlohmann_json::nlohmann_json)

tickweave_compile_in_batches(tickweave-bench 5)

set(includes "$<FILTER:$<TARGET_PROPERTY:tickweave_engine,INTERFACE_INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
set_source_files_properties(compiling.cpp PROPERTIES COMPILE_DEFINITIONS
  "TICKWEAVE_COMPILE=\"'${CMAKE_CXX_COMPILER}' -std=c++23 -O2 -c '-I$<JOIN:${includes},' '-I>'\"")

# GCC reports a false alarm inside Asio's parallel groups.
set_source_files_properties(asio_peer.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# A peer that is not installed is named and skipped.
find_package(PkgConfig REQUIRED)
foreach(peer luajit pixman-1)
  string(REGEX REPLACE "-.*" "" name ${peer})
  string(TOUPPER ${name} upper)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${peer})
  if(${name}_FOUND)
    target_sources(tickweave-bench PRIVATE ${name}_peer.cpp)
    target_link_libraries(tickweave-bench PRIVATE PkgConfig::${name})
    target_compile_definitions(tickweave-bench PRIVATE TICKWEAVE_HAS_${upper})
  endif()
endforeach()
# In a batch, GCC would inline the first one's operators, and too little of the others' hot loops.
set_source_files_properties(allocations.cpp behaviours.cpp slimes.cpp tickweave_contestant.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
