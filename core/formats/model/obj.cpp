#include "core/formats/model/obj.h"

#include <charconv>
#include <map>

#include "core/formats/image/image_codec.h"
#include "core/formats/model/batches.h"

namespace merlon {
namespace {

template <std::size_t Count>
void appendRow(std::string& out, std::string_view keyword, const std::array<float, Count>& numbers) {
    out += keyword;
    for (const float number : numbers) {
        std::array<char, 64> digits{};
        out += ' ';
        const float plain = number == 0 ? 0.0F : number;  // never "-0"
        out.append(digits.begin(), std::to_chars(digits.begin(), digits.end(), plain, std::chars_format::fixed).ptr);
    }
    out += '\n';
}

}  // namespace

ObjFiles writeObj(const Scene& scene, double unitsPerMetre, std::string stem, double terrainError) {
    // In OBJ a space parts file names and a hash starts a comment.
    std::replace_if(
        stem.begin(), stem.end(), [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
    ObjFiles files{"mtllib " + stem + ".mtl\no Level\n"};
    std::string materials;
    std::size_t first = 1;
    std::map<std::pair<const Texture*, Float3>, std::string> names;
    const auto add = [&](const Batch& batch, const Float3& colour, const std::string& freshName) {
        const auto [name, isNew] = names.try_emplace({batch.texture, colour}, freshName);
        const std::string picture = stem + "_textures/" + name->second + ".png";
        if (isNew) {
            materials += "\nnewmtl " + name->second + "\nKs 0 0 0\n";
            appendRow(materials, "Kd", colour);
        }
        if (isNew && batch.texture) {
            files.companions.push_back({picture, encodePng(batch.texture->image())});
            materials += "map_Kd " + picture + (batch.masked ? "\nmap_d " + picture : "") + "\n";
        }
        for (const Float3& position : batch.positions) appendRow(files.obj, "v", position);
        for (const auto& [u, v] : batch.coordinates) appendRow(files.obj, "vt", std::array{u, 1 - v});
        for (const Float3& normal : batch.normals) appendRow(files.obj, "vn", normal);
        files.obj += "usemtl " + name->second + "\n";
        for (std::size_t i = 0; i < batch.indices.size(); ++i) {
            const std::string index = std::to_string(first + batch.indices[i]);
            files.obj.append(i % 3 == 0 ? "f " : " ").append(index).append("/").append(index).append("/").append(index);
            if (i % 3 == 2) files.obj += '\n';
        }
        first += batch.positions.size();
    };
    const std::vector<Batch> batches = batchesOf(scene, unitsPerMetre, terrainError);
    for (const Batch& batch : batches) add(batch, {1, 1, 1}, batch.name);
    for (const auto& [id, prop] : scene.props().all()) {
        if (!prop.hasModel()) continue;
        files.obj += "o Object" + std::to_string(id.value) + "\n";
        // In lower case, these names cannot clash with a texture's.
        for (const Batch& batch : batchesOf(*prop.mesh, prop.pose, prop.tint, unitsPerMetre))
            add(batch, batch.colours[0], "model-" + std::to_string(names.size()));
    }
    files.companions.push_back({stem + ".mtl", std::move(materials)});
    return files;
}

}  // namespace merlon
