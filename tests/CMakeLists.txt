find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests are many and run briefly: they are not worth optimising. A program and a library can share a precompiled header
# only when both are compiled as a library is.
set(test_options -O0 -fPIC)
merlon_precompiled(test_headers HEADERS <gmock/gmock.h> LIBRARIES GTest::gmock OPTIONS ${test_options})

# Makes a program of GoogleTest's from these sources.
function(merlon_tests target)
  add_executable(${target})
  merlon_sources(${target} ${ARGN})
  target_compile_options(${target} PRIVATE ${test_options})
  target_precompile_headers(${target} REUSE_FROM test_headers)
  target_link_libraries(${target} PRIVATE test_support)
endfunction()

add_library(test_support STATIC support/games.cpp support/levels.cpp support/playing.cpp support/source_path.cpp support/storeys.cpp)
target_link_libraries(test_support PUBLIC merlon_editor merlon_operations GTest::gmock Qt6::Core)
# In that source alone, so that ccache can serve all others in any checkout.
set_source_files_properties(support/source_path.cpp PROPERTIES COMPILE_DEFINITIONS MERLON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
merlon_tests(core_tests ${sources})
target_sources(core_tests PRIVATE fuzz/targets.cpp)
target_link_libraries(core_tests PRIVATE merlon_api rapidcheck Qt6::Gui PkgConfig::ZIP TIFF::TIFF nlohmann_json::nlohmann_json)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS core)
add_test(NAME CommandLine COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/command_line.sh $<TARGET_FILE:merlon_cli>)
set_tests_properties(CommandLine PROPERTIES LABELS core)
add_test(NAME Hardships COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/hardships.sh $<TARGET_FILE:merlon_cli>)
add_test(NAME CommaLocale COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/comma_locale.sh $<TARGET_FILE:core_tests> --gtest_filter=-RandomEdits.*)
add_test(NAME DoomEngines COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/doom_engines.sh $<TARGET_FILE:merlon_cli>)
add_test(NAME RandomWads COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/random_wads.py $<TARGET_FILE:merlon_cli>)
add_test(NAME GltfValidator COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gltf/validate.sh $<TARGET_FILE:merlon_cli>)

add_test(NAME OtherEngines COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/engines/run.sh $<TARGET_FILE:merlon_cli>)

add_executable(tower ${PROJECT_SOURCE_DIR}/packaging/example/tower.cpp)
target_link_libraries(tower PRIVATE merlon_api)

add_executable(replay player/replay.cpp player/bot.cpp)
target_link_libraries(replay PRIVATE merlon_storage Qt6::Core)
add_test(NAME BrowserPlayer COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/player/player.test.mjs)
add_test(NAME PageInChromium COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/player/page.test.mjs)
add_test(NAME PageInFirefox COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/on-display env MERLON_BROWSER=firefox node ${CMAKE_CURRENT_SOURCE_DIR}/player/page.test.mjs)
set_tests_properties(BrowserPlayer PageInChromium PageInFirefox PROPERTIES ENVIRONMENT MERLON_BIN=$<TARGET_FILE_DIR:replay> RUN_SERIAL ON TIMEOUT 600)

if(MERLON_GUI)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS widgets/*.cpp)
  merlon_tests(widget_tests ${sources})
  target_link_libraries(widget_tests PRIVATE merlon_shell Qt6::Test)
  if(MERLON_SANITIZE_THREADS)
    target_sources(widget_tests PRIVATE support/qt_under_tsan.cpp)
    foreach(symbol _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv
                   _ZN11QThreadPool5startEP9QRunnablei _ZN11QThreadPool11waitForDoneEi _ZN11QThreadPoolD1Ev)
      target_link_options(widget_tests PRIVATE LINKER:--wrap=${symbol})
    endforeach()
  else()
    # Compiled only to be checked.
    add_library(qt_under_tsan OBJECT EXCLUDE_FROM_ALL support/qt_under_tsan.cpp)
    target_link_libraries(qt_under_tsan PRIVATE Qt6::Core)
  endif()
  add_test(NAME Widgets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/on-display $<TARGET_FILE:widget_tests>)
  add_test(NAME Desktop COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/desktop.sh $<TARGET_FILE_DIR:merlon_gui>)
  set_tests_properties(Widgets PROPERTIES LABELS widgets RUN_SERIAL ON TIMEOUT 1200)
  # Mesa and Qt3D keep what they allocate until the end.
  set_tests_properties(Widgets PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

# Only ./dev fuzz links it with libFuzzer. Otherwise it is compiled to be checked.
if(MERLON_FUZZ)
  add_executable(fuzzer fuzz/main.cpp fuzz/targets.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT EXCLUDE_FROM_ALL fuzz/main.cpp)
endif()
target_link_libraries(fuzzer PRIVATE merlon_operations Qt6::Core)

if(MERLON_BENCHMARKS)
  add_executable(editor_bench)
  merlon_sources(editor_bench bench/editor/main.cpp bench/editor/levels.cpp)
  target_link_libraries(editor_bench PRIVATE merlon_shell Qt6::Test)
  find_package(benchmark REQUIRED)
  set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
  find_package(CGAL REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(benchmarks support/source_path.cpp)
  merlon_sources(benchmarks ${sources})
  target_link_libraries(benchmarks PRIVATE merlon_editor merlon_operations benchmark::benchmark CGAL::CGAL Qt6::Core)
endif()
