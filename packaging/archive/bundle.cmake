# CPack runs this on what it is about to pack.
if(CPACK_GENERATOR STREQUAL TGZ)
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/bundle.sh ${CPACK_TEMPORARY_DIRECTORY} ${CPACK_MERLON_QT_PLUGINS}
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
