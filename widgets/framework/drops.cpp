#include "widgets/framework/drops.h"

#include <QDrag>
#include <QDropEvent>
#include <QMimeData>

#include "core/base/words.h"
#include "core/editor/gestures/gestures.h"
#include "core/storage/model_files.h"

namespace merlon {

QString assetIn(const QMimeData& cargo) {
    const QString file = cargo.urls().value(0).toLocalFile();
    return isModelFile(file.toStdString()) || isSoundFile(file.toStdString())
               ? file
               : QString::fromUtf8(cargo.data(kAssetMime));
}

Object objectForAsset(const QString& asset, const Definitions& definitions) {
    if (asset.startsWith(kNamedSound)) {
        const std::string name = asset.section(':', 1).toStdString();
        Object object{.name = Name(name)};
        object.setComponent(component::kSound, Extras({{Name(property::kSound.name), name}}));
        return object;
    }
    const auto type = definitions.objects.find(asset.toStdString());
    if (type == definitions.objects.end()) return objectFor(asset.toStdString());
    return type->second.instance();
}

bool takeFileDrag(Session& session, QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) paths.push_back(url.toLocalFile());
    }
    if (paths.isEmpty() || !session.onFilesDropped) return false;
    event.setDropAction(Qt::CopyAction);
    event.accept();
    if (event.type() == QEvent::Drop) session.onFilesDropped(paths);
    return true;
}

void DragList::startDrag(Qt::DropActions /*actions*/) {
    const QModelIndexList chosen = selectedIndexes();
    if (chosen.isEmpty()) return;
    auto* drag = new QDrag(this);
    drag->setMimeData(model()->mimeData(chosen));
    drag->setPixmap(chosen[0].data(Qt::DecorationRole).value<QIcon>().pixmap(32));
    drag->setHotSpot({-14, -14});
    drag->exec(Qt::CopyAction);
}

}  // namespace merlon
