# What is installed on every system. docs/installing.md describes the packages that are made of it.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS merlon_cli)
install(TARGETS merlon_api EXPORT Merlon LIBRARY COMPONENT library NAMELINK_COMPONENT development)
foreach(folder examples kit prefabs textures definitions)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/${folder} DESTINATION ${data}/merlon)
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${data}/merlon/manual)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/merlon/manual REGEX "\\.(sh|mjs)$" EXCLUDE)

if(MERLON_GUI)
  install(TARGETS merlon_gui)
  set(logo ${PROJECT_SOURCE_DIR}/resources/icons/merlon.svg)
  set(icon_sizes 16 24 32 48 64 128 256 512)
  foreach(size IN LISTS icon_sizes)
    add_custom_command(OUTPUT ${size}.png COMMAND draw_icon ${logo} ${size} ${size}.png DEPENDS ${logo} VERBATIM)
    list(APPEND icons ${size}.png)
  endforeach()
  add_custom_target(icons ALL DEPENDS ${icons})

  # The editor finds its manual by the same relative path in the build folder.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${data}/merlon/manual)
  foreach(part README.md CHANGELOG.md LICENSE docs)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/${data}/merlon/manual/${part} SYMBOLIC)
  endforeach()
endif()

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Merlon)
write_basic_package_version_file(MerlonConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT Merlon NAMESPACE Merlon:: FILE MerlonConfig.cmake DESTINATION ${config} COMPONENT development)
install(FILES ${here}/MerlonConfigVersion.cmake DESTINATION ${config} COMPONENT development)
install(FILES ${PROJECT_SOURCE_DIR}/core/api/merlon/level.h ${PROJECT_SOURCE_DIR}/core/base/result.h
              ${PROJECT_BINARY_DIR}/include/merlon/export.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/merlon COMPONENT development)
install(DIRECTORY example DESTINATION ${data}/merlon COMPONENT development)

set(notices ${data}/doc/merlon/third-party)
install(FILES ${PROJECT_BINARY_DIR}/player/notices.txt DESTINATION ${notices} RENAME browser-player.txt)

if(WIN32)
  include(windows/programs.cmake)
else()
  include(linux.cmake)
endif()
