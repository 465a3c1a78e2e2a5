#include "widgets/framework/screen_fit.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QMessageBox>
#include <QScreen>
#include <QScrollArea>
#include <QVBoxLayout>

namespace merlon {

void fitInto(QDialog& dialog, QSize room) {
    const QSize least = dialog.minimumSizeHint().expandedTo(dialog.minimumSize());
    // A message box lays itself out again whenever it changes, and keeps within the screen by itself.
    if (least.boundedTo(room) != least && dialog.layout() && !qobject_cast<QMessageBox*>(&dialog)) {
        auto* buttons = dialog.findChild<QDialogButtonBox*>(QString(), Qt::FindDirectChildrenOnly);
        auto* content = new QWidget;
        content->setLayout(dialog.layout());
        auto* scroller = new QScrollArea;
        scroller->setWidget(content);
        scroller->setWidgetResizable(true);
        scroller->setFrameShape(QFrame::NoFrame);
        auto* column = new QVBoxLayout(&dialog);
        column->setContentsMargins(0, 0, 6, 6);
        column->addWidget(scroller, 1);
        if (buttons) column->addWidget(buttons);
        scroller->show();
        dialog.setMinimumSize(0, 0);
        column->activate();
    }
    dialog.resize(dialog.size().boundedTo(room));
}

ScreenFit::ScreenFit() { qApp->installEventFilter(this); }

bool ScreenFit::eventFilter(QObject* watched, QEvent* event) {
    // Room for a title bar and borders, whose real size is not known yet.
    constexpr QSize kFrame(8, 36);
    auto* dialog = event->type() == QEvent::Show && !event->spontaneous() ? qobject_cast<QDialog*>(watched) : nullptr;
    if (dialog) fitInto(*dialog, dialog->screen()->availableSize() - kFrame);
    return false;
}

}  // namespace merlon
