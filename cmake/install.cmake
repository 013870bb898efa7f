include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickweave)
foreach(component ${tickweave_built})
  install(TARGETS tickweave_${component} EXPORT ${component}-targets)
  install(EXPORT ${component}-targets NAMESPACE tickweave:: DESTINATION ${config_folder})
endforeach()
install(DIRECTORY core/include/ coro/include/ render/include/ gameplay/include/ engine/include/ TYPE INCLUDE)

configure_package_config_file(cmake/tickweave-config.cmake.in tickweave-config.cmake INSTALL_DESTINATION ${config_folder}
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(tickweave-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/compilers.cmake cmake/dependencies.cmake cmake/live.cmake ${PROJECT_BINARY_DIR}/tickweave-config.cmake
  ${PROJECT_BINARY_DIR}/tickweave-config-version.cmake DESTINATION ${config_folder})

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET tickweave-live)
  install(TARGETS tickweave-live)
endif()

if(TARGET tickweave-demo)
  add_custom_target(tickweave-installed DEPENDS tickweave-demo tickweave-live tickweave_live tickweave-mapview tickweave-save)
  install(TARGETS tickweave-mapview tickweave-save)
  # The demo looks for its assets beside itself, so both go into a folder of their own, with a link from bin.
  set(demo_folder ${CMAKE_INSTALL_LIBEXECDIR}/tickweave)
  install(TARGETS tickweave-demo DESTINATION ${demo_folder})
  install(DIRECTORY examples/demo/assets/ DESTINATION ${demo_folder}/tickweave-demo-assets)
  file(RELATIVE_PATH to_demo ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/tickweave/tickweave-demo)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
  file(CREATE_LINK ${to_demo} ${PROJECT_BINARY_DIR}/links/tickweave-demo SYMBOLIC)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/links/ TYPE BIN)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "${PROJECT_SOURCE_DIR}/build/")
  include(CPack)
endif()
