#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QPainter>

#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/background.h"
#include "widgets/framework/pictures.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

constexpr int kPreviewSide = 360;

}  // namespace

std::string chooseMap(QWidget& parent, const QString& path, const std::vector<std::string>& maps) {
    QDialog dialog(&parent);
    dialog.setWindowTitle(Text::tr("Which map of %1?").arg(QFileInfo(path).fileName()));
    auto* list = new QListWidget;
    auto* preview = new QLabel;
    auto* facts = new QLabel;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    for (const std::string& map : maps) list->addItem(qs(map));
    list->setMaximumWidth(140);
    preview->setFixedSize(kPreviewSide, kPreviewSide);
    facts->setTextFormat(Qt::PlainText);
    facts->setWordWrap(true);
    auto* grid = new QGridLayout(&dialog);
    grid->addWidget(list, 0, 0, 2, 1);
    grid->addWidget(preview, 0, 1);
    grid->addWidget(facts, 1, 1);
    grid->addWidget(buttons, 2, 0, 1, 2);

    const auto show = [&](const Result<Level>& level) {
        preview->setPixmap(thumbnail(level ? *level : Level(), kPreviewSide, dialog.devicePixelRatioF()));
        facts->setText(level ? Text::tr("Sectors: %1   Walls: %2   Things: %3")
                                   .arg(level->sectors.size())
                                   .arg(level->walls.size())
                                   .arg(level->objects.size())
                             : qs(level.error().message));
    };
    Background reader;
    QObject::connect(list, &QListWidget::currentRowChanged, &reader, [&](int row) {
        reader.start([&, row](const Progress&) {
            return [&, level = openLevel(path.toStdString(), {maps.at(row)})] { show(level); };
        });
    });
    QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    list->setCurrentRow(0);
    return dialog.exec() == QDialog::Accepted ? maps.at(list->currentRow()) : std::string();
}

}  // namespace merlon
