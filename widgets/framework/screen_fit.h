#pragma once

#include <QDialog>
#include <QSize>

namespace merlon {

/// Makes the dialog no larger than that. When its content cannot shrink so far, that scrolls, above the buttons.
void fitInto(QDialog& dialog, QSize room);

/// Fits every dialog to its screen as it opens, for as long as it lives.
class ScreenFit : public QObject {
public:
    ScreenFit();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

}  // namespace merlon
