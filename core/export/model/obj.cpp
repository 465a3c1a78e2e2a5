#include "core/export/model/obj.h"

#include <charconv>
#include <map>

#include "core/base/file_names.h"
#include "core/export/model/batches.h"
#include "core/formats/image/image_codec.h"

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

/// MTL can repeat a texture or clamp it, and both ways alike. Any other wrapping is drawn into a larger picture.
struct Unfolding {
    bool clamps = false;
    /// Each way, the first repeat of the texture that the picture holds, and how many.
    std::array<int, 2> first{0, 0};
    std::array<int, 2> count{1, 1};

    explicit Unfolding(const Batch& batch) {
        if (!batch.texture) return;
        const std::array<Wrap, 2> wrap = batch.texture->wrap();
        clamps = wrap[0] == Wrap::Clamp && wrap[1] == Wrap::Clamp;
        for (std::size_t axis = 0; axis < 2 && !clamps; ++axis) {
            if (wrap.at(axis) == Wrap::Mirror) count.at(axis) = 2;
            if (wrap.at(axis) != Wrap::Clamp) continue;
            constexpr float kFarthest = 4;
            int last = 1;
            for (const std::array<float, 2>& at : batch.coordinates) {
                const float along = std::clamp(at.at(axis), -kFarthest, kFarthest);
                first.at(axis) = std::min(first.at(axis), static_cast<int>(std::floor(along)));
                last = std::max(last, static_cast<int>(std::ceil(along)));
            }
            count.at(axis) = last - first.at(axis);
        }
    }

    [[nodiscard]] float along(std::size_t axis, float coordinate) const {
        return (coordinate - static_cast<float>(first.at(axis))) / static_cast<float>(count.at(axis));
    }

    [[nodiscard]] Image image(const Texture& texture) const {
        const Image& own = texture.image();
        Image whole(own.width * count[0], own.height * count[1]);
        Window{0, 0, whole.width - 1, whole.height - 1}.each([&](int x, int y) {
            whole.at(x, y) = texture.sample(0, first[0] + (x + 0.5) / own.width, first[1] + (y + 0.5) / own.height);
        });
        return whole;
    }
};

}  // namespace

ObjFiles writeObj(const Scene& scene, double unitsPerMetre, std::string stem, double terrainError) {
    // In OBJ a space parts file names and a hash starts a comment.
    std::replace_if(
        stem.begin(), stem.end(), [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
    ObjFiles files{"mtllib " + stem + ".mtl\no Level\n"};
    std::string materials;
    std::size_t first = 1;
    std::map<std::tuple<const Texture*, Float3, float, std::array<int, 2>, std::array<int, 2>>, std::string> names;
    // Without a colour for the material, each vertex has its own.
    const auto add = [&](const Batch& batch, const std::optional<Float3>& uniform, const std::string& freshName) {
        const Float3 colour = uniform.value_or(Float3{1, 1, 1});
        const Unfolding unfolded(batch);
        const auto [name, isNew] =
            names.try_emplace({batch.texture, colour, batch.opacity, unfolded.first, unfolded.count}, freshName);
        const std::string picture = stem + "_textures/" + portableFileName(name->second) + ".png";
        if (isNew) {
            materials += "\nnewmtl " + name->second + "\nKs 0 0 0\n";
            appendRow(materials, "Kd", colour);
            if (batch.opacity < 1) appendRow(materials, "d", std::array{batch.opacity});
        }
        if (isNew && batch.texture) {
            files.companions.push_back({picture, encodePng(unfolded.image(*batch.texture))});
            const std::string options = unfolded.clamps ? "-clamp on " : "";
            materials += "map_Kd " + options + picture + (batch.masked ? "\nmap_d " + options + picture : "") + "\n";
        }
        for (std::size_t i = 0; i < batch.positions.size(); ++i) {
            const auto [x, y, z] = batch.positions[i];
            const auto [red, green, blue] = batch.colours[i];
            if (uniform) {
                appendRow(files.obj, "v", batch.positions[i]);
            } else {
                appendRow(files.obj, "v", std::array{x, y, z, red, green, blue});
            }
        }
        for (const auto& [u, v] : batch.coordinates)
            appendRow(files.obj, "vt", std::array{unfolded.along(0, u), 1 - unfolded.along(1, v)});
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
    for (const Batch& batch : batches) add(batch, Float3{1, 1, 1}, batch.name);
    for (const auto& [id, prop] : scene.props().all()) {
        if (!prop.hasModel()) continue;
        files.obj += "o Object" + std::to_string(id.value) + "\n";
        // In lower case, these names cannot clash with a texture's.
        for (const Batch& batch : batchesOf(*prop.mesh, prop.pose, prop.tint, unitsPerMetre)) {
            const bool uniform = std::equal(batch.colours.begin() + 1, batch.colours.end(), batch.colours.begin());
            add(batch, uniform ? std::optional(batch.colours[0]) : std::nullopt,
                "model-" + std::to_string(names.size()));
        }
    }
    files.companions.push_back({stem + ".mtl", std::move(materials)});
    return files;
}

}  // namespace merlon
