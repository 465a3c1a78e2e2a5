#include "core/formats/merlon/terrain_records.h"

#include <zlib.h>

#include <bit>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/json/base64.h"

namespace merlon {
namespace {

constexpr int kSide = Grid<float>::kTileSide;
/// In place of the number of fraction bits: the samples' own bits are stored.
constexpr int kFloatBits = 255;

std::string packed(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string out(size, '\0');
    compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return toBase64(std::string_view(out).substr(0, size));
}

std::string unpacked(const JsonField& field) {
    const std::optional<std::string> bytes = fromBase64(field.text());
    uLongf size = 1 + 5 * kSide * kSide;
    std::string out(size, '\0');
    if (!bytes || uncompress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes->data()),
                             bytes->size()) != Z_OK)
        throw Refusal("its data is damaged");
    out.resize(size);
    return out;
}

/// The plane through the three values that come before it, wrapping round at 2^32.
std::uint32_t predicted(const std::vector<std::uint32_t>& values, std::size_t index, std::size_t width) {
    if (index < width) return index == 0 ? 0 : values[index - 1];
    return values[index - width] + (index % width == 0 ? 0 : values[index - 1] - values[index - width - 1]);
}

/// The fewest fraction bits that hold every sample exactly in 31 bits.
int fractionBitsOf(const std::vector<float>& samples) {
    constexpr int kMost = 40;
    int bits = 0;
    double factor = 1;
    double largest = 0;
    for (const float sample : samples) {
        largest = std::max<double>(largest, std::abs(sample));
        for (; largest * factor < 0x1p31 && bits <= kMost &&
               sample * factor != static_cast<std::int32_t>(sample * factor);
             factor *= 2)
            ++bits;
    }
    return largest * factor < 0x1p31 && bits <= kMost ? bits : kFloatBits;
}

std::string encodedHeights(const std::vector<float>& samples, int width) {
    const int bits = fractionBitsOf(samples);
    const double factor = std::ldexp(1, bits);
    std::vector<std::uint32_t> values;
    std::string out(1, static_cast<char>(bits));
    for (const float sample : samples) {
        values.push_back(bits == kFloatBits ? std::bit_cast<std::uint32_t>(sample)
                                            : static_cast<std::int32_t>(sample * factor));
        const std::uint32_t miss = values.back() - predicted(values, values.size() - 1, width);
        std::uint32_t folded = miss << 1 ^ (0 - (miss >> 31));
        for (; folded > 127; folded >>= 7) out += static_cast<char>(folded | 128);
        out += static_cast<char>(folded);
    }
    return out;
}

std::vector<float> decodedHeights(std::string_view bytes, const Window& window) {
    ByteReader in(bytes);
    const int bits = in.u8();
    const double unit = std::ldexp(1, -bits);
    std::vector<std::uint32_t> values;
    std::vector<float> samples;
    while (samples.size() < window.size()) {
        std::uint32_t folded = 0;
        for (int shift = 0, byte = 128; byte > 127 && shift < 32; shift += 7)
            folded |= static_cast<std::uint32_t>((byte = in.u8()) & 127) << shift;
        values.push_back((folded >> 1 ^ (0 - (folded & 1))) + predicted(values, values.size(), window.width()));
        samples.push_back(bits == kFloatBits ? std::bit_cast<float>(values.back())
                                             : static_cast<float>(static_cast<std::int32_t>(values.back()) * unit));
        if (!std::isfinite(samples.back())) throw Refusal("a sample is not a number");
    }
    return samples;
}

}  // namespace

Status checkSampleCount(const Level& level) {
    std::size_t samples = 0;
    for (const auto& [id, terrain] : level.terrains) samples += terrain.samples.whole().size();
    if (samples <= kMostSamples) return {};
    return Error{"the level's terrains have " + std::to_string(samples) + " samples, past the limit of " +
                 std::to_string(kMostSamples)};
}

JsonLine terrainLine(TerrainId id, const Terrain& terrain) {
    std::vector<std::string> layers;
    for (const GroundLayer& layer : terrain.layers) {
        JsonLine line;
        line.text("texture", layer.texture.text());
        for (const auto& [key, part] : {std::pair("lowest", &GroundLayer::lowest),
                                        {"highest", &GroundLayer::highest},
                                        {"flattest", &GroundLayer::flattest},
                                        {"steepest", &GroundLayer::steepest}}) {
            if (layer.*part != GroundLayer().*part) line.raw(key, numberText(layer.*part));
        }
        layers.push_back(line.str());
    }
    JsonLine out;
    out.id("id", id).raw("at", jsonPoint(terrain.origin)).raw("cell", coordinateText(terrain.cell));
    out.number("columns", terrain.samples.columns()).number("rows", terrain.samples.rows());
    return out.number("scale", terrain.scale).number("offset", terrain.offset).raw("layers", jsonList(layers));
}

std::vector<JsonLine> tileLines(const Level& level) {
    std::vector<JsonLine> lines;
    for (const auto& [id, terrain] : level.terrains) {
        const auto add = [&, id = id](const Window& window, const char* key, const std::string& bytes) {
            const std::string place =
                jsonList({std::to_string(window.west / kSide), std::to_string(window.south / kSide)});
            lines.emplace_back().id("terrain", id).raw("tile", place).text(key, packed(bytes));
        };
        for (const auto& [tile, samples] : terrain.samples.tiles()) {
            const Window window = terrain.samples.windowOf(tile);
            add(window, "heights", encodedHeights(terrain.samples.read(window), window.width()));
        }
        for (const auto& [tile, samples] : terrain.paint.tiles()) {
            std::string bytes;
            for (const Paint& paint : terrain.paint.read(terrain.paint.windowOf(tile)))
                bytes.append(paint.begin(), paint.end());
            add(terrain.paint.windowOf(tile), "paint", bytes);
        }
    }
    return lines;
}

void readLayers(const JsonField& list, Terrain& terrain) {
    std::size_t index = 0;
    for (const JsonField& field : list.list(0, kGroundLayers)) {
        JsonFields in(field);
        GroundLayer& layer = terrain.layers.at(index++);
        in.read("texture", layer.texture);
        in.read("lowest", layer.lowest, kHeightRange);
        in.read("highest", layer.highest, kHeightRange);
        in.read("flattest", layer.flattest, 90);
        in.read("steepest", layer.steepest, 90);
        in.finish();
    }
}

Terrain terrainFrom(JsonFields& in) {
    const auto side = [&](const char* key) {
        if (in[key].whole() < 2 || in[key].whole() > Terrain::kLargestSide)
            in[key].refuse("from 2 to " + std::to_string(Terrain::kLargestSide));
        return in[key].whole();
    };
    Terrain terrain{in["at"].point(), toFixed(in["cell"].number(2 * kCoordinateRange)), in["scale"].number(1e30)};
    in.read("offset", terrain.offset, 1e30);
    terrain.samples = {side("columns"), side("rows")};
    terrain.paint = {side("columns"), side("rows")};
    if (const auto layers = in.find("layers")) readLayers(*layers, terrain);
    return terrain;
}

void addTile(JsonFields& in, Level& level) {
    const TerrainId id(in["terrain"].whole());
    if (!level.terrains.contains(id)) in["terrain"].refuse("the id of a terrain");
    Terrain& terrain = level.terrains.edit(id);
    const std::vector<JsonField> place = in["tile"].list(2, 2);
    const int west = place[0].whole();
    const int south = place[1].whole();
    if (west < 0 || south < 0 || west > (terrain.samples.columns() - 1) / kSide ||
        south > (terrain.samples.rows() - 1) / kSide)
        in["tile"].refuse("inside the terrain");
    const Window window = terrain.samples.windowOf(terrain.samples.tileAt(west * kSide, south * kSide));
    if (const auto heights = in.find("heights")) {
        const std::vector<float> samples = decodedHeights(unpacked(*heights), window);
        terrain.samples.change(
            window, [&](int column, int row, float& sample) { sample = samples[window.indexOf(column, row)]; });
    }
    if (const auto paint = in.find("paint")) {
        const std::string bytes = unpacked(*paint);
        ByteReader reader(bytes);
        terrain.paint.change(window, [&](int, int, Paint& own) { own = reader.read<Paint>(); });
    }
    in.finish();
}

}  // namespace merlon
