#include "core/render/pictures.h"

#include "core/render/ground_colours.h"
#include "core/render/ground_view.h"

namespace merlon {
namespace {

using Material = Rasteriser::Material;

void drawModel(Rasteriser& rasteriser, const ModelMesh& mesh, const Pose& pose, Material material) {
    std::vector<ModelVertex> placed = mesh.vertices;
    for (ModelVertex& vertex : placed) {
        vertex.position = floatsOf(pose.toWorld(vectorOf(vertex.position)));
        vertex.normal = floatsOf(pose.normalToWorld(vectorOf(vertex.normal)));
    }
    for (const ModelMesh::Part& part : mesh.parts) {
        material.texture = part.shown;
        material.masked = part.masked;
        material.opacity = part.opacity;
        material.twoSided = part.twoSided;
        for (std::uint32_t i = part.firstIndex; i < part.firstIndex + part.indexCount; i += 3) {
            rasteriser.draw(placed[mesh.indices[i]], placed[mesh.indices[i + 1]], placed[mesh.indices[i + 2]],
                            material);
        }
    }
}

ModelVertex withNormal(const MeshVertex& vertex, const Float3& normal) {
    return {vertex.position, normal, vertex.u, vertex.v};
}

Exposure charted(const Rasteriser& rasteriser, Exposure exposure, const ChartKey& chart) {
    exposure.chart = rasteriser.lights().numberOf(chart);
    return exposure;
}

void drawGround(Rasteriser& rasteriser, const Scene& scene, const std::function<bool(const Bounds&)>& shows,
                const Vector3& eye) {
    constexpr double kDetail = 3;
    GroundView view;
    for (const auto& [terrain, piece] : view.update(scene, eye, kDetail, shows)) {
        const GroundPalette palette(*scene.topology().ground(terrain), *scene.assets());
        for (const GroundMesh& mesh : piece->meshes) {
            const Material material{.exposure = charted(rasteriser, scene.source().groundExposure(mesh.sector),
                                                        ChartKey::floorOf(mesh.sector.value)),
                                    .ground = &palette};
            const auto corner = [&](std::size_t i) {
                const auto& [position, normal, shares] = mesh.vertices[mesh.indices[i]];
                return ModelVertex{position, normal, position[0], -position[1],
                                   colourOf({shares[1], shares[2], shares[3]})};
            };
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
                rasteriser.draw(corner(i), corner(i + 1), corner(i + 2), material);
        }
    }
}

void drawScene(Rasteriser& rasteriser, const Scene& scene, const std::function<bool(const Bounds&)>& shows,
               const Vector3* eye) {
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (!shows(mesh.bounds)) continue;
            for (const Patch& patch : mesh.patches) {
                if (patch.look == Patch::Look::Ground) continue;
                const Material material{.kind = patch.isReal() ? Material::Kind::Lit : Material::Kind::Sky,
                                        .texture = patch.texture,
                                        .masked = patch.isMasked(),
                                        .tint = patch.tint,
                                        .exposure = charted(rasteriser, patch.exposure(), patch.chart),
                                        .opacity = patch.opacity,
                                        .ripples = patch.look == Patch::Look::Water};
                mesh.eachTriangle(patch, [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
                    rasteriser.draw(withNormal(a, patch.normal), withNormal(b, patch.normal),
                                    withNormal(c, patch.normal), material);
                });
            }
        }
    }
    for (const auto& [id, prop] : scene.props().all()) {
        if (!shows(prop.bounds)) continue;
        if (prop.hasModel())
            drawModel(rasteriser, *prop.mesh, prop.meshPose,
                      {.tint = prop.tint,
                       .exposure = charted(rasteriser, prop.exposure, prop.chart),
                       .nearness = prop.nearness});
        const std::optional<Billboard> board = eye ? prop.billboard(*eye) : std::nullopt;
        if (!board || !prop.sprite) continue;
        const Material material{
            .texture = board->texture,
            .masked = true,
            .tint = prop.sprite->tint,
            .exposure =
                charted(rasteriser,
                        {.light = prop.exposure.light, .outdoors = prop.exposure.outdoors, .fade = prop.exposure.fade},
                        prop.chart),
            .nearness = prop.sprite->nearness};
        const auto corner = [&](std::size_t i) { return withNormal(board->corners.at(i), board->normal); };
        for (const std::size_t i : {1, 2}) rasteriser.draw(corner(0), corner(i), corner(i + 1), material);
    }
}

/// Without perspective: the rows of `axes` are rightwards, upwards and forwards, and `reach` is half the view along
/// each.
Rasteriser::View parallelView(const Vector3& centre, const Matrix3& axes, const Vector3& reach) {
    Eigen::Matrix4d toClip = Eigen::Matrix4d::Identity();
    toClip.topLeftCorner<3, 3>() = reach.cwiseMax(1e-6).cwiseInverse().asDiagonal() * axes;
    toClip.topRightCorner<3, 1>() = -toClip.topLeftCorner<3, 3>() * centre;
    return {toClip, centre, /*perspective=*/false};
}

Matrix3 lookingDown() { return Vector3(1, 1, -1).asDiagonal(); }

/// A view without perspective has no distances, and all would be as dark as what is farthest in Doom.
Atmosphere undiminishedAir(const Level& level, const Assets& assets) {
    Atmosphere air(level, assets);
    air.diminishes = false;
    return air;
}

/// At twice the size and then halved, which smooths its edges.
Image alone(const ModelMesh& mesh, Colour tint, const Assets& assets, const Rasteriser::View& view, int width,
            int height) {
    const Atmosphere air = undiminishedAir(Level(), assets);
    const Lights none{LightGrid({})};
    Rasteriser rasteriser(2 * width, 2 * height, view, air, none, Rasteriser::Shading::Gouraud);
    drawModel(rasteriser, mesh, {}, {.tint = tint, .exposure = {.relief = true}});
    return rasteriser.finish().halved();
}

}  // namespace

Image pictureFrom(const Scene& scene, const Lightmap& baked, Camera camera, int columns, int rows,
                  Rasteriser::Shading shading) {
    camera.aspect = static_cast<double>(columns) / rows;
    Atmosphere air(scene.topology().level(), *scene.assets());
    air.lookFrom(scene.source(), camera.position);
    const auto [width, height] = air.drawnSize(columns, rows);
    const auto shows = [frustum = Frustum(camera)](const Bounds& bounds) { return frustum.maySee(bounds); };
    const Lights lights{LightGrid(scene.props().lights()), carriedLampsOf(scene.props(), camera.position), &baked,
                        contactShadowsOf(scene.props().within(shows), camera.position)};
    Rasteriser rasteriser(width, height, {camera.viewProjection(), camera.position}, air, lights, shading);
    drawScene(rasteriser, scene, shows, &camera.position);
    drawGround(rasteriser, scene, shows, camera.position);
    const Vector3 ahead = camera.forward();
    const Vector3 right = camera.right() * camera.halfWidth();
    const Vector3 up = camera.up() * camera.halfHeight();
    Image image = rasteriser.finish([&, width = width, height = height](int x, int y) {
        const Vector3 sight = ahead + right * ((2.0 * x + 1) / width - 1) + up * (1 - (2.0 * y + 1) / height);
        return air.skyAllRound ? colourOf(air.skyAt(sight)) : kVoidColour;
    });
    if (!air.palette && height == rows) return image;
    Image enlarged(columns, rows);
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            const int across = (2 * x + 1) * width / (2 * columns);
            const int down = (2 * y + 1) * height / (2 * rows);
            const Colour colour = image.at(across, down);
            enlarged.at(x, y) = air.palette ? air.palette->at(colour, across, height - 1 - down) : colour;
        }
    }
    return enlarged;
}

Image pictureFromAbove(const Scene& scene, const PlanView& view, int width, int height) {
    const Bounds all = scene.bounds().empty() ? Bounds{{}, {}} : scene.bounds();
    const Vector3 reach(width / view.pixelsPerUnit / 2, height / view.pixelsPerUnit / 2,
                        (all.high[2] - all.low[2]) / 2 + 1);
    const Atmosphere air = undiminishedAir(scene.topology().level(), *scene.assets());
    const Lights lights{LightGrid(scene.props().lights()), scene.props().carriedLamps()};
    const Vector3 centre(view.west + reach.x(), view.north - reach.y(), centreOf(all).z());
    Rasteriser rasteriser(width, height, parallelView(centre, lookingDown(), reach), air, lights,
                          Rasteriser::Shading::Pixel);
    const auto everything = [](const Bounds&) { return true; };
    drawScene(rasteriser, scene, everything, nullptr);
    drawGround(rasteriser, scene, everything, centre + Vector3(0, 0, 2 * reach.head<2>().maxCoeff()));
    return rasteriser.finish();
}

Image iconOf(const ModelMesh& mesh, const Assets& assets, int side) {
    const Vector3 centre = centreOf(mesh.bounds);
    double radius = 0;
    for (const ModelVertex& vertex : mesh.vertices)
        radius = std::max(radius, (vectorOf(vertex.position) - centre).head<2>().norm());
    const Camera camera{.yaw = 120, .pitch = -28};
    Matrix3 axes;
    axes << camera.right().transpose(), camera.up().transpose(), camera.forward().transpose();
    const double half = mesh.bounds.high[2] - centre.z();
    const double reach = 1.04 * std::max(radius, half * camera.up().z() - radius * camera.forward().z());
    return alone(mesh, rgb(255, 255, 255), assets, parallelView(centre, axes, {reach, reach, 2 * (radius + half)}),
                 side, side);
}

Image iconOf(const Scene& scene, int side) {
    const Bounds bounds = scene.bounds();
    if (bounds.empty()) return {side, side};
    const Camera camera{.yaw = 110, .pitch = -48};
    Matrix3 axes;
    axes << camera.right().transpose(), camera.up().transpose(), camera.forward().transpose();
    Vector3 reach = Vector3::Zero();
    for (int corner = 0; corner < 8; ++corner)
        reach = reach.cwiseMax((axes * (cornerOf(bounds, corner) - centreOf(bounds))).cwiseAbs());
    reach.x() = reach.y() = reach.head<2>().maxCoeff();
    Atmosphere air = undiminishedAir(scene.topology().level(), *scene.assets());
    air.ambient += 0.4F;
    const Lights lights{LightGrid(scene.props().lights()), scene.props().carriedLamps()};
    Rasteriser rasteriser(2 * side, 2 * side, parallelView(centreOf(bounds), axes, reach * 1.01), air, lights,
                          Rasteriser::Shading::Gouraud);
    const Vector3 eye = centreOf(bounds) - camera.forward() * 4 * reach.norm();
    const auto everything = [](const Bounds&) { return true; };
    drawScene(rasteriser, scene, everything, &eye);
    drawGround(rasteriser, scene, everything, eye);
    return rasteriser.finish().halved();
}

Image topViewOf(const ModelMesh& mesh, Colour tint, const Assets& assets, int longestSide) {
    const Vector3 reach = vectorOf(mesh.bounds.high) - centreOf(mesh.bounds) + Vector3(0, 0, 1);
    const auto pixels = [&](double half) {
        return std::max(1, static_cast<int>(longestSide * half / std::max({reach.x(), reach.y(), 1e-6})));
    };
    return alone(mesh, tint, assets, parallelView(centreOf(mesh.bounds), lookingDown(), reach), pixels(reach.x()),
                 pixels(reach.y()));
}

}  // namespace merlon
