#include "core/assets/model_mesh.h"

#include <map>

#include "core/base/text.h"
#include "core/geometry/pose.h"

namespace merlon {
namespace {

/// As long as twice the triangle's area.
Vector3 faceNormal(const std::vector<ModelVertex>& vertices, const std::uint32_t* corners) {
    const Vector3 a = vectorOf(vertices[corners[0]].position);
    return crossed(vectorOf(vertices[corners[1]].position) - a, vectorOf(vertices[corners[2]].position) - a);
}

Float3 unitNormal(const Vector3& normal) {
    return normal.norm() > 1e-30 && normal.allFinite() ? floatsOf(normal.normalized()) : Float3{0, 0, 1};
}

void smoothNormals(std::vector<ModelVertex>& vertices, const std::vector<std::uint32_t>& indices) {
    std::map<Float3, Vector3> sums;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        sums.try_emplace(vertices[indices[i]].position, Vector3::Zero()).first->second +=
            faceNormal(vertices, &indices[i - i % 3]);
    }
    for (ModelVertex& vertex : vertices) {
        if (const auto sum = sums.find(vertex.position); sum != sums.end()) vertex.normal = unitNormal(sum->second);
    }
}

/// None when all would be, since a mesh must have something to be picked by.
std::vector<bool> hiddenTriangles(const Model& model, const std::vector<std::string>& names) {
    std::vector<bool> hidden(model.indices.size() / 3);
    if (names.empty()) return hidden;
    for (const auto& [name, first, count] : model.namedPieces()) {
        if (std::ranges::count(names, name) > 0) std::fill_n(hidden.begin() + first / 3, count / 3, true);
    }
    if (std::count(hidden.begin(), hidden.end(), false) == 0) hidden.flip();
    return hidden;
}

}  // namespace

bool ModelLook::isScripted() const { return !source.empty() || lowerCase(file).ends_with(".bas"); }

ModelMesh::ModelMesh(std::shared_ptr<const Model> source, ModelLook how, double seconds)
    : look(std::move(how)), model(std::move(source)) {
    std::vector<ModelVertex> shared = model->posed(look.animation, seconds);
    const auto upright = [&](const Float3& v) {
        Vector3 turned = look.zUp ? vectorOf(v) : Vector3(v[0], -v[2], v[1]);
        if (look.mirrored) turned.y() = 0 - turned.y();
        return turned;
    };
    // A mirror would turn the triangles inside out.
    std::vector<std::uint32_t> corners = model->indices;
    for (std::size_t i = 0; look.mirrored && i + 2 < corners.size(); i += 3) std::swap(corners[i + 1], corners[i + 2]);
    for (ModelVertex& vertex : shared) {
        const Vector3 position = upright(vertex.position) * look.unit;
        vertex.position = position.allFinite() ? floatsOf(position.cwiseMax(-1e9).cwiseMin(1e9)) : Float3{};
        if (vertex.normal != Float3{}) vertex.normal = unitNormal(upright(vertex.normal));
        if (look.texture) vertex.colour = rgb(255, 255, 255);
    }
    if (look.normals == ModelLook::Normals::Smooth) smoothNormals(shared, corners);

    constexpr auto kUnplaced = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> places(shared.size(), kUnplaced);
    const std::vector<bool> isHidden = hiddenTriangles(*model, look.hidden);
    for (const ModelPart& own : model->parts) {
        Part& part = parts.emplace_back(Part{own, look.texture ? look.texture : own.texture.get()});
        part.masked |= look.texture != nullptr;
        part.firstIndex = indices.size();
        const bool projected = part.shown && (look.boxMapped || !own.hasCoordinates);
        for (std::uint32_t i = own.firstIndex; i < own.firstIndex + own.indexCount; ++i) {
            if (isHidden[i / 3]) continue;
            const std::uint32_t index = corners[i];
            ModelVertex vertex = shared[index];
            const bool flat = look.normals == ModelLook::Normals::Flat || vertex.normal == Float3{};
            // A vertex that takes something from its triangle cannot be shared with another.
            if (flat || projected) {
                const Vector3 normal = faceNormal(shared, &corners[i - i % 3]);
                if (flat) vertex.normal = unitNormal(normal);
                if (projected) projectTexture(vertex, normal, *part.shown);
            } else if (places[index] != kUnplaced) {
                indices.push_back(places[index]);
                continue;
            } else {
                places[index] = vertices.size();
            }
            indices.push_back(vertices.size());
            vertices.push_back(vertex);
            if (!model->rig.influences.empty()) bones.push_back(index);
            bounds.add(vertex.position);
        }
        part.indexCount = indices.size() - part.firstIndex;
        if (part.indexCount == 0) parts.pop_back();
    }
}

void ModelMesh::index() {
    std::vector<BoundsTree::Item> triangles(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        triangles[i / 3].bounds.add(vertices[indices[i]].position);
        triangles[i / 3].value = i - i % 3;
    }
    tree = BoundsTree(std::move(triangles));
}

std::optional<std::pair<double, Vector3>> ModelMesh::hit(const Ray& ray, double reach) const {
    std::optional<std::pair<double, Vector3>> nearest;
    tree.along(ray, reach, [&](std::uint32_t first) {
        const Part& part = *--std::upper_bound(parts.begin(), parts.end(), first,
                                               [](std::uint32_t i, const Part& p) { return i < p.firstIndex; });
        for (int back = 0; back <= part.twoSided; ++back) {
            const ModelVertex& a = vertices[indices[first]];
            const ModelVertex& b = vertices[indices[first + 1 + back]];
            const ModelVertex& c = vertices[indices[first + 2 - back]];
            const auto met = ray.toTriangle(vectorOf(a.position), vectorOf(b.position), vectorOf(c.position));
            if (!met || met->distance >= reach) continue;
            const double u = a.u + (b.u - a.u) * met->towardB + (c.u - a.u) * met->towardC;
            const double v = a.v + (b.v - a.v) * met->towardB + (c.v - a.v) * met->towardC;
            if (part.masked && part.shown && alphaOf(part.shown->sample(0, u, v)) < 128) continue;
            reach = met->distance;
            nearest.emplace(reach, faceNormal(vertices, &indices[first]) * (back ? -1 : 1));
        }
    });
    return nearest;
}

}  // namespace merlon
