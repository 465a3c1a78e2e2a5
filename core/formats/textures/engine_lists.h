#pragma once

#include <map>
#include <set>

#include "core/formats/textures/doom_picture.h"
#include "core/formats/textures/own_lumps.h"

namespace merlon {

/// The texture lists that a Doom engine ends up with once it has loaded some WADs: of each, only the last. Merlon's own
/// lumps come after all those, so they hold each list that they change in full. Its calls throw a `Refusal` for a
/// damaged list.
class EngineLists {
public:
    /// In the order of loading, with the game first. They must outlive this.
    explicit EngineLists(std::span<const Wad> wads);

    [[nodiscard]] Result<Palette> palette() const;
    [[nodiscard]] bool hasLump(const std::string& name) const { return lumpNames_.contains(name); }
    [[nodiscard]] bool hasWall(const std::string& name) const { return places_.contains(name); }

    /// Puts a wall texture back that an earlier WAD lists and a later one's list hides. Does nothing for any other.
    void unhide(const std::string& name);
    /// Adds a wall texture of one patch, or replaces its namesake where it stands, since animations go by that order.
    void put(const EmbeddedPicture& picture);
    /// Lets Boom and its heirs change either texture to the other when a switch is thrown.
    void pairAsSwitch(const std::string& off, const std::string& on);

    /// Those of PNAMES, TEXTURE1, TEXTURE2 and SWITCHES that have changed.
    [[nodiscard]] std::vector<Lump> changedLumps() const;

private:
    struct List {
        /// Each as the lump has it.
        std::vector<std::string> textures;
        bool changed = false;
    };

    [[nodiscard]] std::string_view last(std::string_view name) const;
    void put(const Composition& texture);
    [[nodiscard]] std::string switchesLump() const;

    std::span<const Wad> wads_;
    std::set<std::string> lumpNames_;
    std::string patchNames_;
    std::array<List, 2> lists_;
    /// Which list has each wall texture, and where.
    std::map<std::string, std::pair<std::size_t, std::size_t>> places_;
    /// The wall textures of the game itself.
    std::set<std::string> stock_;
    std::set<std::pair<std::string, std::string>> switches_;
};

}  // namespace merlon
