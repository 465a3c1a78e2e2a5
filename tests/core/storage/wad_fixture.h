#pragma once

#include <gmock/gmock.h>

#include "core/formats/wad/wad.h"
#include "core/storage/level_io.h"
#include "tests/support/levels.h"

namespace merlon {

/// For tests of what a WAD holds after a save. Paths are relative to the scratch folder.
class WithWads : public testing::Test {
protected:
    /// A room with a player start and these resources, after the operations.
    [[nodiscard]] static Level roomWith(const std::vector<std::string>& resources,
                                        std::vector<std::string> operations = {});
    /// The operation that gives the room's east wall this texture.
    [[nodiscard]] static std::string eastWall(const std::string& texture);
    /// Writes a picture of one colour into the folder `art`.
    void paint(const std::string& name, Colour colour, int width = 64, int height = 128) const;

    /// The scratch folder is trusted. Returns the warnings.
    Warnings save(const std::string& name, const Level& level, SaveOptions options = {}) const;
    [[nodiscard]] std::string bytesOf(const std::string& name) const;
    [[nodiscard]] Wad wadAt(const std::string& name) const;
    [[nodiscard]] std::vector<std::string> lumpNamesOf(const std::string& name) const;
    /// Empty when there is no such lump.
    [[nodiscard]] std::string lumpOf(const std::string& name, const std::string& lump) const;
    /// The first map as an engine reads it, with the names that the WAD itself has for its textures.
    [[nodiscard]] Topology mapIn(const std::string& name) const;
    /// The picture that an engine composes from the lists and patches of the game and these WADs.
    [[nodiscard]] Image wallInEngine(const std::vector<std::string>& wads, Name texture) const;

    Scratch scratch;
    const std::string game;
    const std::string art = scratch.path("art");

    WithWads();
};

}  // namespace merlon
