#include "widgets/dialogs/path_list.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QPushButton>

#include "core/storage/resources.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/task.h"

namespace merlon {

PathList::PathList(const QString& id, Takes takes, const std::vector<std::string>& paths) : takes_(takes) {
    list_->setObjectName(id);
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setTextElideMode(Qt::ElideLeft);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setMinimumHeight(3 * fontMetrics().height());
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    for (const std::string& path : paths) append(path);

    auto* buttons = new QHBoxLayout;
    const auto button = [&](const QString& name, const QString& text, const std::function<void()>& run) {
        auto* push = new QPushButton(text);
        push->setObjectName(id + "-" + name);
        push->setAutoDefault(false);
        connect(push, &QPushButton::clicked, this, run);
        buttons->addWidget(push);
    };
    if (takes == Takes::Resources) {
        button("file", tr("Add a File…"),
               [this] { add(QFileDialog::getOpenFileName(this, {}, {}, nameFilter(tr("Resources"), kResourceFile))); });
    }
    button("folder", tr("Add a Folder…"), [this] { add(QFileDialog::getExistingDirectory(this)); });
    button("up", tr("Up"), [this] {
        const int row = list_->currentRow();
        if (row <= 0) return;
        list_->insertItem(row - 1, list_->takeItem(row));
        list_->setCurrentRow(row - 1);
    });
    button("remove", tr("Remove"), [this] { delete list_->currentItem(); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(list_, 1);
    column->addLayout(buttons);
}

std::vector<std::string> PathList::paths() const {
    std::vector<std::string> all;
    all.reserve(list_->count());
    for (int row = 0; row < list_->count(); ++row)
        all.push_back(list_->item(row)->data(Qt::UserRole).toString().toStdString());
    return all;
}

void PathList::append(const std::string& path) {
    auto* item = new QListWidgetItem(QDir::toNativeSeparators(qs(path)), list_);
    item->setData(Qt::UserRole, qs(path));
    item->setToolTip(item->text().toHtmlEscaped());
}

void PathList::add(const QString& path) {
    const std::vector<std::string> present = paths();
    if (path.isEmpty() || std::count(present.begin(), present.end(), path.toStdString()) > 0) return;
    if (takes_ == Takes::Resources) {
        const Result<Archive> archive =
            resultOfTask(path, [&](const Progress&) { return openResource(path.toStdString()); });
        if (!archive) return onRefused(qs(archive.error().message));
    }
    append(path.toStdString());
}

}  // namespace merlon
