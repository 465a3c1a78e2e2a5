find_package(CLI11 2.1 REQUIRED)

merlon_layer(cli PROGRAM merlon-cli USES operations editor PRIVATE CLI11::CLI11 Qt6::Core)
# The browser has its own build of this. Here it is compiled only to be checked.
merlon_layer(engine USES sim)
if(MERLON_GUI)
  merlon_layer(gui PROGRAM merlon USES shell)
endif()
