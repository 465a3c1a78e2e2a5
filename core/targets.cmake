# The functions with which every CMakeLists.txt makes its targets.

# Writes a source that includes all of these. CMake's own unity files are not used, because their absolute paths would
# keep ccache from serving another checkout.
function(merlon_write_unit unit)
  set(includes "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(APPEND includes "#include \"${source}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}")
endfunction()

# Gives the target these sources, as one translation unit unless MERLON_UNITY is off: most of a source's cost is the
# headers and templates that it shares with its neighbours. So no two of them may declare one name in unnamed namespaces.
function(merlon_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  if(MERLON_UNITY)
    list(FILTER ARGN INCLUDE REGEX "\\.cpp$")
    set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
    merlon_write_unit(${PROJECT_BINARY_DIR}/unity/${target}.cpp ${ARGN})
    target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/unity/${target}.cpp)
  endif()
endfunction()

# Makes a target that only precompiles HEADERS, after the standard library's and Eigen's, for others to reuse. Those must
# have its OPTIONS, and define what its LIBRARIES do.
function(merlon_precompiled target)
  cmake_parse_arguments(PARSE_ARGV 1 PRECOMPILED "" "" "HEADERS;LIBRARIES;OPTIONS")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(${target} PRIVATE Eigen3::Eigen ${PRECOMPILED_LIBRARIES})
  target_compile_options(${target} PRIVATE ${PRECOMPILED_OPTIONS})
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <mutex> <optional>
                            <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <Eigen/Geometry>
                            ${PRECOMPILED_HEADERS})
endfunction()

# Makes the target merlon_<name> from every source under <folder>. USES names the layers that it may use, and with them
# whatever they use; .ci/check_includes.py reads the list that this writes. PRECOMPILED names a target of merlon_precompiled.
file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "")
function(merlon_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "PROGRAM;LIBRARY;PRECOMPILED" "USES;PUBLIC;PRIVATE")
  cmake_path(GET folder FILENAME name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME parent)
  if(LAYER_PROGRAM)
    add_executable(merlon_${name})
  elseif(LAYER_LIBRARY)
    add_library(merlon_${name} SHARED)
  else()
    add_library(merlon_${name} STATIC)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  merlon_sources(merlon_${name} ${sources})
  set(users PUBLIC)
  if(LAYER_PROGRAM OR LAYER_LIBRARY)
    set_target_properties(merlon_${name} PROPERTIES OUTPUT_NAME ${LAYER_PROGRAM}${LAYER_LIBRARY})
    target_compile_definitions(merlon_${name} PRIVATE MERLON_VERSION="${PROJECT_VERSION}")
    set(users PRIVATE)
  endif()
  list(JOIN LAYER_USES " " uses)
  file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "${parent}/${folder} ${uses}\n")
  list(TRANSFORM LAYER_USES PREPEND merlon_)
  target_link_libraries(merlon_${name} ${users} ${LAYER_USES} ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
  if(LAYER_PRECOMPILED)
    target_precompile_headers(merlon_${name} REUSE_FROM ${LAYER_PRECOMPILED})
  endif()
endfunction()

# Builds the files under resources/<folder> into the target, as :/<folder>/...
function(merlon_embed target folder)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*.*)
  qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
endfunction()
