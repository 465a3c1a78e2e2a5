# What is installed on Linux alone, and the packages that CPack makes there.
set(MERLON_MAINTAINER "The Merlon authors <merlon@example.org>" CACHE STRING "Whom the Debian packages name")
set(id org.merlon.Merlon)
find_program(GZIP gzip REQUIRED)
execute_process(COMMAND date --utc --rfc-email --date ${MERLON_RELEASE_DAY} OUTPUT_VARIABLE MERLON_RELEASE_TIME
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Installs a template with its @variables@ filled in, packed as man pages and change logs are.
function(merlon_install_packed template name destination)
  configure_file(${template} ${name} @ONLY)
  execute_process(COMMAND ${GZIP} -9nkf ${here}/${name} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${here}/${name}.gz DESTINATION ${destination} ${ARGN})
endfunction()

merlon_install_packed(desktop/merlon-cli.1 merlon-cli.1 ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES desktop/completion.bash DESTINATION ${data}/bash-completion/completions RENAME merlon-cli)
install(FILES desktop/merlon.xml DESTINATION ${data}/mime/packages)
install(FILES desktop/merlon.thumbnailer DESTINATION ${data}/thumbnailers)

if(MERLON_GUI)
  merlon_install_packed(desktop/merlon.1 merlon.1 ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES desktop/completion.bash DESTINATION ${data}/bash-completion/completions RENAME merlon)
  install(FILES desktop/${id}.desktop DESTINATION ${data}/applications)
  configure_file(desktop/${id}.metainfo.xml . @ONLY)
  install(FILES ${here}/${id}.metainfo.xml DESTINATION ${data}/metainfo)
  foreach(size IN LISTS icon_sizes)
    install(FILES ${here}/${size}.png DESTINATION ${data}/icons/hicolor/${size}x${size}/apps RENAME ${id}.png)
  endforeach()
  install(FILES ${logo} DESTINATION ${data}/icons/hicolor/scalable/apps RENAME ${id}.svg)
endif()

file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
string(REGEX MATCH "Permission.*\\." permission "${licence}")
string(REPLACE "\n\n" "\n.\n" permission "${permission}")
string(REPLACE "\n" "\n " MERLON_INDENTED_PERMISSION "${permission}")
configure_file(copyright . @ONLY)
foreach(pair "merlon;program" "libmerlon0;library" "libmerlon-dev;development")
  list(POP_FRONT pair package component)
  install(FILES ${here}/copyright DESTINATION ${data}/doc/${package} COMPONENT ${component})
  merlon_install_packed(debian/changelog changelog ${data}/doc/${package} COMPONENT ${component})
endforeach()
foreach(library libeigen3 nlohmann-json3 libcli11 libstb libutfcpp)
  install(FILES /usr/share/doc/${library}-dev/copyright DESTINATION ${notices} RENAME ${library}.txt OPTIONAL)
  install(FILES /usr/share/doc/${library}-dev/copyright DESTINATION ${data}/doc/libmerlon0/third-party RENAME ${library}.txt
          OPTIONAL COMPONENT library)
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/player/notices.txt DESTINATION ${data}/doc/libmerlon0/third-party RENAME browser-player.txt
        COMPONENT library)

set(CPACK_PACKAGE_NAME merlon)
set(CPACK_PACKAGE_CONTACT ${MERLON_MAINTAINER})
set(CPACK_PACKAGE_FILE_NAME merlon-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/archive/bundle.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/repack.cmake)
set(CPACK_MERLON_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME merlon)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
# Plug-ins and programs, which no search of the libraries finds.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "qt6-image-formats-plugins, qt6-qpa-plugins, libgl1-mesa-dri, libembree3-3, zdbsp")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "xdg-utils, libsdl2-mixer-2.0-0")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "freedoom, dsda-doom")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "sector editor with a live 3D view
Merlon makes levels for retro shooters and Doom. Walls are drawn in a plan and
seen at once in 3D, with models, terrain and lights. A level is released as a
web page, a glTF model or a WAD.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libmerlon0)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/triggers)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "qt6-image-formats-plugins, libembree3-3, zdbsp")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_BREAKS "merlon (<< 0.2.0)")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_REPLACES "merlon (<< 0.2.0)")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "library that makes Merlon levels
It builds, checks, converts and publishes levels for retro shooters and Doom,
and needs neither the editor nor a display.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libmerlon-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libmerlon0 (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "headers for programs that make Merlon levels
The C++ headers, CMake package and an example for Merlon's library, which
builds, checks, converts and publishes levels without the editor.")
include(CPack)
