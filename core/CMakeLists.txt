find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
find_library(LIBZIP zip REQUIRED)
find_package(meshoptimizer REQUIRED GLOBAL)
find_package(PNG REQUIRED GLOBAL)
find_package(TIFF REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_package(LibLZMA REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
# Only its headers: the library is loaded when a level has a light.
find_path(EMBREE_INCLUDE embree3/rtcore.h REQUIRED)
find_library(TINYGLTF tinygltf REQUIRED)

merlon_precompiled(core_headers)
merlon_layer(base PRIVATE ${CMAKE_DL_LIBS})
merlon_layer(geometry USES base PUBLIC Eigen3::Eigen PRECOMPILED core_headers)
merlon_layer(level USES geometry PRECOMPILED core_headers)
merlon_layer(terrain USES level PRECOMPILED core_headers)
# Its loops over rows of samples are written to be vectorised, which GCC does only from -O3.
target_compile_options(merlon_terrain PRIVATE $<$<CONFIG:Release>:-O3>)
merlon_layer(topology USES terrain PRECOMPILED core_headers)
merlon_layer(script USES base)
merlon_layer(sim USES script)
# A fused multiply and add rounds differently, and the browser has none.
target_compile_options(merlon_sim PRIVATE -ffp-contract=off)
target_compile_options(merlon_script PRIVATE -ffp-contract=off)
merlon_layer(game USES level sim PRECOMPILED core_headers)
merlon_layer(assets USES geometry PRECOMPILED core_headers)
merlon_layer(edit USES topology game assets script PRECOMPILED core_headers)
merlon_layer(solids USES script assets PRECOMPILED core_headers)
merlon_layer(formats USES terrain game assets solids PUBLIC nlohmann_json::nlohmann_json
             PRIVATE ${LIBZIP} ${TINYGLTF} Qt6::Gui PNG::PNG TIFF::TIFF ZLIB::ZLIB LibLZMA::LibLZMA
             PRECOMPILED core_headers)
merlon_layer(scene USES topology assets game PRECOMPILED core_headers)
merlon_layer(render USES scene PRECOMPILED core_headers)
merlon_layer(compile USES scene sim PRIVATE Threads::Threads PRECOMPILED core_headers)
# Without inlining, Eigen makes a bake too slow for the tests under the sanitizers.
target_compile_options(merlon_compile PRIVATE $<$<CONFIG:Debug>:-O2>)
target_include_directories(merlon_compile SYSTEM PRIVATE ${EMBREE_INCLUDE})
merlon_layer(checks USES edit compile PRECOMPILED core_headers)
merlon_layer(export USES formats edit render compile
             PRIVATE ${LIBZIP} ${TINYGLTF} ZLIB::ZLIB meshoptimizer::meshoptimizer PRECOMPILED core_headers)
merlon_layer(storage USES export checks PRIVATE Qt6::Core PRECOMPILED core_headers)
merlon_layer(operations USES storage PRIVATE Qt6::Core PRECOMPILED core_headers)
merlon_layer(editor USES edit render compile PRECOMPILED core_headers)
merlon_embed(merlon_storage kit)
merlon_embed(merlon_storage cast)
merlon_embed(merlon_storage sounds)
merlon_embed(merlon_storage textures)
merlon_embed(merlon_storage definitions)
merlon_embed(merlon_storage games)
merlon_embed(merlon_storage licences)
merlon_embed(merlon_storage godot)
include(${PROJECT_SOURCE_DIR}/app/player/player.cmake)

# All of the above as one shared library, of which only what core/api/merlon declares can be seen.
merlon_layer(api LIBRARY merlon USES operations)
include(GenerateExportHeader)
generate_export_header(merlon_api BASE_NAME merlon EXPORT_FILE_NAME ${PROJECT_BINARY_DIR}/include/merlon/export.h)
target_include_directories(merlon_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>
                           $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(merlon_api PUBLIC cxx_std_20)
target_link_options(merlon_api PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(merlon_api PROPERTIES EXPORT_NAME merlon VERSION ${PROJECT_VERSION} SOVERSION 0
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
