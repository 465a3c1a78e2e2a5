#pragma once

#include "core/base/key_index.h"
#include "core/level/records.h"

namespace merlon {

// What the level's tables find their records by. An id's key is its number, and the other kinds lie above those.

/// For an action's or a thing's type. Numbers that differ only beyond 16 bits share one.
[[nodiscard]] constexpr Key typeKey(int number) { return 1U << 29 | (static_cast<Key>(number) & 0xFFFF); }
/// For the slab that an object stands on.
constexpr Key storeyKey(SectorId slab) { return 1U << 28 | slab.value; }
constexpr Key instanceKey(InstanceId instance) { return 3U << 28 | instance.value; }
/// For a vertex that has extras.
constexpr Key kHasExtras = 0;

/// Vertices are found by the square that they lie in. The squares are numbered row by row.
constexpr int kVertexSquaresAcross = 1024;
[[nodiscard]] constexpr Key vertexSquareAlong(Fixed coordinate) {
    constexpr Fixed kReach = kCoordinateRange * kUnit;
    return static_cast<Key>((std::clamp(coordinate, -kReach, kReach - 1) + kReach) /
                            (2 * kReach / kVertexSquaresAcross));
}
[[nodiscard]] constexpr Key vertexSquareKey(Key column, Key row) { return 1 + row * kVertexSquaresAcross + column; }

template <class Visit>
void eachKey(const Vertex& vertex, const Visit& visit) {
    visit(vertexSquareKey(vertexSquareAlong(vertex.at.x), vertexSquareAlong(vertex.at.y)));
    if (!vertex.extras.empty()) visit(kHasExtras);
}

template <class Visit>
void eachKey(const Wall& wall, const Visit& visit) {
    if (wall.front) visit(wall.front.value);
    if (wall.back) visit(wall.back.value);
    if (wall.instance) visit(instanceKey(wall.instance));
    if (wall.action.special != 0) visit(typeKey(wall.action.special));
}

template <class Visit>
void eachKey(const Side& side, const Visit& visit) {
    visit(side.sector.value);
}

/// For a sector that has more tags than one.
constexpr Key kHasMoreTags = 1U << 30;

template <class Visit>
void eachKey(const Sector& sector, const Visit& visit) {
    for (const SectorId slab : *sector.slabs) visit(slab.value);
    if (sector.instance) visit(instanceKey(sector.instance));
    if (sector.tag != 0) visit(typeKey(sector.tag));
    if (sector.extras.find("moreids")) visit(kHasMoreTags);
}

template <class Visit>
void eachKey(const Object& object, const Visit& visit) {
    if (object.parent) visit(object.parent.value);
    if (object.instance) visit(instanceKey(object.instance));
    if (object.storey) visit(storeyKey(object.storey));
    visit(typeKey(object.thingType()));
}

}  // namespace merlon
