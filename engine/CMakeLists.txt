if("engine" IN_LIST tickweave_built)
  find_package(CLI11 REQUIRED)
  tickweave_library(engine
    src/animate.cpp src/collision.cpp src/engine.cpp src/mixer.cpp src/objectives.cpp src/playback.cpp
    src/player_saves.cpp src/standard_services.cpp
    src/run/flags.cpp src/run/run.cpp
    src/ui/dialogue.cpp src/ui/menu.cpp src/ui/menu_layout.cpp src/ui/ui.cpp)
  target_include_directories(tickweave_engine PRIVATE src)
  target_link_libraries(tickweave_engine
    PUBLIC tickweave::gameplay tickweave::loop tickweave::render PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
endif()

if("inspector" IN_LIST tickweave_built)
  tickweave_library(inspector
    src/inspector/frames_panel.cpp src/inspector/imgui_layer.cpp src/inspector/inspector.cpp src/inspector/quests_panel.cpp
    src/inspector/state_panels.cpp src/inspector/tasks_panel.cpp src/inspector/timeline_bar.cpp src/inspector/tree_view.cpp)
  target_include_directories(tickweave_inspector PRIVATE src)
  target_compile_definitions(tickweave_inspector INTERFACE TICKWEAVE_INSPECTOR)
  target_link_libraries(tickweave_inspector PUBLIC tickweave::engine PkgConfig::imgui PRIVATE OpenGL::GL)
endif()

if("live" IN_LIST tickweave_built)
  set(both_sides src/live/channel.cpp src/live/stream_posix.cpp)
  tickweave_library(live ${both_sides} src/live/session.cpp)
  target_include_directories(tickweave_live PRIVATE src)
  target_compile_definitions(tickweave_live INTERFACE TICKWEAVE_LIVE)
  target_link_libraries(tickweave_live PUBLIC tickweave::inspector)

  add_executable(tickweave-live ${both_sides}
    src/live/tool/child_posix.cpp src/live/tool/frame_x11.cpp src/live/tool/main.cpp src/live/tool/supervisor.cpp
    src/live/tool/watcher.cpp)
  target_include_directories(tickweave-live PRIVATE src)
  target_link_libraries(tickweave-live PRIVATE tickweave::core CLI11::CLI11 X11::X11)
  tickweave_own_flags(tickweave-live)
  tickweave_compile_in_batches(tickweave-live 8)
  set_source_files_properties(src/live/tool/frame_x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # For the macros of Xlib.
endif()

# Another project builds these only if it uses them.
foreach(target tickweave_inspector tickweave_live tickweave-live)
  if(TARGET ${target} AND NOT PROJECT_IS_TOP_LEVEL AND NOT TICKWEAVE_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
