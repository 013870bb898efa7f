# The check of the installed package builds this too.
foreach(name emitter listener)
  add_library(${name} SHARED ${name}.cpp)
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(${name} PUBLIC tickweave::gameplay)
endforeach()
add_executable(test-libraries main.cpp)
target_link_libraries(test-libraries PRIVATE emitter listener)
add_test(NAME events-cross-shared-libraries COMMAND test-libraries)
# Each library has its own copy of tickweave, by design. At this level ASan objects only if the copies differ in size.
set_tests_properties(events-cross-shared-libraries PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_odr_violation=1)
