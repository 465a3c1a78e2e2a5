cmake_minimum_required(VERSION 3.25)
project(Merlon VERSION 0.1.0 LANGUAGES CXX)

option(MERLON_GUI "Build the editor as well as the command line" ON)
option(MERLON_TESTS "Build the tests" ON)
option(MERLON_BENCHMARKS "Build the benchmarks, which need CGAL" OFF)
option(MERLON_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MERLON_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  # The settings let ccache reuse objects that were built with precompiled headers, and in another checkout.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Records are filled with designated initialisers that leave the other fields at their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -fno-semantic-interposition
                    $<$<BOOL:${MERLON_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives these falsely for the standard library's strings, vectors and optionals (bugs 105329, 107852, 80635).
  add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overflow -Wno-maybe-uninitialized)
endif()
if(MERLON_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
add_compile_definitions(QT_NO_KEYWORDS)
include_directories(${PROJECT_SOURCE_DIR})

find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui)

# Makes the target merlon_<name> from every source under <folder>. USES names the layers that it may use, and
# with them whatever they use; .ci/check-includes reads the list that this writes. PRECOMPILE names heavy headers.
file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "")
function(merlon_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "PROGRAM" "USES;PUBLIC;PRIVATE;PRECOMPILE")
  cmake_path(GET folder FILENAME name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME parent)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  if(LAYER_PROGRAM)
    add_executable(merlon_${name} ${sources})
    set_target_properties(merlon_${name} PROPERTIES OUTPUT_NAME ${LAYER_PROGRAM})
    target_compile_definitions(merlon_${name} PRIVATE MERLON_VERSION="${PROJECT_VERSION}")
  else()
    add_library(merlon_${name} STATIC ${sources})
  endif()
  list(JOIN LAYER_USES " " uses)
  file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "${parent}/${folder} ${uses}\n")
  list(TRANSFORM LAYER_USES PREPEND merlon_)
  target_link_libraries(merlon_${name} PUBLIC ${LAYER_USES} ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
  if(LAYER_PRECOMPILE)
    target_precompile_headers(merlon_${name} PRIVATE ${LAYER_PRECOMPILE})
  endif()
endfunction()

# Builds the files under resources/<folder> into the target, as :/<folder>/...
function(merlon_embed target folder)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*.*)
  qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
endfunction()

set(STANDARD_HEADERS <algorithm> <array> <cmath> <functional> <map> <memory> <mutex> <optional> <set> <span> <string>
    <unordered_map> <unordered_set> <variant> <vector>)

add_subdirectory(core)
if(MERLON_GUI)
  add_subdirectory(widgets)
endif()
add_subdirectory(app)
if(MERLON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
