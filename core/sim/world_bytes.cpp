#include "core/sim/world_bytes.h"

#include "core/sim/byte_streams.h"

namespace merlon::sim {
namespace {

constexpr std::size_t kTileSamples = std::size_t{64} * 64;

void transferTiles(ByteWriter& writer, const HeightField& field) {
    for (const float* tile : field.tiles) writer.raw(tile, kTileSamples * sizeof(float));
}

void transferTiles(ByteReader& reader, HeightField& field) {
    const auto samples = std::make_shared<std::vector<float>>(field.tiles.size() * kTileSamples);
    reader.raw(samples->data(), samples->size() * sizeof(float));
    for (std::size_t i = 0; i < field.tiles.size(); ++i) field.tiles[i] = &(*samples)[i * kTileSamples];
    field.owner = samples;
}

template <class Stream>
void transferWorld(Stream& stream, World& world) {
    transfer(stream, world.body, world.start, world.sectors, world.slabs, world.walls, world.footprints, world.solids,
             world.actions, world.targets, world.spots, world.texts, world.flats, world.effects, world.openers,
             world.scrollers, world.pointForces, world.spawns, world.finales, world.finish, world.objects,
             world.waypoints, world.animations, world.emitters, world.music, world.scriptedSounds, world.landmarks,
             world.exits, world.keepsItems);
    Cast& cast = world.cast;
    transfer(stream, cast.roles, cast.actors, cast.weapons, cast.counters, cast.actorNames, cast.weaponNames,
             cast.counterNames, cast.attacks, cast.supplies, cast.frames, cast.sprites, cast.fights, cast.sounds,
             cast.soundNames);
    stream.count(world.locks);
    for (Lock& lock : world.locks) transfer(stream, lock.needs, lock.refusal);
    stream.count(world.shapes);
    for (Shape& shape : world.shapes) transfer(stream, shape.corners, shape.indices);
    stream.count(world.fields);
    for (HeightField& field : world.fields) {
        transfer(stream, field.frame);
        stream.count(field.tiles);
        transferTiles(stream, field);
    }
    stream.count(world.scripts);
    for (Scripted& script : world.scripts) transfer(stream, script.frame, script.name, script.source);
    stream.count(world.cues);
    for (Cue& cue : world.cues) transfer(stream, cue.name, cue.actions, cue.objects, cue.type, cue.emitter);
}

// These are the game file's layout. With no padding in them, equal worlds give equal bytes.
static_assert(sizeof(Body) == 48 && sizeof(Start) == 56 && sizeof(Sector) == 184 && sizeof(Slab) == 16 &&
              sizeof(Wall) == 64 && sizeof(Footprint) == 56 && sizeof(Solid) == 112 && sizeof(Action) == 232 &&
              sizeof(Spot) == 64 && sizeof(HeightField::Frame) == 48 && sizeof(Scripted::Frame) == 56 &&
              sizeof(Effect) == 40 && sizeof(Scroller) == 40 && sizeof(Spawn) == 80 && sizeof(ActorType) == 184 &&
              sizeof(Attack) == 72 && sizeof(LiveObject) == 232 && sizeof(Emitter) == 56 && sizeof(Landmark) == 64);

}  // namespace

std::string bytesOf(World world, std::size_t ownShapes) {
    for (std::size_t i = ownShapes; i < world.shapes.size(); ++i) world.shapes[i] = {};
    ByteWriter writer;
    transferWorld(writer, world);
    return std::move(writer.bytes);
}

std::optional<World> worldFrom(std::string_view bytes) {
    World world;
    ByteReader reader{bytes};
    transferWorld(reader, world);
    return reader.whole ? std::optional(std::move(world)) : std::nullopt;
}

}  // namespace merlon::sim
