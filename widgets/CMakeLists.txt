find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent Svg Network 3DCore 3DRender)

# Those of Qt's classes that most of the layers use.
merlon_precompiled(widget_headers LIBRARIES Qt6::Widgets Qt6::Concurrent
                   HEADERS <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QDialog> <QDialogButtonBox> <QDir>
                           <QDoubleSpinBox> <QFileDialog> <QKeyEvent> <QLabel> <QLineEdit> <QListWidget> <QMimeData>
                           <QPainter> <QPushButton> <QSettings> <QTimer> <QToolButton>)
merlon_layer(framework USES editor operations PUBLIC Qt6::Widgets Qt6::Concurrent PRIVATE Qt6::Svg PRECOMPILED widget_headers)
merlon_layer(plan USES framework PRECOMPILED widget_headers)
merlon_layer(viewport USES framework PRIVATE Qt6::3DCore Qt6::3DRender PRECOMPILED widget_headers)
merlon_layer(panels USES framework PRECOMPILED widget_headers)
merlon_layer(dialogs USES framework PRECOMPILED widget_headers)
merlon_layer(shell USES plan viewport panels dialogs PUBLIC Qt6::Network PRECOMPILED widget_headers)
merlon_embed(merlon_framework icons)
merlon_embed(merlon_viewport shaders)
merlon_embed(merlon_shell examples)
merlon_embed(merlon_panels prefabs)
