#pragma once

#include <QSettings>
#include <vector>

namespace merlon {

/// Something that the editor remembers between runs.
template <class Value>
struct Preference {
    const char* key;
    Value fallback;

    [[nodiscard]] Value get() const { return QSettings().value(key, fallback).template value<Value>(); }
    void set(Value value) const { QSettings().setValue(key, value); }
};

/// How many earlier versions of a file are kept beside it.
inline constexpr Preference<int> kBackups{"files/backups", 3};
/// Whether a start without a file shows the welcome view.
inline constexpr Preference<bool> kWelcome{"view/welcome", true};

/// The Doom engine that levels are tested in, and any arguments of its own; empty for the first that is installed.
inline constexpr const char* kEngineKey = "play/engine";
/// From 1 to 5.
inline constexpr Preference<int> kSkill{"play/skill", 3};
inline constexpr Preference<bool> kMonsters{"play/monsters", true};
/// One of PrBoom's compatibility levels; below 0 for that of the level's game.
inline constexpr Preference<int> kCompatibility{"play/compatibility", -1};
/// From 0 to 100.
inline constexpr Preference<int> kSoundVolume{"play/sound-volume", 80};
inline constexpr Preference<int> kMusicVolume{"play/music-volume", 50};
/// The path of the ACS compiler.
inline constexpr const char* kAccKey = "play/acc";
/// Whether an exported glTF has collision meshes.
inline constexpr Preference<bool> kExportsCollision{"files/collision", false};

/// A folder of the user's data, such as "recovery". It may not exist yet.
[[nodiscard]] QString dataFolder(const QString& name);

struct RecentFile {
    QString path;
    /// Empty unless the file is a WAD or a PK3.
    QString map;

    [[nodiscard]] QString title() const;
};

/// The latest first; those that are gone are left out.
[[nodiscard]] std::vector<RecentFile> recentFiles();
void rememberRecent(const RecentFile& file);

}  // namespace merlon
