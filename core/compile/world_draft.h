#pragma once

#include <map>

#include "core/compile/play_options.h"
#include "core/scene/mentions.h"
#include "core/scene/meshing.h"
#include "core/sim/world.h"

namespace merlon {

/// A world that is being compiled, with what its parts share.
class WorldDraft {
public:
    WorldDraft(const Topology& topology, const Assets& assets, const PlayOptions& how);

    const MeshSource source;
    const Level& level;
    const Definitions& definitions;
    const PlayOptions options;
    sim::World world;
    /// Of all the level's scripts.
    Mentions mentions;
    /// The objects that are in play, by their names in lower case.
    std::map<std::string, std::vector<ObjectId>> named;
    std::map<ObjectId, std::vector<ObjectId>> paths;
    /// The place of each live object among the world's.
    std::map<ObjectId, std::int32_t> live;
    /// What an object or a wall asks for that cannot be done, in words.
    std::vector<std::pair<Item, std::string>> faults;

    /// The live object that it is, or else the nearest that it hangs on; `kNone` without one.
    [[nodiscard]] std::int32_t ownerOf(ObjectId id) const;
    /// What scripts call it.
    [[nodiscard]] std::string nameOf(ObjectId id) const;

    /// `kNone` for an empty one.
    std::int32_t textOf(const std::string& text);
    /// One that any of that item opens; `kNone` for no item.
    std::int32_t lockNeeding(const std::string& item);
    /// One of the game's own; `kNone` for 0, and for one that it does not have.
    std::int32_t lockNumbered(int number);
    std::int32_t add(const sim::Action& action);

    sim::Run targetsOf(const std::vector<SectorId>& sectors);
    /// Many actions may share them. None for the tag 0.
    sim::Run sectorsTagged(int tag);

    [[nodiscard]] sim::Vec placeOf(ObjectId id) const;
    [[nodiscard]] sim::Vec facingOf(ObjectId id) const { return headingOf(level.objects[id].angle); }
    [[nodiscard]] static sim::Vec headingOf(double degrees);

private:
    std::int32_t lockOf(const std::string& name, sim::Lock lock);

    std::map<std::string, std::int32_t> texts_;
    std::map<std::string, std::int32_t> locks_;
    std::map<int, sim::Run> tagged_;
};

[[nodiscard]] inline std::int32_t simNumberOf(SectorId id) {
    return id ? static_cast<std::int32_t>(id.value) : sim::kNone;
}

}  // namespace merlon
