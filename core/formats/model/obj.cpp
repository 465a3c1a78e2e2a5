#include "core/formats/model/obj.h"

#include <charconv>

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

ObjFiles writeObj(const Scene& scene, double unitsPerMetre, std::string stem) {
    // In OBJ a space parts file names and a hash starts a comment.
    std::replace_if(
        stem.begin(), stem.end(), [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
    ObjFiles files{"mtllib " + stem + ".mtl\no Level\n"};
    std::string materials;
    std::size_t first = 1;
    for (const Batch& batch : batchesOf(scene, unitsPerMetre)) {
        const std::string picture = stem + "_textures/" + batch.name + ".png";
        files.companions.push_back({picture, encodePng(batch.texture->image())});
        materials += "newmtl " + batch.name + "\nKd 1 1 1\nKs 0 0 0\nmap_Kd " + picture + "\n";
        materials += batch.masked ? "map_d " + picture + "\n\n" : "\n";

        for (const Float3& position : batch.positions) appendRow(files.obj, "v", position);
        for (const auto& [u, v] : batch.coordinates) appendRow(files.obj, "vt", std::array{u, 1 - v});
        for (const Float3& normal : batch.normals) appendRow(files.obj, "vn", normal);
        files.obj += "usemtl " + batch.name + "\n";
        for (std::size_t i = 0; i < batch.indices.size(); ++i) {
            const std::string index = std::to_string(first + batch.indices[i]);
            files.obj.append(i % 3 == 0 ? "f " : " ").append(index).append("/").append(index).append("/").append(index);
            if (i % 3 == 2) files.obj += '\n';
        }
        first += batch.positions.size();
    }
    files.companions.push_back({stem + ".mtl", std::move(materials)});
    return files;
}

}  // namespace merlon
