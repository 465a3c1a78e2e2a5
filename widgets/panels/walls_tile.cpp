#include "widgets/panels/walls_tile.h"

#include "core/edit/texture/texturing.h"
#include "core/topology/queries.h"
#include "core/topology/surfaces.h"
#include "widgets/framework/background.h"

namespace merlon {
namespace {

/// The first wall's texture, and one that differs from it if there is any. That is all that a tile shows.
std::vector<Name> sampleOfWallTextures(const Level& level, const std::vector<SectorId>& sectors) {
    const std::vector<Item> surfaces = wallSurfacesOf(level, sectors);
    const Name first = surfaces.empty() ? Name() : textureOn(level, surfaces.front());
    for (const Item& surface : surfaces) {
        if (const Name other = textureOn(level, surface); other != first) return {first, other};
    }
    return {first};
}

}  // namespace

void addWallsTile(Form<Sector>& form) {
    Workspace& workspace = form.session().workspace();
    const auto paint = [&workspace](Name name) {
        workspace.tools.apply(Text::tr("Change wall textures").toStdString(), [&](const Topology& level) {
            return paintSurfaces(level, wallSurfacesOf(level.level(), workspace.document.selection().sectors()), name);
        });
    };
    auto* tile = new TextureField(form.session(), "walls-texture", Text::tr("Walls"), TextureUse::Wall, paint);
    form.addTile(tile);
    auto* worker = new Background;
    worker->setParent(tile);
    form.watch([&workspace, tile, worker](const auto& /*sectors*/) {
        const Topology& topology = workspace.document.committed();
        const std::vector<SectorId> sectors = workspace.document.selection().sectors();
        worker->callOff();
        if (sectors.size() <= ToolBox::kManyItems && edgeCountOf(topology, sectors) <= Scene::kMostEdgesAtOnce)
            return tile->showValues(sampleOfWallTextures(topology.level(), sectors));
        worker->start([tile, level = topology.level(), sectors](const Progress&) {
            return [tile, names = sampleOfWallTextures(level, sectors)] { tile->showValues(names); };
        });
    });
}

}  // namespace merlon
