if("engine" IN_LIST tickweave_built)
  find_package(CLI11 REQUIRED)
  tickweave_library(engine
    src/animate.cpp src/collision.cpp src/engine.cpp src/mixer.cpp src/objectives.cpp src/overlay.cpp src/playback.cpp
    src/player_saves.cpp src/standard_services.cpp
    src/run/flags.cpp src/run/run.cpp
    src/ui/dialogue.cpp src/ui/menu.cpp src/ui/menu_layout.cpp src/ui/ui.cpp)
  target_include_directories(tickweave_engine PRIVATE src)
  target_link_libraries(tickweave_engine
    PUBLIC tickweave::gameplay tickweave::loop tickweave::render PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
endif()
