#include "core/scene/mesh.h"

#include "core/sim/scenery.h"

namespace merlon {

void Mesh::close(Patch patch) {
    patch.firstVertex = patches.empty() ? 0 : patches.back().firstVertex + patches.back().vertexCount;
    patch.firstIndex = patches.empty() ? 0 : patches.back().firstIndex + patches.back().indexCount;
    patch.vertexCount = vertices.size() - patch.firstVertex;
    patch.indexCount = indices.size() - patch.firstIndex;
    for (const MeshVertex& vertex : verticesOf(patch)) bounds.add(vertex.position);
    patches.push_back(patch);
}

void Mesh::closeFan(Patch patch) {
    const std::size_t first = patches.empty() ? 0 : patches.back().firstVertex + patches.back().vertexCount;
    for (std::uint32_t i = 2; first + i < vertices.size(); ++i) indices.insert(indices.end(), {0, i - 1, i});
    close(patch);
}

float brightness(int light) { return sim::brightnessOf(light); }

const Texture& bareTexture() {
    static const Texture texture = [] {
        Image image(32, 32);
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) image.at(x, y) = (x + y) & 16 ? rgb(200, 52, 60) : rgb(70, 50, 52);
        }
        return Texture(std::move(image));
    }();
    return texture;
}

}  // namespace merlon
