#include "core/storage/model_files.h"

#include <QCryptographicHash>
#include <QDir>

#include "core/formats/image/image_codec.h"
#include "core/formats/model/model_readers.h"
#include "core/formats/mods/mod_reader.h"
#include "core/formats/registry.h"
#include "core/formats/sound/sound_files.h"
#include "core/scene/assets.h"
#include "core/storage/files.h"

namespace merlon {
namespace {

std::string findBeside(const QDir& folder, QString name) {
    name.replace('\\', '/');
    // As for a level's own paths, another computer is not asked.
    while (name.startsWith("//")) name.remove(0, 1);
    const auto pathOf = [&](const QString& way) { return QDir::cleanPath(folder.absoluteFilePath(way)).toStdString(); };
    const QString file = name.section('/', -1);
    for (const QString& way : {name, "./" + name, file, "textures/" + file}) {
        std::string path = existingSpelling(pathOf(way));
        if (QFileInfo(QString::fromStdString(path)).isFile()) return path;
    }
    return pathOf(name);
}

/// Its error does not name the file. Only a plain file is read: a level could name a pipe or a device.
Result<std::string> readPlain(const std::string& path) {
    if (!QFileInfo(QString::fromStdString(path)).isFile()) return Error{"there is no such file"};
    Result<std::string> bytes = readFile(path);
    return bytes ? bytes : Error{bytes.error().message.substr(path.size() + 2)};
}

/// `tried` gains the files on disk that hold it.
Result<Model> readFromResources(const std::string& path, const std::map<std::string, Archive::File>& resources,
                                ModelFiles files, std::vector<std::string>& tried) {
    const auto read = [&](const std::string& whole) -> Result<std::string> {
        const auto found = resources.find(plainModPath(whole));
        if (found == resources.end()) return Error{"no resource has it"};
        tried.push_back(found->second.source.file);
        return found->second.read();
    };
    files.read = [&](const std::string& name) { return read(path.substr(0, path.rfind('/') + 1) + name); };
    const Result<std::string> bytes = read(path);
    return bytes ? readModel(*bytes, extensionOf(path), files) : bytes.error();
}

}  // namespace

ModelLibrary::Readers diskReaders(const TextureLibrary* textures, std::map<std::string, Archive::File> inResources) {
    const auto known = std::make_shared<std::map<std::pair<QByteArray, Sampling>, std::shared_ptr<const Texture>>>();
    const auto decode = [known, mutex = std::make_shared<std::mutex>()](
                            std::string_view bytes, std::string_view extension,
                            const Sampling& sampling) -> Result<std::shared_ptr<const Texture>> {
        const std::pair key(
            QCryptographicHash::hash(QByteArrayView(bytes.data(), std::ssize(bytes)), QCryptographicHash::Sha1),
            sampling);
        std::unique_lock lock(*mutex);
        if (known->contains(key)) return known->at(key);
        lock.unlock();
        Result<Image> image = decodeImage(bytes, extension);
        if (!image) return image.error();
        auto texture = std::make_shared<const Texture>(*std::move(image), sampling);
        lock.lock();
        return known->try_emplace(key, std::move(texture)).first->second;
    };
    const auto model = [decode, textures, inResources = std::move(inResources)](
                           const ModelLook& look, std::vector<std::string>& tried) -> Result<Model> {
        const std::string& path = look.file;
        if (path.starts_with(kInResources))
            return readFromResources(path.substr(kInResources.size()), inResources, {.decode = decode}, tried);
        const auto read = [&](const std::string& name) {
            if (path.empty()) return Result<std::string>(Error{"a script with no file has no folder to take it from"});
            tried.push_back(findBeside(QFileInfo(QString::fromStdString(path)).dir(), QString::fromStdString(name)));
            return readPlain(tried.back());
        };
        const ModelFiles files{read, decode, textures,
                               QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString() + ".rig.json"};
        if (!look.source.empty()) return readScript(look.source, look.parameters, files);
        tried.push_back(path);
        const Result<std::string> bytes = readPlain(path);
        if (!bytes) return bytes.error();
        return look.isScripted() ? readScript(*bytes, look.parameters, files)
                                 : readModel(*bytes, extensionOf(path), files);
    };
    return {model, [](const std::string& path) {
                const Result<std::string> bytes = readPlain(path);
                return bytes ? decodeImage(*bytes, extensionOf(path)) : bytes.error();
            }};
}

bool isModelFile(const std::string& path) { return isUsedAs(formatOf(path), kModelFile); }

bool isPictureFile(const std::string& path) { return isUsedAs(formatOf(path), kPictureFile); }

bool isSoundFile(const std::string& path) { return isUsedAs(formatOf(path), kSoundFile); }

Result<std::string> readSoundFile(const std::string& path) {
    constexpr qint64 kLargest = 64 << 20;
    if (QFileInfo(QString::fromStdString(path)).size() > kLargest)
        return Error{"it is larger than the limit of 64 MiB"};
    Result<std::string> bytes = readPlain(path);
    return bytes ? playableSound(*std::move(bytes)) : bytes.error();
}

Object objectFor(const std::string& path, double unitsPerMetre) {
    Object object{.name = Name(QFileInfo(QString::fromStdString(path)).baseName().toStdString())};
    Extras properties;
    if (isSoundFile(path)) {
        properties.set(property::kSound, absolutePath(path));
        object.setComponent(component::kSound, properties);
        return object;
    }
    properties.set(property::kFile, absolutePath(path));
    if (formatOf(path) == Format::Stl) properties.set(property::kUp, std::string("z"));
    if (!isPictureFile(path) && formatOf(path) != Format::Basic)
        properties.setNumber(property::kUnit, unitsPerMetre, kDefaultUnitsPerMetre);
    object.setComponent(isPictureFile(path) ? component::kSprite : component::kModel, properties);
    return object;
}

}  // namespace merlon
