#include "core/storage/prefabs.h"

#include <QFile>
#include <map>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/games/translation.h"
#include "core/edit/prefabs/membership.h"
#include "core/edit/prefabs/replacing.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/storage/recovery.h"

namespace merlon {
namespace {

/// It is the same however the file's text is laid out.
Result<std::string> stampOfPrefab(const std::string& path) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    const Result<Level> level = readLevelFile(*bytes);
    if (!level) return level.error().in(path);
    // Without the version, so that a new release does not put every instance out of date.
    const std::string text = writeLevelFile(*level);
    return checksumOf(text.substr(text.find("\"map\"")));
}

/// One whose file is missing or broken is as good as it can be.
std::vector<InstanceId> staleInstancesOf(const Level& level) {
    std::map<std::string, Result<std::string>> stamps;
    std::vector<InstanceId> stale;
    for (const auto& [id, instance] : level.instances) {
        if (formatOf(instance.file) != Format::Merlon) continue;
        if (!stamps.contains(instance.file)) stamps.emplace(instance.file, stampOfPrefab(instance.file));
        const Result<std::string>& stamp = stamps.at(instance.file);
        if (stamp && *stamp != instance.stamp && !membersOf(level, id).empty()) stale.push_back(id);
    }
    return stale;
}

}  // namespace

Result<Level> openPrefab(const std::string& path, const Level& host, const GameFacts& facts, Losses& losses) {
    const Result<std::string> stamp = stampOfPrefab(path);
    Result<Level> prefab = stamp ? openLevel(path, {.updatesPrefabs = false}) : stamp.error();
    if (!prefab) return prefab;
    return linkedTo(fragmentFor(host, *prefab, facts, losses), absolutePath(path), *stamp);
}

bool hasStaleInstances(const Level& level) { return !staleInstancesOf(level).empty(); }

UpdatedPrefabs updatePrefabs(const Topology& before, const GameFacts& facts, const Trust& trust) {
    UpdatedPrefabs updated{before};
    std::map<std::string, Result<Level>> prefabs;
    for (const InstanceId id : staleInstancesOf(before.level())) {
        const std::string& file = before.level().instances[id].file;
        const Selection members = membersOf(updated.topology.level(), id);
        const auto leave = [&](const std::string& why) {
            updated.left.push_back(
                {tr("an instance of %1 at %2 is out of date: %3", file,
                    pointText(boundsOf(before.level(), cargoOf(before, membersOf(before.level(), id))).centre()), why),
                 {members.begin(), members.end()}});
        };
        if (members.empty()) continue;
        if (isChangedInPlace(before, id)) {
            leave(tr("it has been changed where it stands"));
            continue;
        }
        if (!trust.check({file})) {
            leave(tr("the file is not in the level's folder or project, and not trusted"));
            continue;
        }
        Losses unheeded;
        if (!prefabs.contains(file)) prefabs.emplace(file, openPrefab(file, before.level(), facts, unheeded));
        const Result<Level>& prefab = prefabs.at(file);
        Result<Topology> after = prefab ? replaceInstance(updated.topology, id, *prefab, facts) : prefab.error();
        if (!after) {
            leave(after.error().message);
            continue;
        }
        updated.topology = *std::move(after);
        ++updated.count;
    }
    return updated;
}

Result<Topology> resetInstance(const Topology& before, InstanceId instance, const GameFacts& facts) {
    Losses unheeded;
    const Result<Level> prefab = openPrefab(before.level().instances[instance].file, before.level(), facts, unheeded);
    return prefab ? replaceInstance(before, instance, *prefab, facts) : prefab.error();
}

Result<UpdatedPrefabs> saveInstance(const Topology& before, InstanceId instance, const GameFacts& facts) {
    const std::string& file = before.level().instances[instance].file;
    if (formatOf(file) != Format::Merlon) return Error{"a prefab is a .merlon file"}.in(file);
    const Result<Level> prefab = prefabOf(before, instance, facts);
    if (!prefab) return prefab.error();
    constexpr int kBackups = 1;
    if (const Result<Warnings> saved = saveWithBackups(file, *prefab, {}, kBackups); !saved) return saved.error();
    const Result<std::string> stamp = stampOfPrefab(file);
    if (!stamp) return stamp.error();
    Trust trust;
    trust.add(file);
    return updatePrefabs(withInstanceAsSaved(before, instance, *stamp), facts, trust);
}

Level withPrefabRenamed(Level level, const std::string& from, const std::string& to) {
    const Level old = level;
    for (const auto& [id, instance] : old.instances) {
        if (instance.file == from) level.instances.edit(id).file = to;
    }
    return level;
}

Status renamePrefab(const std::string& from, const std::string& to, const std::vector<std::string>& levels) {
    if (fileExists(to) && realPath(to) != realPath(from)) return Error{"there is a prefab of that name already"}.in(to);
    std::vector<std::pair<std::string, Level>> changed;
    for (const std::string& path : levels) {
        if (formatOf(path) != Format::Merlon || !fileExists(path)) continue;
        const Result<Level> level = openLevel(path, {.updatesPrefabs = false});
        if (!level) return level.error();
        if (Level renamed = withPrefabRenamed(*level, from, to); renamed != *level)
            changed.emplace_back(path, std::move(renamed));
    }
    if (QFile file(QString::fromStdString(from)); !file.rename(QString::fromStdString(to)))
        return Error{"cannot be renamed: " + file.errorString().toStdString()}.in(from);
    for (const auto& [path, level] : changed) {
        if (const Result<Warnings> saved = saveLevel(path, level); !saved) return saved.error();
    }
    return {};
}

}  // namespace merlon
