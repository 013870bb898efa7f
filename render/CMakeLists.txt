if("render" IN_LIST tickweave_built)
  tickweave_library(render
    src/blend.cpp src/built_in_font.cpp src/canvas.cpp src/dirty_region.cpp src/draw_order.cpp
    src/filters.cpp src/freetype_font.cpp
    src/image.cpp src/map_tracker.cpp src/png.cpp src/sampling.cpp src/stage.cpp src/text_layout.cpp src/tile_map.cpp
    src/trackers.cpp src/content/cell_data.cpp src/content/fields.cpp src/content/map_reader.cpp src/content/sheet.cpp
    src/content/tiled_document.cpp src/content/tiled_objects.cpp src/content/tilesets.cpp)
  set_source_files_properties(src/blend.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Highway includes it again.
  # Unoptimised and under the sanitizers, a frame of the demo takes 30 ms to draw.
  target_compile_options(tickweave_render PRIVATE $<$<CONFIG:Checked>:-O1>)
  target_include_directories(tickweave_render PRIVATE src)
  target_link_libraries(tickweave_render PUBLIC tickweave::core PRIVATE
    hwy::hwy PNG::PNG Freetype::Freetype ZLIB::ZLIB zstd::libzstd_shared pugixml::pugixml PkgConfig::nettle
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

if("sfml" IN_LIST tickweave_built)
  tickweave_library(sfml src/sfml/desktop.cpp src/sfml/sound.cpp src/sfml/translator.cpp src/sfml/window.cpp)
  set_source_files_properties(src/sfml/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # For the macros of Xlib.
  target_link_libraries(tickweave_sfml PUBLIC tickweave::render ${tickweave_sfml_libraries}
    PRIVATE $<TARGET_NAME_IF_EXISTS:X11::X11>)
endif()
