#pragma once

#include <QColor>
#include <QIcon>

namespace merlon {

/// The colours that Merlon paints with itself. The widgets' palette is made to match.
struct Theme {
    bool dark = true;
    /// Marks what is selected, in both windows, and nothing else.
    QColor accent;
    /// For what a tool is drawing, and for controls that are on or have the keys.
    QColor active;
    QColor hover;
    QColor warning;
    QColor text;
    QColor dimText;
    QColor panel;

    QColor canvas;
    QColor floorWash;
    QColor grid;
    QColor majorGrid;
    QColor axis;
    QColor solidWall;
    QColor opening;
    QColor actionWall;
    QColor camera;
};

[[nodiscard]] const Theme& theme();
/// Restyles the whole application.
void applyTheme(bool dark);

/// One of `resources/icons`, drawn in the theme's text colour at whatever size is asked for.
[[nodiscard]] QIcon icon(const QString& name);

[[nodiscard]] inline QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

}  // namespace merlon
