#include "core/export/game/blobs.h"

#include <meshoptimizer.h>
#include <zlib.h>

#include <array>
#include <charconv>
#include <cmath>

#include "core/base/text.h"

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

Json Blobs::plain(const std::string& kind, const std::string& bytes) {
    const auto place = [&](std::size_t offset) { return Json::array({offset, bytes.size()}); };
    for (auto [known, end] = placesBySize_.equal_range(bytes.size()); known != end; ++known) {
        if (blobs_[known->second].bytes == bytes) return place(blobs_[known->second].offset);
    }
    placesBySize_.emplace(bytes.size(), blobs_.size());
    sizes_[kind] += bytes.size();
    blobs_.push_back({length(), bytes});
    return place(blobs_.back().offset);
}

void Blobs::appendTo(std::string& file) && {
    file.reserve(file.size() + length());
    for (Blob& blob : blobs_) file += std::exchange(blob.bytes, {});
}

Json Blobs::deflated(const std::string& kind, std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string out(size, '\0');
    compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    out.resize(size);
    return plain(kind, out);
}

Json Blobs::mesh(const std::string& kind, const WholeMesh& mesh) {
    const std::size_t stride = mesh.columns * sizeof(mesh.values[0]);
    std::string vertices(meshopt_encodeVertexBufferBound(mesh.vertexCount(), stride), '\0');
    std::string indices(meshopt_encodeIndexBufferBound(mesh.indices.size(), mesh.vertexCount()), '\0');
    const auto into = [](std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); };
    vertices.resize(
        meshopt_encodeVertexBuffer(into(vertices), vertices.size(), mesh.values.data(), mesh.vertexCount(), stride));
    indices.resize(meshopt_encodeIndexBuffer(into(indices), indices.size(), mesh.indices.data(), mesh.indices.size()));
    Json line;
    line["columns"] = mesh.columns;
    line["vertexCount"] = mesh.vertexCount();
    line["indexCount"] = mesh.indices.size();
    line["vertices"] = deflated(kind, vertices);
    line["indices"] = deflated(kind, indices);
    return line;
}

Json jsonNumbers(const std::vector<double>& numbers) {
    Json list = Json::array();
    for (const double number : numbers) {
        // By way of a float's shortest digits, or the list would spell out all of a double's.
        std::array<char, 32> digits{};
        const float held = std::isfinite(number) && std::abs(number) < 1e30 ? static_cast<float>(number) : 0;
        list.push_back(jsonNumber(
            parseNumber({digits.data(), std::to_chars(digits.begin(), digits.end(), held).ptr}).value_or(0)));
    }
    return list;
}

}  // namespace merlon
