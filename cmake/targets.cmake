# The flags of tickweave's own code. None of them reaches a project that links it.
function(tickweave_own_flags target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-add would round differently from one compiler to the next, and break replays.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    if(PROJECT_IS_TOP_LEVEL)
      target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion $<$<BOOL:${TICKWEAVE_STRICT}>:-Werror>)
    endif()
  endif()
endfunction()

# Compiles a target's sources a batch at a time. Most of a small file's time goes to the standard headers, and to templates
# that its neighbours instantiate too. So a name in an unnamed namespace must be unique within its target.
function(tickweave_compile_in_batches target size)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TICKWEAVE_BATCHES} UNITY_BUILD_BATCH_SIZE ${size})
  # GCC takes a source that a batch includes for a header, and warns of its unnamed namespace.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Adds tickweave::<name>, with the public headers of the current folder.
function(tickweave_library name)
  add_library(tickweave_${name} STATIC ${ARGN})
  add_library(tickweave::${name} ALIAS tickweave_${name})
  target_compile_features(tickweave_${name} PUBLIC cxx_std_23)
  target_include_directories(tickweave_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(tickweave_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  # So that it can go into a shared library, and still inline its own functions.
  target_compile_options(tickweave_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
  tickweave_own_flags(tickweave_${name})
  tickweave_compile_in_batches(tickweave_${name} 21)
endfunction()

function(tickweave_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(tickweave-${name} ${arg_SOURCES})
  target_link_libraries(tickweave-${name} PRIVATE ${arg_LINK})
  tickweave_own_flags(tickweave-${name})
  add_dependencies(tickweave-programs tickweave-${name})
endfunction()
