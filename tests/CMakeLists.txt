find_package(Catch2 REQUIRED)

add_library(tickweave_test_support STATIC support/files.cpp support/process.cpp)
target_include_directories(tickweave_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tickweave_test_support PUBLIC tickweave::core Catch2::Catch2WithMain)
# At -O2 the tests' own code takes much longer to build. `./dev check` builds it so.
target_compile_options(tickweave_test_support PUBLIC $<$<CONFIG:Release>:-O1>)
# Catch2's macros use __COUNTER__.
target_compile_options(tickweave_test_support PUBLIC $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
target_precompile_headers(tickweave_test_support PRIVATE support/catch.hpp)
tickweave_own_flags(tickweave_test_support)

# Makes one test program of the sources in a folder.
function(tickweave_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test-${folder} ${sources})
  target_link_libraries(test-${folder} PRIVATE tickweave_test_support ${ARGN})
  target_precompile_headers(test-${folder} REUSE_FROM tickweave_test_support)
  tickweave_own_flags(test-${folder})
  tickweave_compile_in_batches(test-${folder} 7)
  add_test(NAME ${folder} COMMAND test-${folder})
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "TICKWEAVE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};TICKWEAVE_FIXTURES=${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
endfunction()

tickweave_tests(core)
tickweave_tests(coro tickweave::coro nlohmann_json::nlohmann_json)
tickweave_tests(loop tickweave::loop)
tickweave_tests(gameplay tickweave::gameplay nlohmann_json::nlohmann_json)
tickweave_tests(render tickweave::render hwy::hwy)
tickweave_tests(engine tickweave::engine)
tickweave_tests(inspector tickweave::inspector)
tickweave_tests(live tickweave::coro X11::X11)
tickweave_tests(window tickweave::sfml X11::X11)
tickweave_tests(programs tickweave::render X11::X11 nlohmann_json::nlohmann_json)
add_subdirectory(compile)
add_subdirectory(docs)
add_subdirectory(fuzz)
add_subdirectory(libraries)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/tangled/gameplay/up.hpp "#include <tickweave/coro/loop/loop.hpp>\n")
add_test(NAME layers-refuse-an-include-that-points-up
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_BINARY_DIR}/tangled -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
set_tests_properties(layers-refuse-an-include-that-points-up PROPERTIES PASS_REGULAR_EXPRESSION "up, in gameplay/up.hpp")

add_executable(tickweave-soak EXCLUDE_FROM_ALL soak.cpp support/files.cpp)
target_include_directories(tickweave-soak PRIVATE .)
target_link_libraries(tickweave-soak PRIVATE tickweave_demo_game CLI11::CLI11)
tickweave_own_flags(tickweave-soak)

# For clang-tidy. consumers/check builds these for real.
add_library(consumer-sources OBJECT EXCLUDE_FROM_ALL consumers/game.cpp consumers/own_engine.cpp live/subject/game.cpp)
target_link_libraries(consumer-sources PRIVATE tickweave::engine)

# The live tests edit a copy of their game, and build it in this tree.
set(subject ${CMAKE_CURRENT_SOURCE_DIR}/live/subject/game.cpp)
set(subject_folder ${CMAKE_CURRENT_BINARY_DIR}/subject)
configure_file(${subject} ${subject_folder}/game.cpp COPYONLY)
add_executable(tickweave-subject EXCLUDE_FROM_ALL ${subject_folder}/game.cpp)
target_link_libraries(tickweave-subject PRIVATE tickweave::engine tickweave::sfml)
set_target_properties(tickweave-subject PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
tickweave_add_live_build(tickweave-subject)
add_dependencies(test-live tickweave-live tickweave-subject-live tickweave-hello)
target_compile_definitions(test-live PRIVATE
  TICKWEAVE_BUILD="${PROJECT_BINARY_DIR}" TICKWEAVE_SUBJECT="${subject}" TICKWEAVE_SUBJECT_FOLDER="${subject_folder}")
set_property(TEST live APPEND PROPERTY ENVIRONMENT ALSOFT_DRIVERS=null)

foreach(test live programs window)
  target_sources(test-${test} PRIVATE support/desktop.cpp)
endforeach()
set_source_files_properties(support/desktop.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test-gameplay PRIVATE ${PROJECT_SOURCE_DIR}/gameplay/src)
target_include_directories(test-window PRIVATE ${PROJECT_SOURCE_DIR}/render/src)
add_dependencies(test-programs tickweave-programs)
# The sanitizers make a playthrough a hundred times slower, so the many playthroughs are left to optimised builds.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME playthroughs COMMAND test-programs [playthroughs])
  set_tests_properties(playthroughs PROPERTIES TIMEOUT 600 ENVIRONMENT
    "TICKWEAVE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};TICKWEAVE_FIXTURES=${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
  add_test(NAME ten-thousand-chains-of-patches COMMAND test-gameplay [chains])
  add_test(NAME ten-thousand-games-of-behaviours COMMAND test-gameplay [zoo])
  add_test(NAME memory-stays-flat COMMAND test-coro [memory])
  # A count, not a timing. Under AddressSanitizer there is no pool to keep frames off the heap.
  add_test(NAME steady-frames-do-not-allocate COMMAND tickweave-bench allocations)
  set_tests_properties(steady-frames-do-not-allocate PROPERTIES PASS_REGULAR_EXPRESSION "\n1 targets met, 0 missed")
  tickweave_tests(demo tickweave_demo_game)
  target_compile_definitions(test-demo PRIVATE TICKWEAVE_DOCS="${PROJECT_SOURCE_DIR}/docs")
endif()
add_test(NAME a-million-messages COMMAND test-loop [million])
# Mesa and OpenAL keep memory until the process ends.
set_property(TEST window APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0 ALSOFT_DRIVERS=null)

set_tests_properties(loop gameplay engine PROPERTIES LABELS threads)
add_custom_target(tickweave-threaded-tests DEPENDS test-loop test-gameplay test-engine)
