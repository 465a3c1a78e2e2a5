#include "core/render/chunk_groups.h"

#include <algorithm>
#include <span>

namespace merlon {
namespace {

using Entry = decltype(ChunkGroup::chunks)::value_type;

/// As many as one chunk of a dense Doom map has, so that uploading a group again costs no more than that.
constexpr std::size_t kFewMeshes = 128;

void quarter(std::span<Entry> chunks, Scene::ChunkKey corner, int side, std::vector<ChunkGroup>& groups) {
    if (chunks.empty()) return;
    std::size_t meshes = 0;
    for (auto it = chunks.begin(); it != chunks.end() && meshes <= kFewMeshes; ++it)
        meshes += (*it)->second.meshes->size();
    if (side == 1 || meshes <= kFewMeshes) {
        std::sort(chunks.begin(), chunks.end(), [](Entry a, Entry b) { return a->first < b->first; });
        groups.push_back({corner, {chunks.begin(), chunks.end()}});
        return;
    }
    const int half = side / 2;
    const auto [x, y] = corner;
    const auto isWest = [middle = x + half](Entry chunk) { return chunk->first.first < middle; };
    const auto isSouth = [middle = y + half](Entry chunk) { return chunk->first.second < middle; };
    const auto east = std::partition(chunks.begin(), chunks.end(), isWest);
    const auto northWest = std::partition(chunks.begin(), east, isSouth);
    const auto northEast = std::partition(east, chunks.end(), isSouth);
    quarter({chunks.begin(), northWest}, {x, y}, half, groups);
    quarter({northWest, east}, {x, y + half}, half, groups);
    quarter({east, northEast}, {x + half, y}, half, groups);
    quarter({northEast, chunks.end()}, {x + half, y + half}, half, groups);
}

}  // namespace

std::vector<ChunkGroup> chunkGroupsOf(const Scene& scene) {
    std::vector<Entry> chunks;
    int reach = 1;
    for (const auto& entry : scene.chunks()) {
        chunks.push_back(&entry);
        while (reach <= std::max(std::abs(entry.first.first), std::abs(entry.first.second))) reach *= 2;
    }
    std::vector<ChunkGroup> groups;
    quarter(chunks, {-reach, -reach}, 2 * reach, groups);
    return groups;
}

}  // namespace merlon
