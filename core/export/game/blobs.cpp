#include "core/export/game/blobs.h"

#include <meshoptimizer.h>
#include <zlib.h>

#include <array>
#include <charconv>
#include <cmath>

namespace merlon {

void WholeMesh::weld() {
    if (indices.empty()) return;
    const std::size_t stride = columns * sizeof(values[0]);
    std::vector<std::uint32_t> remap(vertexCount());
    const std::size_t unique =
        meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(), values.data(), vertexCount(), stride);
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
    meshopt_remapVertexBuffer(values.data(), values.data(), vertexCount(), stride, remap.data());
    meshopt_optimizeVertexCacheStrip(indices.data(), indices.data(), indices.size(), unique);
    values.resize(columns * meshopt_optimizeVertexFetch(values.data(), indices.data(), indices.size(), values.data(),
                                                        unique, stride));
}

std::string Blobs::plain(const std::string& kind, const std::string& bytes) {
    const auto place = [&](std::size_t offset) {
        return jsonList({std::to_string(offset), std::to_string(bytes.size())});
    };
    for (auto [known, end] = offsetsBySize_.equal_range(bytes.size()); known != end; ++known) {
        if (bytes_.compare(known->second, bytes.size(), bytes) == 0) return place(known->second);
    }
    offsetsBySize_.emplace(bytes.size(), bytes_.size());
    sizes_[kind] += bytes.size();
    return place(bytes_.append(bytes).size() - bytes.size());
}

std::string Blobs::deflated(const std::string& kind, std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string out(size, '\0');
    compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    out.resize(size);
    return plain(kind, out);
}

std::string Blobs::mesh(const std::string& kind, const WholeMesh& mesh) {
    const std::size_t stride = mesh.columns * sizeof(mesh.values[0]);
    std::string vertices(meshopt_encodeVertexBufferBound(mesh.vertexCount(), stride), '\0');
    std::string indices(meshopt_encodeIndexBufferBound(mesh.indices.size(), mesh.vertexCount()), '\0');
    const auto into = [](std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); };
    vertices.resize(
        meshopt_encodeVertexBuffer(into(vertices), vertices.size(), mesh.values.data(), mesh.vertexCount(), stride));
    indices.resize(meshopt_encodeIndexBuffer(into(indices), indices.size(), mesh.indices.data(), mesh.indices.size()));
    JsonLine line;
    line.raw("columns", std::to_string(mesh.columns))
        .raw("vertexCount", std::to_string(mesh.vertexCount()))
        .raw("indexCount", std::to_string(mesh.indices.size()));
    return line.raw("vertices", deflated(kind, vertices)).raw("indices", deflated(kind, indices)).str();
}

std::string jsonNumbers(const std::vector<double>& numbers) {
    std::string json;
    for (const double number : numbers) {
        std::array<char, 32> digits{};
        const float held = std::isfinite(number) && std::abs(number) < 1e30 ? static_cast<float>(number) + 0.0F : 0;
        json.append(json.empty() ? "" : ",")
            .append(digits.data(), std::to_chars(digits.begin(), digits.end(), held).ptr);
    }
    return "[" + json + "]";
}

}  // namespace merlon
