#include "core/sim/world_bytes.h"

#include <algorithm>
#include <cstring>

namespace merlon {

namespace sim {
namespace {

constexpr std::size_t kTileSamples = std::size_t{64} * 64;

struct Writer {
    std::string bytes;

    void raw(const void* data, std::size_t size) {
        if (size > 0) bytes.append(static_cast<const char*>(data), size);
    }
    template <class List>
    void count(const List& list) {
        const auto size = static_cast<std::uint32_t>(list.size());
        raw(&size, sizeof size);
    }
    void tiles(const HeightField& field) {
        for (const float* tile : field.tiles) raw(tile, kTileSamples * sizeof(float));
    }
};

struct Reader {
    std::string_view bytes;
    bool whole = true;

    void raw(void* data, std::size_t size) {
        whole &= size <= bytes.size();
        if (!whole || size == 0) return;
        std::memcpy(data, bytes.data(), size);
        bytes.remove_prefix(size);
    }
    template <class List>
    void count(List& list) {
        std::uint32_t size = 0;
        raw(&size, sizeof size);
        whole &= size <= bytes.size();
        list.resize(whole ? size : 0);
    }
    void tiles(HeightField& field) {
        const auto samples = std::make_shared<std::vector<float>>(field.tiles.size() * kTileSamples);
        raw(samples->data(), samples->size() * sizeof(float));
        for (std::size_t i = 0; i < field.tiles.size(); ++i) field.tiles[i] = &(*samples)[i * kTileSamples];
        field.owner = samples;
    }
};

template <class Stream>
void transfer(Stream& stream, World& world) {
    const auto lists = [&](auto&... each) {
        ((stream.count(each), stream.raw(each.data(), each.size() * sizeof(each[0]))), ...);
    };
    stream.raw(&world.body, sizeof world.body);
    stream.raw(&world.start, sizeof world.start);
    lists(world.sectors, world.slabs, world.walls, world.footprints, world.solids, world.actions, world.targets,
          world.spots);
    stream.count(world.texts);
    for (std::string& text : world.texts) lists(text);
    stream.count(world.shapes);
    for (Shape& shape : world.shapes) lists(shape.corners, shape.indices);
    stream.count(world.fields);
    for (HeightField& field : world.fields) {
        stream.raw(&field.frame, sizeof field.frame);
        stream.count(field.tiles);
        stream.tiles(field);
    }
    stream.count(world.actors);
    for (Actor& actor : world.actors) {
        stream.raw(&actor.frame, sizeof actor.frame);
        lists(actor.name, actor.source);
    }
    stream.count(world.cues);
    for (Cue& cue : world.cues) {
        lists(cue.name);
        stream.raw(&cue.actions, sizeof cue.actions);
    }
    stream.raw(&world.finish, sizeof world.finish);
}

// These are the game file's layout. With no padding in them, equal worlds give equal bytes.
static_assert(sizeof(Body) == 48 && sizeof(Start) == 40 && sizeof(Sector) == 88 && sizeof(Slab) == 16 &&
              sizeof(Wall) == 64 && sizeof(Footprint) == 56 && sizeof(Solid) == 104 && sizeof(Action) == 96 &&
              sizeof(Spot) == 56 && sizeof(HeightField::Frame) == 48 && sizeof(Actor::Frame) == 48);

}  // namespace

std::string bytesOf(World world, std::size_t ownShapes) {
    for (std::size_t i = ownShapes; i < world.shapes.size(); ++i) world.shapes[i] = {};
    Writer writer;
    transfer(writer, world);
    return std::move(writer.bytes);
}

std::optional<World> worldFrom(std::string_view bytes) {
    World world;
    Reader reader{bytes};
    transfer(reader, world);
    return reader.whole ? std::optional(std::move(world)) : std::nullopt;
}

}  // namespace sim

}  // namespace merlon
