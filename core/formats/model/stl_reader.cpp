#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/model/model_readers.h"

namespace merlon {
namespace {

constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kFacetBytes = 50;

void readBinary(std::string_view bytes, Model& model) {
    ByteReader in(bytes, kHeaderBytes - 4);
    const std::size_t count = in.u32();
    if (count > (bytes.size() - kHeaderBytes) / kFacetBytes)
        throw Refusal("the file is truncated: it should have " + counted(count, "triangle"));
    checkTriangleCount(count);
    for (std::size_t facet = 0; facet < count; ++facet) {
        in.take(sizeof(Float3));
        for (int corner = 0; corner < 3; ++corner) {
            const auto position = in.read<Float3>();
            if (!std::isfinite(position[0] + position[1] + position[2]))
                throw Refusal("triangle " + std::to_string(facet + 1) + " has a coordinate that is not a number");
            model.vertices.push_back({position});
        }
        in.take(2);
    }
}

void readText(const std::string& text, Model& model) {
    std::string_view rest = text;
    std::vector<Float3> loop;
    try {
        for (std::string word = lowerCase(takeWord(rest)); !word.empty(); word = lowerCase(takeWord(rest))) {
            if (word == "solid" && rest.find_first_of("\r\n") != std::string_view::npos)
                rest.remove_prefix(rest.find_first_of("\r\n"));
            if (word == "endsolid") rest.remove_prefix(std::min(rest.size(), rest.find_first_of("\r\n")));
            if (word == "vertex")
                loop.push_back({numberFrom(takeWord(rest)), numberFrom(takeWord(rest)), numberFrom(takeWord(rest))});
            if (word != "endloop") continue;
            if (loop.size() < 3) throw Refusal("a facet has fewer than three vertices");
            for (std::size_t i = 2; i < loop.size(); ++i)
                model.vertices.insert(model.vertices.end(), {{loop[0]}, {loop[i - 1]}, {loop[i]}});
            checkTriangleCount(model.vertices.size() / 3);
            loop.clear();
        }
        if (!loop.empty()) throw Refusal("the file ends in the middle of a facet");
    } catch (const Refusal& refusal) {
        throw Refusal("line " + std::to_string(1 + std::count(text.data(), rest.data(), '\n')) + ": " + refusal.what());
    }
}

}  // namespace

Result<Model> readStl(std::string_view bytes) {
    return refusalsAsErrors([&] {
        // Binary files often begin with "solid" too, but no text has a zero in its first hundred characters.
        const std::string start = decodedText(bytes.substr(0, 2 * kHeaderBytes + 32));
        Model model;
        if (start.find('\0') == std::string::npos && lowerCase(trimmed(start)).starts_with("solid")) {
            readText(decodedText(bytes), model);
        } else {
            readBinary(bytes, model);
        }
        for (ModelVertex& vertex : model.vertices) {
            vertex.colour = rgb(200, 200, 200);
            model.indices.push_back(model.indices.size());
        }
        model.parts = {{.name = "solid", .indexCount = static_cast<std::uint32_t>(model.indices.size())}};
        return model;
    });
}

}  // namespace merlon
