find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent Network 3DCore 3DRender)

# Those of Qt's classes that most of the layers use.
merlon_precompiled(widget_headers LIBRARIES Qt6::Widgets Qt6::Concurrent
                   HEADERS <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QDialog> <QDialogButtonBox> <QDir>
                           <QDoubleSpinBox> <QFileDialog> <QKeyEvent> <QLabel> <QLineEdit> <QListWidget> <QMimeData>
                           <QPainter> <QPushButton> <QSettings> <QTimer> <QToolButton>)
merlon_layer(framework USES editor operations PUBLIC Qt6::Widgets Qt6::Concurrent PRECOMPILED widget_headers)
merlon_layer(plan USES framework PRECOMPILED widget_headers)
merlon_layer(viewport USES framework PRIVATE Qt6::3DCore Qt6::3DRender PRECOMPILED widget_headers)
merlon_layer(panels USES framework PRECOMPILED widget_headers)
merlon_layer(dialogs USES framework PRECOMPILED widget_headers)
merlon_layer(shell USES plan viewport panels dialogs PUBLIC Qt6::Network PRECOMPILED widget_headers)
merlon_embed(merlon_viewport shaders)
merlon_embed(merlon_shell examples)
merlon_embed(merlon_panels prefabs)

# Icons are drawn at build time, so that the editor needs no SVG library. A cross build is given the native build's tool.
if(CMAKE_CROSSCOMPILING)
  add_executable(draw_icon IMPORTED GLOBAL)
  set_target_properties(draw_icon PROPERTIES IMPORTED_LOCATION ${MERLON_DRAW_ICON})
else()
  find_package(Qt6 6.4 REQUIRED COMPONENTS Svg)
  add_executable(draw_icon ${PROJECT_SOURCE_DIR}/resources/draw_icon.cpp)
  target_link_libraries(draw_icon PRIVATE Qt6::Svg)
endif()
set(drawn ${CMAKE_CURRENT_BINARY_DIR}/icons)
file(MAKE_DIRECTORY ${drawn})
file(GLOB drawings CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
foreach(drawing IN LISTS drawings)
  cmake_path(GET drawing STEM name)
  add_custom_command(OUTPUT ${drawn}/${name}.png COMMAND draw_icon ${drawing} 120 ${drawn}/${name}.png DEPENDS ${drawing} VERBATIM)
  list(APPEND pictures ${drawn}/${name}.png)
endforeach()
qt_add_resources(merlon_framework icons PREFIX /icons BASE ${drawn} FILES ${pictures})
