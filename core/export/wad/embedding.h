#pragma once

#include "core/assets/texture_library.h"
#include "core/formats/textures/engine_lists.h"
#include "core/level/loss.h"

namespace merlon {

/// What an engine will have loaded when it comes to a map that is about to be written.
struct EngineFiles {
    /// The game, the level's other WADs, and last the mapper's lumps of the WAD that takes the map. Empty without a
    /// game.
    std::vector<Wad> wads;
    /// The paths of the level's resources that it loads, whatever their kind.
    std::set<Name> resources;
    /// The WAD that takes the map, as it is now.
    OwnLumps host;
    /// The WAD that the level came from, when that stays behind. Where the host has a texture of the same name, it is
    /// taken for the same.
    Name leftBehind;
    /// The map is one file of a project, whose pictures are other files of it.
    bool isInProject = false;
    /// It knows only the last TEXTURE1 and TEXTURE2, as all do but ZDoom, which adds up those of every WAD.
    bool hasOneListOnly = true;
};

/// Gives an engine the textures that the editor shows: those that its files lack, or have another picture for, go into
/// the map's WAD. The pictures there that its other maps use stay, and the rest go.
class Embedding {
public:
    /// Renames in the level what needs another name in the WAD. The textures and files must outlive this. Throws a
    /// `Refusal` for damaged lists.
    Embedding(Level& level, const std::string& mapName, const TextureLibrary& textures, const EngineFiles& engine,
              Losses& losses);

    /// The files that the new pictures come from.
    [[nodiscard]] std::vector<std::string> files() const;
    /// Merlon's own lumps for the WAD. Only this is slow, since it brings the pictures to the game's palette.
    [[nodiscard]] Result<std::vector<Lump>> lumps();
    /// For a map in a ZDoom project: the files, by their paths in it, that give it the textures which it lacks. A path
    /// always stands for the same content, so a file that is there already may stay.
    [[nodiscard]] std::map<std::string, std::string> projectFiles() const;

private:
    using Use = EmbeddedPicture::Use;
    using Key = std::pair<Name, Use>;
    struct Entry {
        EmbeddedPicture picture;
        /// Null for a picture that stays as the WAD has it.
        const Texture* texture = nullptr;
    };

    [[nodiscard]] bool canEmbed() const { return !engine_.wads.empty() && !engine_.isInProject; }
    [[nodiscard]] bool engineHas(Name name, Use use) const;
    [[nodiscard]] bool engineShows(Name name, Use use, const Texture& texture) const;
    /// Returns the entry that stands for the texture, or null when it goes by its own name.
    const Entry* need(Name name, Use use, const std::vector<Item>& surfaces);
    const Entry* needInProject(Name name, const Texture& texture);
    const Entry* keepOld(Name name, Use use);
    [[nodiscard]] const EmbeddedPicture* oldPicture(Name name, Use use) const;
    [[nodiscard]] std::string wadNameFor(Name name, Use use);
    [[nodiscard]] bool isTaken(const std::string& name) const;
    /// The texture names in the WAD's other maps, each with whether it is a flat's.
    const std::set<std::pair<std::string, bool>>& namesInOtherMaps();
    void keepForOtherMaps();
    void pairSwitches();

    std::string mapName_;
    const TextureLibrary& textures_;
    const EngineFiles& engine_;
    Losses& losses_;
    EngineLists lists_;
    std::map<Key, Entry> entries_;
    /// Those that become files of the project instead.
    std::map<Name, Entry> projectEntries_;
    /// The names that pictures have or had in the WAD: walls' textures, and lumps.
    std::set<std::string> wallNames_;
    std::set<std::string> lumpNames_;
    std::optional<std::set<std::pair<std::string, bool>>> others_;
};

}  // namespace merlon
