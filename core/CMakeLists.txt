tickweave_library(core
  src/archive/archive.cpp src/archive/name_table.cpp src/archive/record_cursor.cpp src/archive/tokens.cpp
  src/archive/token_writer.cpp src/archive/wire.cpp
  src/controls.cpp src/files_posix.cpp src/maths.cpp src/result.cpp src/text.cpp src/time.cpp
  src/type_id.cpp)
target_link_libraries(tickweave_core PUBLIC tl::expected)
target_include_directories(tickweave_core SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
