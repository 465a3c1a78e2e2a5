# Gives the programs what Windows reads from them, and makes the installer's helper. package.sh does the rest.
find_program(ICOTOOL icotool REQUIRED)
set(icon ${here}/merlon.ico)
add_custom_command(OUTPUT ${icon} DEPENDS icons ${logo} VERBATIM
  COMMAND ${ICOTOOL} --create --output ${icon} 16.png 24.png 32.png 48.png 64.png --raw=256.png)
add_custom_target(windows_icon DEPENDS ${icon})

function(merlon_windows_resources target description)
  set(icon ${PROJECT_BINARY_DIR}/packaging/merlon.ico)
  set(manifest ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.manifest)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.rc ${target}.rc @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
  add_dependencies(${target} windows_icon)
endfunction()

merlon_windows_resources(merlon_cli "Merlon's command line")
merlon_windows_resources(merlon_gui "Merlon")
# It opens no console.
set_target_properties(merlon_gui PROPERTIES WIN32_EXECUTABLE ON)

add_executable(path_entry WIN32 ${CMAKE_CURRENT_LIST_DIR}/path_entry.cpp)
target_link_options(path_entry PRIVATE -static -municode -s)
