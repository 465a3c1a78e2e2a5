#include "core/formats/mods/mods.h"

#include "core/formats/mods/actors.h"
#include "core/formats/mods/dehacked.h"

namespace merlon {

void readMods(std::span<const NamedArchive> resources, Definitions& definitions, Warnings& faults) {
    const auto reads = [&](std::string_view kind) { return definitions.game.reads.contains(kind); };
    ModActors actors;
    for (const NamedArchive& resource : resources) {
        ModReader reader(resource, faults);
        if (reads("dehacked")) readDehacked(reader, definitions);
        if (reads("zscript")) readZScript(reader, actors);
        if (reads("decorate")) readDecorate(reader, actors);
        if (reads("modeldef")) readModelDefinitions(reader, actors);
        // ZDoom reads only the first of these three that a resource has.
        for (const auto& [kind, lump] :
             {std::pair("mapinfo", "ZMAPINFO"), {"mapinfo", "MAPINFO"}, {"umapinfo", "UMAPINFO"}}) {
            if (!reads(kind) || reader.lumps(lump).empty()) continue;
            readMapInfo(reader, lump, actors, definitions);
            break;
        }
    }
    if (!actors.classes.empty() || !actors.numbers.empty() || !actors.models.empty()) addActors(actors, definitions);
}

}  // namespace merlon
