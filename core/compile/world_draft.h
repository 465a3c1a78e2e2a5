#pragma once

#include <map>

#include "core/compile/play_options.h"
#include "core/scene/meshing.h"
#include "core/sim/world.h"

namespace merlon {

/// A world that is being compiled, with what its parts share.
class WorldDraft {
public:
    WorldDraft(const Topology& topology, const Assets& assets, const PlayOptions& how)
        : source{topology, assets}, level(topology.level()), definitions(assets.definitions), options(how) {}

    const MeshSource source;
    const Level& level;
    const Definitions& definitions;
    const PlayOptions options;
    sim::World world;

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
