# CPack runs this on what it has packed. It always gives a library's package scripts that call ldconfig, which on Debian
# is the trigger's job.
list(FILTER CPACK_PACKAGE_FILES INCLUDE REGEX "/libmerlon0_[^/]*\\.deb$")
foreach(package IN LISTS CPACK_PACKAGE_FILES)
  execute_process(COMMAND dpkg-deb --raw-extract ${package} ${package}.files COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE ${package}.files/DEBIAN/postinst ${package}.files/DEBIAN/postrm)
  execute_process(COMMAND dpkg-deb --root-owner-group --build ${package}.files ${package} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
