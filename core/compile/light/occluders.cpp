#include "core/compile/light/occluders.h"

#include <numeric>

#include "core/compile/light/embree.h"
#include "core/sim/shadow_cube.h"

namespace merlon::bake {
namespace {

/// Each surface is moved this far forward. Two that lie back to back then never tie for the nearest hit, which would
/// leave the result to the order in which the level was built.
constexpr float kForward = 1.0F / 64;

RTCScene newScene(bool changes) {
    const Embree& embree = Embree::get();
    RTCScene scene = embree.rtcNewScene(embree.device);
    embree.rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION |
                                       (changes ? RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_NONE));
    // That is a tree over the geometries' own trees, so that a change builds only its own again.
    if (changes) embree.rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    return scene;
}

RTCGeometry newTriangles(std::span<const Float3> points, std::span<const std::uint32_t> indices) {
    const Embree& embree = Embree::get();
    RTCGeometry geometry = embree.rtcNewGeometry(embree.device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void* corners = embree.rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                   sizeof(Float3), points.size());
    void* order = embree.rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                 3 * sizeof(indices[0]), indices.size() / 3);
    if (!indices.empty() && (!corners || !order)) throw std::bad_alloc();
    std::ranges::copy(points, static_cast<Float3*>(corners));
    std::ranges::copy(indices, static_cast<std::uint32_t*>(order));
    embree.rtcCommitGeometry(geometry);
    return geometry;
}

template <class Vertex>
bool isHole(const Texture& texture, const Vertex& a, const Vertex& b, const Vertex& c, const RTCHit& hit) {
    const float u = a.u + (b.u - a.u) * hit.u + (c.u - a.u) * hit.v;
    const float v = a.v + (b.v - a.v) * hit.u + (c.v - a.v) * hit.v;
    return alphaOf(texture.sample(0, u, v)) < 128;
}

RTCRay rayOf(const Occluders::Query& query) {
    return {.org_x = query.origin.x(),
            .org_y = query.origin.y(),
            .org_z = query.origin.z(),
            .tnear = 0,
            .dir_x = query.direction.x(),
            .dir_y = query.direction.y(),
            .dir_z = query.direction.z(),
            .time = 0,
            .tfar = query.reach,
            .mask = ~0U};
}

}  // namespace

void addShutter(Shutters& shutters, const Dimmer& shutter) {
    const auto rank = [](const Dimmer& one) {
        return std::tuple(one.kind == Dimmer::kNothing, one.atRest, one.kind, one.id);
    };
    if (shutter == shutters[0] || rank(shutter) >= rank(shutters[1])) return;
    shutters[1] = shutter;
    if (rank(shutters[1]) < rank(shutters[0])) std::swap(shutters[0], shutters[1]);
}

/// A model's own tree, which its instances share.
struct Occluders::Shape {
    explicit Shape(ModelMeshPtr own) : mesh(std::move(own)), parts(mesh->indices.size() / 3) {
        std::vector<Float3> points;
        for (const ModelVertex& vertex : mesh->vertices) points.push_back(vertex.position);
        for (const ModelMesh::Part& part : mesh->parts) {
            std::fill_n(parts.begin() + part.firstIndex / 3, part.indexCount / 3, colours.size());
            colours.push_back(part.shown ? meanOf(*part.shown) : rgb(255, 255, 255));
        }
        const Embree& embree = Embree::get();
        RTCGeometry geometry = newTriangles(points, mesh->indices);
        embree.rtcAttachGeometry(scene, geometry);
        embree.rtcReleaseGeometry(geometry);
        embree.rtcCommitScene(scene);
    }
    ~Shape() { Embree::get().rtcReleaseScene(scene); }
    Shape(const Shape&) = delete;
    Shape& operator=(const Shape&) = delete;

    ModelMeshPtr mesh;
    RTCScene scene = newScene(/*changes=*/false);
    /// The part of each triangle, and the colour of each part.
    std::vector<std::uint32_t> parts;
    std::vector<Colour> colours;
};

/// Some sheets' triangles, or a model.
struct Occluders::Placed {
    std::vector<std::pair<const Sheet*, std::uint32_t>> triangles;
    const Body* body = nullptr;
    std::shared_ptr<const Shape> shape;
};

/// One ray on its way. Embree asks it about each triangle that is nearer than the last one that it has accepted.
struct Occluders::Tracing : RTCIntersectContext {
    Tracing(const Occluders& all, const Query& own) : RTCIntersectContext(), occluders(all), query(own) {
        rtcInitIntersectContext(this);
        filter = [](const RTCFilterFunctionNArguments* arguments) {
            auto& tracing = *static_cast<Tracing*>(arguments->context);
            // A single ray and its hit are laid out as packets of one.
            if (!tracing.stopsAt(*reinterpret_cast<const RTCRay*>(arguments->ray),
                                 *reinterpret_cast<const RTCHit*>(arguments->hit)))
                arguments->valid[0] = 0;
        };
    }

    [[nodiscard]] bool isLayout() const {
        return query.purpose == Purpose::Layout || query.purpose == Purpose::LayoutOnGround;
    }

    [[nodiscard]] bool sheetStops(const Sheet& sheet, std::size_t triangle, bool isFront, const RTCHit& hit) const {
        using Role = Sheet::Role;
        const Role role = sheet.look.role;
        if (!isFront && (isLayout() || role != Role::Solid)) return false;
        if (role == Role::Sky) return query.purpose != Purpose::Lamp;
        if (role == Role::Ground) return query.purpose != Purpose::LayoutOnGround;
        if (role == Role::FarGround) return query.purpose == Purpose::Sun || query.purpose == Purpose::Gather;
        const MeshVertex* corners = &sheet.corners[3 * triangle];
        return !sheet.look.holes ||
               (!isLayout() && !isHole(*sheet.look.holes, corners[0], corners[1], corners[2], hit));
    }

    [[nodiscard]] bool bodyStops(const Placed& placed, float distance, const RTCHit& hit) const {
        if (isLayout() || placed.body->id == query.ignored[0] ||
            (placed.body->id == query.ignored[1] && !placed.body->isLarge()))
            return false;
        if (query.purpose == Purpose::Lamp && query.reach - distance < sim::Screen::kHousing) return false;
        const ModelMesh& mesh = *placed.shape->mesh;
        const ModelMesh::Part& part = mesh.parts[placed.shape->parts[hit.primID]];
        const auto corner = [&](std::size_t which) {
            return mesh.vertices[mesh.indices[std::size_t{3} * hit.primID + which]];
        };
        return part.opacity >= 1 && !(part.masked && part.shown && part.shown->hasHoles() &&
                                      isHole(*part.shown, corner(0), corner(1), corner(2), hit));
    }

    bool stopsAt(const RTCRay& ray, const RTCHit& hit) {
        const Placed& placed =
            *occluders.placed_[hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0]];
        const bool isFront = hit.Ng_x * ray.dir_x + hit.Ng_y * ray.dir_y + hit.Ng_z * ray.dir_z < 0;
        const auto [sheet, triangle] =
            placed.body ? std::pair<const Sheet*, std::uint32_t>() : placed.triangles[hit.primID];
        if (!(sheet ? sheetStops(*sheet, triangle, isFront, hit) : bodyStops(placed, ray.tfar, hit))) return false;
        const Dimmer& shutter = sheet ? sheet->look.shutter : placed.body->shutter;
        if (shutter.kind != Dimmer::kNothing && !isLayout()) {
            passed.emplace_back(ray.tfar, shutter);
            return false;
        }
        met = {
            ray.tfar, sheet, placed.body, Vec(hit.Ng_x, hit.Ng_y, hit.Ng_z), isFront, sheet ? sheet->look.colour : 0};
        if (placed.body && query.purpose == Purpose::Gather) {
            const ModelMesh& mesh = *placed.shape->mesh;
            met.colour = multiplied(placed.shape->colours[placed.shape->parts[hit.primID]],
                                    mesh.vertices[mesh.indices[std::size_t{3} * hit.primID]].colour);
        }
        return true;
    }

    [[nodiscard]] Shutters shuttersWithin(float reach) const {
        Shutters shutters{};
        for (const auto& [distance, shutter] : passed) {
            if (distance <= reach) addShutter(shutters, shutter);
        }
        return shutters;
    }

    const Occluders& occluders;
    const Query& query;
    Met met;
    std::vector<std::pair<float, Dimmer>> passed;
};

bool Occluders::canBeHad() { return Embree::get().device != nullptr; }

Occluders::Occluders() : scene_(newScene(/*changes=*/true)) {}

Occluders::~Occluders() { Embree::get().rtcReleaseScene(scene_); }

unsigned Occluders::attach(void* geometry, std::unique_ptr<Placed> placed) {
    const Embree& embree = Embree::get();
    const unsigned number = embree.rtcAttachGeometry(scene_, static_cast<RTCGeometry>(geometry));
    embree.rtcReleaseGeometry(static_cast<RTCGeometry>(geometry));
    placed_.resize(std::max<std::size_t>(placed_.size(), number + 1));
    placed_[number] = std::move(placed);
    hasChanged_ = true;
    return number;
}

unsigned Occluders::add(const Sheets& sheets) {
    auto placed = std::make_unique<Placed>();
    std::vector<Float3> points;
    for (const auto& sheet : sheets) {
        if (sheet->look.role == Sheet::Role::Clear) continue;
        for (const MeshVertex& corner : sheet->corners)
            points.push_back(floatsOf(vectorOf(corner.position) + vectorOf(sheet->look.normal) * kForward));
        for (std::uint32_t i = 0; i < sheet->hashes.size(); ++i) placed->triangles.emplace_back(sheet.get(), i);
    }
    std::vector<std::uint32_t> indices(points.size());
    std::iota(indices.begin(), indices.end(), 0);
    return attach(newTriangles(points, indices), std::move(placed));
}

unsigned Occluders::add(const Body& body) {
    std::shared_ptr<const Shape> shape = shapes_[body.mesh.get()].lock();
    if (!shape) shapes_[body.mesh.get()] = shape = std::make_shared<Shape>(body.mesh);
    Eigen::Matrix<float, 3, 4> matrix;
    // Each is moved by a little of its own, for the same reason as the sheets.
    matrix << (body.pose.rotation * body.pose.scale.asDiagonal()).cast<float>(),
        body.pose.position.cast<float>() +
            Vec(0.7F, 0.6F, 1) * kForward * (2 + static_cast<float>(body.id.value % 7) / 2);
    const Embree& embree = Embree::get();
    RTCGeometry geometry = embree.rtcNewGeometry(embree.device, RTC_GEOMETRY_TYPE_INSTANCE);
    embree.rtcSetGeometryInstancedScene(geometry, shape->scene);
    embree.rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, matrix.data());
    embree.rtcCommitGeometry(geometry);
    return attach(geometry, std::make_unique<Placed>(Placed{{}, &body, shape}));
}

void Occluders::remove(unsigned number) {
    Embree::get().rtcDetachGeometry(scene_, number);
    placed_[number].reset();
    hasChanged_ = true;
}

void Occluders::commit() {
    if (std::exchange(hasChanged_, false)) Embree::get().rtcCommitScene(scene_);
}

bool Occluders::isClear(const Query& query, Shutters& shutters) const {
    Tracing tracing(*this, query);
    RTCRay ray = rayOf(query);
    if (query.reach > 0) Embree::get().rtcOccluded1(scene_, &tracing, &ray);
    shutters = tracing.shuttersWithin(query.reach);
    return ray.tfar == query.reach;
}

std::optional<Occluders::Met> Occluders::first(const Query& query, Shutters& shutters) const {
    Tracing tracing(*this, query);
    RTCRayHit ray{rayOf(query), {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
    if (query.reach > 0) Embree::get().rtcIntersect1(scene_, &tracing, &ray);
    shutters = tracing.shuttersWithin(ray.ray.tfar);
    if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    Met met = tracing.met;
    met.normal =
        met.body ? met.body->pose.normalToWorld(met.normal.cast<double>()).cast<float>() : met.normal.normalized();
    if (met.body) met.colour = multiplied(met.colour, met.body->tint);
    return met;
}

}  // namespace merlon::bake
