#include "core/sim/scenery.h"

#include "core/sim/byte_streams.h"

namespace merlon::sim {
namespace {

// Every field of its records has four bytes, so none has padding.
template <class Stream>
void transferScenery(Stream& stream, Scenery& scenery) {
    transfer(stream, scenery.pictures, scenery.turns, scenery.flats, scenery.looks, scenery.lines, scenery.panels,
             scenery.corners, scenery.indices, scenery.sheets, scenery.sprites, scenery.likenesses, scenery.props,
             scenery.lamps, scenery.screens, scenery.screenShapes.corners, scenery.screenShapes.triangles,
             scenery.screenShapes.nodes, scenery.screenShapes.stencils, scenery.sectors, scenery.charts,
             scenery.styles);
}

}  // namespace

std::string bytesOf(Scenery scenery) {
    ByteWriter writer;
    transferScenery(writer, scenery);
    return std::move(writer.bytes);
}

std::optional<Scenery> sceneryFrom(std::string_view bytes) {
    Scenery scenery;
    ByteReader reader{bytes};
    transferScenery(reader, scenery);
    return reader.whole ? std::optional(std::move(scenery)) : std::nullopt;
}

}  // namespace merlon::sim
