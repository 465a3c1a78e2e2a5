#include "core/storage/pictures.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>

#include "core/compile/light/baker.h"
#include "core/export/svg/plan_drawing.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"

namespace merlon {
namespace {

/// The files' paths, each with its size and time on the next line.
QByteArray stampOf(const QStringList& files) {
    QStringList lines;
    for (const QString& file : files)
        lines << file
              << QString("%1 %2").arg(QFileInfo(file).size()).arg(QFileInfo(file).lastModified().toMSecsSinceEpoch());
    return lines.join('\n').toUtf8();
}

}  // namespace

Status savePicture(const std::string& path, const Scene& scene, const PictureOptions& options) {
    const auto& [width, height, camera, shading] = options;
    if (formatOf(path) == Format::Svg && !camera) return writeFile(path, planSvg(scene, width, height));
    if (formatOf(path) != Format::Png) return Error{"a picture is a .png, or of the plan an .svg"}.in(path);
    if (!camera) return writeFile(path, encodePng(planImage(scene, width, height)));
    const Result<Lightmap> baked = bakedLightOf(scene.topology(), scene.assets());
    if (!baked) return baked.error().in(path);
    return writeFile(path, encodePng(pictureFrom(scene, *baked, *camera, width, height, shading)));
}

std::string iconFor(const std::string& model, const Assets& assets, int side, const std::string& cacheFolder) {
    const QByteArray key = QCryptographicHash::hash(QByteArray::fromStdString(model + "\n" + std::to_string(side)),
                                                    QCryptographicHash::Sha1)
                               .toHex();
    const std::string stem = cacheFolder + "/" + key.toStdString();
    if (const Result<std::string> stamp = readFile(stem + ".txt"), icon = readFile(stem + ".png"); stamp && icon) {
        const QStringList lines = QString::fromStdString(*stamp).split('\n');
        QStringList files;
        for (qsizetype i = 0; i < lines.size(); i += 2) files << lines[i];
        if (stampOf(files).toStdString() == *stamp) return *icon;
    }
    // A library of its own lets the model go again, and keeps the level's free for the GUI thread.
    ModelLibrary library;
    library.setReaders(diskReaders(&assets.textures));
    std::string icon =
        encodePng(iconOf(*library.mesh(lookOf(*objectFor(model).component(component::kModel), assets)), assets, side));
    QStringList files;
    for (const std::string& file : library.files()) files << QString::fromStdString(file);
    QDir().mkpath(QString::fromStdString(cacheFolder));
    // Without a cache, icons are only slower.
    if (writeFile(stem + ".png", icon)) (void)writeFile(stem + ".txt", stampOf(files).toStdString());
    return icon;
}

}  // namespace merlon
