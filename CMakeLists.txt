cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel")
# The version and its day are those of the changelog's first heading.
file(STRINGS ${CMAKE_CURRENT_SOURCE_DIR}/CHANGELOG.md release REGEX "^## " LIMIT_COUNT 1)
if(NOT release MATCHES "^## ([0-9]+\\.[0-9]+\\.[0-9]+) \\(([0-9-]+)\\)$")
  message(FATAL_ERROR "The first heading of CHANGELOG.md must be like this one: ## 1.2.3 (2030-01-31)")
endif()
set(MERLON_RELEASE_DAY ${CMAKE_MATCH_2})
project(Merlon VERSION ${CMAKE_MATCH_1} LANGUAGES CXX)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS CHANGELOG.md)
include(GNUInstallDirs)

option(MERLON_GUI "Build the editor as well as the command line" ON)
option(MERLON_TESTS "Build the tests" OFF)
option(MERLON_BENCHMARKS "Build the benchmarks, which need CGAL" OFF)
option(MERLON_UNITY "Compile each target's sources as one unit, which makes a whole build far quicker" ON)
option(MERLON_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MERLON_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(MERLON_FUZZ "Build for libFuzzer, with Clang" OFF)
option(MERLON_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  # The settings let ccache reuse objects that were built with precompiled headers, and in another checkout. With the
  # last two a miss costs no extra run of the preprocessor, and a precompiled header is hashed only once.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      CCACHE_DEPEND=1 CCACHE_INODECACHE=1 ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD AND LINUX)
  add_link_options(-fuse-ld=mold)
endif()

# Records are filled with designated initialisers that leave the other fields at their defaults.
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -fno-semantic-interposition
                      $<$<BOOL:${MERLON_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives these falsely for the standard library's strings, vectors and optionals (bugs 105329, 107852, 80635).
  add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overflow -Wno-maybe-uninitialized)
endif()
if(WIN32)
  # A unit of many sources has more sections than the usual format can count, and threads get the stack that Linux gives.
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(LINKER:--stack,8388608)
  enable_language(RC)
  # What /usr/include is on Linux.
  include_directories(SYSTEM ${CMAKE_PREFIX_PATH}/include)
endif()
if(MERLON_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(MERLON_SANITIZE_THREADS)
  # GCC warns of the fences in Qt's headers, which ThreadSanitizer does not follow.
  add_compile_options(-fsanitize=thread $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
  add_link_options(-fsanitize=thread)
endif()
if(MERLON_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
add_compile_definitions(QT_NO_KEYWORDS)
include_directories(${PROJECT_SOURCE_DIR})

find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui)
if(WIN32)
  # Qt defines these for its users, and a precompiled header serves only those who agree with it on them.
  add_compile_definitions($<TARGET_PROPERTY:Qt6::Platform,INTERFACE_COMPILE_DEFINITIONS>)
endif()

include(core/targets.cmake)

add_subdirectory(core)
if(MERLON_GUI)
  add_subdirectory(widgets)
endif()
add_subdirectory(app)
add_subdirectory(packaging)
if(MERLON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
