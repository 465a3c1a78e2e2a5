# Builds the browser player, which is core/sim as WebAssembly inside one script, into merlon_storage.
find_program(WASM_CXX NAMES clang++-14 clang++ REQUIRED)
find_program(NPM npm REQUIRED)
set(player ${CMAKE_CURRENT_LIST_DIR})
set(built ${PROJECT_BINARY_DIR}/player)
file(MAKE_DIRECTORY ${built})

file(GLOB engine CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/script/*.cpp ${PROJECT_SOURCE_DIR}/core/sim/*.cpp ${PROJECT_SOURCE_DIR}/app/engine/*.cpp)
file(GLOB engine_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/sim/*.h ${PROJECT_SOURCE_DIR}/core/script/*.h
     ${PROJECT_SOURCE_DIR}/core/base/wall_panel.h ${PROJECT_SOURCE_DIR}/core/base/light_styles.h)
set(exports engineInbox engineLoad engineShape engineBegin engineTics engineStep engineReport engineNews enginePaint
            engineType engineScreen engineGauges engineVoices engineStartGame engineLevel engineLeave engineRestartLevel engineSave
            engineInventory engineTally engineParting engineMap)
list(TRANSFORM exports PREPEND -Wl,--export=)
merlon_write_unit(${built}/engine.cpp ${engine})
add_custom_command(OUTPUT ${built}/engine.wasm DEPENDS ${built}/engine.cpp ${engine} ${engine_headers} VERBATIM
  COMMAND ${WASM_CXX} --target=wasm32-wasi -mexec-model=reactor -std=c++20 -O2 -fno-exceptions -ffp-contract=off
          -I${PROJECT_SOURCE_DIR} -Wl,--strip-all,--stack-first,-z,stack-size=524288 ${exports} ${built}/engine.cpp
          -o ${built}/engine.wasm)

add_custom_command(OUTPUT ${built}/installed DEPENDS ${player}/package-lock.json VERBATIM
  COMMAND ${NPM} ci --prefix ${player} --ignore-scripts --no-audit --no-fund
  COMMAND ${CMAKE_COMMAND} -E touch ${built}/installed)

file(GLOB scripts CONFIGURE_DEPENDS ${player}/src/*.ts ${PROJECT_SOURCE_DIR}/resources/shaders/*.*)
add_custom_command(OUTPUT ${built}/player.js DEPENDS ${scripts} ${built}/engine.wasm ${built}/installed VERBATIM
  COMMAND ${player}/node_modules/.bin/esbuild ${player}/src/main.ts --bundle --minify --target=es2022 --log-level=warning
          --alias:engine.wasm=${built}/engine.wasm --loader:.wasm=binary --loader:.glsl=text --loader:.vert=text
          --loader:.frag=text --outfile=${built}/player.js)

file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
string(REGEX MATCH "Permission.*" MERLON_PERMISSION "${licence}")
configure_file(${player}/notices.txt ${built} @ONLY)
file(READ ${built}/notices.txt MERLON_NOTICES)
configure_file(${player}/page.html ${built} @ONLY)
qt_add_resources(merlon_storage player PREFIX /player BASE ${built} FILES ${built}/player.js ${built}/page.html)
