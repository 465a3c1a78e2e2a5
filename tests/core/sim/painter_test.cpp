#include <gmock/gmock.h>

#include "core/base/sorted.h"
#include "core/compile/live_scenery.h"
#include "core/compile/world_draft.h"
#include "core/sim/session.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

/// Sums over some triangles, which differ if any of them has another shape, place, texture coordinates or light.
using Fingerprint = Eigen::Matrix<double, 6, 1>;

void addTriangle(Fingerprint& sums, const std::array<MeshVertex, 3>& corners, float brightness) {
    const auto& [a, b, c] = corners;
    const double area =
        crossed(vectorOf(b.position) - vectorOf(a.position), vectorOf(c.position) - vectorOf(a.position)).norm() / 2;
    sums += area * (Fingerprint() << 1, a.position[0] + b.position[0] + c.position[0],
                    a.position[2] + b.position[2] + c.position[2], a.u + b.u + c.u, a.v + b.v + c.v, brightness)
                       .finished();
}

Fingerprint fingerprintOf(const sim::Drawing& drawing) {
    Fingerprint sums = Fingerprint::Zero();
    for (const std::vector<std::uint32_t>* indices : {&drawing.indices, &drawing.translucent}) {
        const auto corner = [&](std::size_t i) {
            const sim::Vertex& vertex = drawing.vertices[(*indices)[i]];
            return MeshVertex{vertex.position, vertex.coordinates[0], vertex.coordinates[1]};
        };
        for (std::size_t i = 0; i < indices->size(); i += 3)
            addTriangle(sums, {corner(i), corner(i + 1), corner(i + 2)}, drawing.vertices[(*indices)[i]].exposure[0]);
    }
    return sums;
}

/// Of those pieces of the scene, or of all the others.
Fingerprint fingerprintOf(const Scene& scene, const std::vector<Scene::Piece>& pieces, bool isAmongThem) {
    Fingerprint sums = Fingerprint::Zero();
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (containsSorted(pieces, piece) != isAmongThem) continue;
            for (const Patch& patch : mesh.patches)
                mesh.eachTriangle(
                    patch, [&](const auto&... corners) { addTriangle(sums, {corners...}, brightness(patch.light)); });
        }
    }
    return sums;
}

/// Sets off all that moves, and compares the painter's surfaces with those of a level that is made as the game stands.
void expectPaintedAsMeshed(const Topology& given) {
    // Faces are numbered alike only in topologies that are made alike.
    const Topology level(given.level());
    const AssetsPtr assets = assetsOf(level.level());
    sim::World world = worldOf(level, *assets, {.hasFights = false});
    world.scrollers.clear();
    const LiveScenery live = liveSceneryOf(level, *assets, world);
    sim::Session session(world, sim::sceneryFrom(sim::bytesOf(live.scenery)).value());
    for (sim::Action action : world.actions) {
        action.change = 0;
        if (action.kind == sim::Action::kMove) session.game().start(action);
    }
    for (int tic = 0; tic < 13; ++tic) session.step({});
    Level moved = level.level();
    double farthest = 0;
    for (const auto& [id, old] : level.level().sectors) {
        const sim::RenderState::Sector& now = session.painter().state().sectors[id.value];
        Sector& sector = moved.sectors.edit(id);
        sector.floor.moveTo(old.floor.height + now.shifts[sim::kFloor]);
        sector.ceiling.moveTo(old.ceiling.height + now.shifts[sim::kCeiling]);
        sector.light = static_cast<int>(now.light);
        farthest = std::max({farthest, std::abs(now.shifts[0]), std::abs(now.shifts[1])});
    }
    ASSERT_GT(farthest, 20);
    const Scene meshed(Topology(moved), assets);
    session.painter().paintSurfaces();
    const Fingerprint painted = fingerprintOf(session.painter().surfaces());
    const Fingerprint expected = fingerprintOf(meshed, live.pieces, /*isAmongThem=*/true);
    for (int i = 0; i < 6; ++i) EXPECT_NEAR(painted[i], expected[i], 1e-5 * std::abs(expected[i]) + 1) << i;
    EXPECT_TRUE(fingerprintOf(meshed, live.pieces, /*isAmongThem=*/false)
                    .isApprox(fingerprintOf(Scene(level, assets), live.pieces, /*isAmongThem=*/false)));
}

TEST(Painter, DrawsWhatTheMesherWouldOfFreedoomsDoorsLiftsAndLights) {
    for (const char* map : {"MAP01", "MAP02", "MAP09"}) {
        SCOPED_TRACE(map);
        expectPaintedAsMeshed(Topology(must(openLevel(findFreedoom(map), {map}))));
    }
}

TEST(Painter, LikewiseASideWithLightOfItsOwnBesideALiftUnderASlab) {
    expectPaintedAsMeshed(hallFor(
        "merlon",
        {"{'op':'set-sector','at':[[64,64],[300,64],[500,64]],'ceiling':400}",
         "{'op':'set-sector','at':[500,64],'floor':128}", "{'op':'make-lift','at':[300,64]}",
         "{'op':'set-wall','at':[300,1],'side-keys':{'light':-48}}",
         "{'op':'add-slab','points':[[300,0],[300,128],[500,128],[500,0]],'bottom':250,'top':266,'light':96}"}));
}

TEST(Painter, ShowsTheSideOfAMonsterThatTheEditorDoes) {
    const Topology level = hallFor("doom", {thingAt(3001, 500)});
    const Scene scene(level, assetsOf(level.level()));
    const sim::World world = worldOf(level, *scene.assets());
    const LiveScenery live = liveSceneryOf(level, *scene.assets(), world);
    sim::Session session(world, live.scenery);
    std::vector<std::array<float, 4>> places(live.textures.size());
    for (std::size_t i = 0; i < places.size(); ++i) places[i][0] = static_cast<float>(i);
    session.painter().setPlaces(places);
    for (int degrees = 10; degrees < 360; degrees += 45) {
        const sim::Vec out = WorldDraft::headingOf(degrees);
        const sim::Vec eye = sim::Vec{500, 64, 41} + out * 200;
        session.painter().paintObjects({eye, out * -1, out.turned({0, 1}), {0, 0, 1}}, session.game().collisionWorld());
        const sim::Vertex& corner = session.painter().sprites().vertices.at(0);
        const Billboard board = scene.props().find(ObjectId(1))->billboard({eye.x, eye.y, eye.z}).value();
        EXPECT_EQ(live.textures.at(static_cast<std::size_t>(corner.place[0]))->image().pixels,
                  board.texture->image().pixels)
            << degrees;
        EXPECT_NEAR((vectorOf(corner.position) - vectorOf(board.corners[0].position)).norm(), 0, 0.01) << degrees;
    }
}

TEST(Painter, ShowsTheEyeAndAMonsterBetweenTwoTicsAndTheWeaponBeforeThem) {
    const Topology level = hallFor("doom", {thingAt(3002, 700)});
    const AssetsPtr assets = assetsOf(level.level());
    const sim::World world = worldOf(level, *assets);
    sim::Session session(world, liveSceneryOf(level, *assets, world).scenery);
    for (int tic = 0; tic < 20; ++tic) session.step({.east = 1});
    const double before = session.game().state().entities[1].feet.x;
    while (session.game().state().entities[1].feet.x == before) session.step({.east = 1});
    sim::Painter& painter = session.painter();
    painter.setShare(0.5);
    EXPECT_NEAR(painter.eye().x, session.game().player().feet.x - 4, 0.01);
    painter.paintObjects({painter.eye(), {1, 0, 0}, {0, -1, 0}, {0, 0, 0.75}}, session.game().collisionWorld());
    const std::vector<sim::Vertex>& corners = painter.sprites().vertices;
    ASSERT_EQ(corners.size(), 8U);
    EXPECT_NEAR(corners[0].position[0], (before + session.game().state().entities[1].feet.x) / 2, 2);
    EXPECT_LT((corners[4].position[0] - painter.eye().x) * corners[4].exposure[2], world.body.radius);
}

}  // namespace
}  // namespace merlon
