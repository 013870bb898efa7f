find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB demo_sources CONFIGURE_DEPENDS demo/*.cpp)
tickweave_program(demo SOURCES ${demo_sources} LINK tickweave::engine tickweave::sfml CLI11::CLI11 fmt::fmt)
tickweave_program(mapview SOURCES mapview.cpp LINK tickweave::engine tickweave::sfml CLI11::CLI11)
