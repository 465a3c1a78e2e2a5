find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_package(meshoptimizer REQUIRED GLOBAL)
find_package(PNG REQUIRED GLOBAL)
find_package(TIFF REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_library(TINYGLTF tinygltf REQUIRED)

merlon_precompiled(core_headers)
merlon_layer(base)
merlon_layer(geometry USES base PUBLIC Eigen3::Eigen PRECOMPILED core_headers)
merlon_layer(level USES geometry PRECOMPILED core_headers)
merlon_layer(terrain USES level PRECOMPILED core_headers)
# Its loops over rows of samples are written to be vectorised, which GCC does only from -O3.
target_compile_options(merlon_terrain PRIVATE $<$<CONFIG:Release>:-O3>)
merlon_layer(topology USES terrain PRECOMPILED core_headers)
merlon_layer(assets USES geometry PRECOMPILED core_headers)
merlon_layer(script USES base)
merlon_layer(edit USES topology assets script PRECOMPILED core_headers)
merlon_layer(solids USES script assets PRECOMPILED core_headers)
merlon_layer(play USES script)
# A fused multiply and add rounds differently, and the browser has none.
target_compile_options(merlon_play PRIVATE -ffp-contract=off)
target_compile_options(merlon_script PRIVATE -ffp-contract=off)
merlon_layer(scene USES topology assets play PRECOMPILED core_headers)
merlon_layer(formats USES edit scene solids PRIVATE nlohmann_json::nlohmann_json PkgConfig::ZIP ${TINYGLTF} Qt6::Gui
             PNG::PNG TIFF::TIFF ZLIB::ZLIB meshoptimizer::meshoptimizer
             PRECOMPILED core_headers)
merlon_layer(checks USES edit scene PRECOMPILED core_headers)
merlon_layer(document USES edit PRECOMPILED core_headers)
merlon_layer(tools USES document scene PRECOMPILED core_headers)
merlon_layer(storage USES formats checks PRIVATE Qt6::Core PRECOMPILED core_headers)
merlon_embed(merlon_storage kit)
merlon_embed(merlon_storage textures)
merlon_embed(merlon_storage definitions)
merlon_embed(merlon_storage licences)
include(${PROJECT_SOURCE_DIR}/app/player/player.cmake)

# All of the above as one shared library, of which only what core/api/merlon declares can be seen.
merlon_layer(api LIBRARY merlon USES storage)
include(GenerateExportHeader)
generate_export_header(merlon_api BASE_NAME merlon EXPORT_FILE_NAME ${PROJECT_BINARY_DIR}/include/merlon/export.h)
target_include_directories(merlon_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>
                           $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(merlon_api PUBLIC cxx_std_20)
target_link_options(merlon_api PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(merlon_api PROPERTIES EXPORT_NAME merlon VERSION ${PROJECT_VERSION} SOVERSION 0
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
