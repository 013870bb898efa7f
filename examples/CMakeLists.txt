# The benchmarks and tests play it too.
add_library(tickweave_demo_game STATIC
  demo/app.cpp demo/areas.cpp demo/bot.cpp demo/effects.cpp demo/foes.cpp demo/hero.cpp demo/hud.cpp demo/menus.cpp
  demo/people.cpp demo/quests.cpp demo/scenes.cpp demo/view.cpp demo/world.cpp)
target_include_directories(tickweave_demo_game INTERFACE .)
target_link_libraries(tickweave_demo_game PUBLIC tickweave::engine tickweave::sfml)
tickweave_compile_in_batches(tickweave_demo_game 7)
tickweave_own_flags(tickweave_demo_game)

tickweave_program(demo SOURCES demo/main.cpp LINK tickweave_demo_game tickweave::inspector)
set_target_properties(tickweave-demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
tickweave_add_live_build(tickweave-demo tickweave_demo_game)

# A link, so that an edited map or picture needs no build.
set(demo_assets ${PROJECT_BINARY_DIR}/bin/tickweave-demo-assets)
file(REMOVE_RECURSE ${demo_assets})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/demo/assets ${demo_assets} SYMBOLIC COPY_ON_ERROR)

tickweave_program(mapview SOURCES mapview.cpp LINK tickweave::engine tickweave::sfml CLI11::CLI11)
tickweave_program(save SOURCES save.cpp LINK tickweave::gameplay CLI11::CLI11)

foreach(name hello pixels swarm)
  tickweave_program(${name} SOURCES ${name}.cpp LINK tickweave::engine tickweave::sfml)
endforeach()
tickweave_program(console SOURCES console.cpp LINK tickweave::loop)
tickweave_program(saved-quest SOURCES saved_quest.cpp LINK tickweave::gameplay)
tickweave_program(own-simulation SOURCES own_simulation.cpp LINK tickweave::gameplay)
tickweave_program(own-loop SOURCES own_loop.cpp LINK tickweave::coro ${tickweave_sfml_libraries})
tickweave_program(sockets SOURCES sockets.cpp LINK tickweave::loop)
