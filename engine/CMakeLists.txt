if("engine" IN_LIST tickweave_built)
  tickweave_library(engine
    src/animate.cpp src/collision.cpp src/engine.cpp src/objectives.cpp src/overlay.cpp src/ui.cpp)
  target_include_directories(tickweave_engine PRIVATE ../gameplay/src)
  target_link_libraries(tickweave_engine PUBLIC tickweave::gameplay tickweave::loop tickweave::render)
endif()
