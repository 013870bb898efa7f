find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

tickweave_program(bench
  SOURCES asio_peer.cpp bare_peer.cpp drawing.cpp main.cpp report.cpp scheduling.cpp tickweave_contestant.cpp
  LINK tickweave::engine CLI11::CLI11 fmt::fmt)

# GCC reports a false alarm inside Asio's parallel groups.
set_source_files_properties(asio_peer.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# A peer that is not installed is named and skipped.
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
