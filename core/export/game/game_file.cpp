#include "core/export/game/game_file.h"

#include "core/base/platform.h"
#include "core/compile/light/baker.h"
#include "core/compile/live_scenery.h"
#include "core/compile/sim_world.h"
#include "core/compile/sounds.h"
#include "core/export/game/surfaces.h"
#include "core/export/used_files.h"
#include "core/formats/bytes.h"
#include "core/formats/image/image_codec.h"
#include "core/render/ground_colours.h"
#include "core/render/pictures.h"
#include "core/sim/world_bytes.h"

namespace merlon {
namespace {

/// The first shapes of a world are its box and its cylinder, which are no model's.
constexpr std::size_t kOwnShapes = 2;

/// Whether each triangle's corners have its own normal, which the player can work out again.
bool isFaceted(const ModelMesh& mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) {
            return vectorOf(mesh.vertices[mesh.indices[i + which]].position);
        };
        const Vector3 normal = crossed(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t which = 0; which < 3; ++which) {
            if (normal.dot(vectorOf(mesh.vertices[mesh.indices[i + which]].normal)) < 0.999 * normal.norm() - 1e-9)
                return false;
        }
    }
    return true;
}

class LevelPacker {
public:
    LevelPacker(const Scene& scene, const Lightmap& light, Blobs& blobs, int largestTexture)
        : scene_(scene), light_(light), level_(scene.topology().level()), blobs_(blobs), materials_(largestTexture) {}

    Json run(double terrainError, bool isInCampaign) && {
        const sim::World world = worldOf(scene_.topology(), *scene_.assets(), {.isInCampaign = isInCampaign}, &shapes_);
        LiveScenery live = liveSceneryOf(scene_.topology(), *scene_.assets(), world);
        live.scenery.charts = live.chartNumbersIn(light_);
        live.scenery.styles = light_.styles();
        Json out;
        const auto known = scene_.assets()->definitions.maps.find(level_.origin->mapName);
        const std::string title = level_.settings->environment.text(property::kTitle);
        out["title"] = title.empty() && known != scene_.assets()->definitions.maps.end() ? known->second.title : title;
        out["world"] = blobs_.deflated("collision", sim::bytesOf(world, kOwnShapes));
        out["scenery"] = blobs_.deflated("moving parts and objects", sim::bytesOf(live.scenery));
        packSurfaces(scene_, light_, live.pieces, terrainError, materials_, blobs_, out);
        out["pictures"] = Json::array();
        for (const Texture* texture : live.textures) out["pictures"].push_back(materials_.numberOf(texture));
        out["models"] = Json::array();
        for (const ModelMeshPtr& mesh : live.models) out["models"].push_back(packedModel(mesh));
        out["sounds"] = std::vector<Json>(world.cast.soundNames.size());
        for (const std::int32_t number : audibleIn(world)) {
            const Sound& sound = scene_.assets()->sounds.get(world.cast.soundNames[number]);
            if (sound.problem.empty()) out["sounds"][number] = blobs_.deflated("sounds", sound.bytes);
        }
        addAtmosphere(out);
        if (!light_.empty()) addBakedLight(out);
        out["materials"] = materials_.json();
        out["atlas"] = materials_.atlas(blobs_);
        return out;
    }

private:
    WholeMesh wholeMeshOf(const ModelMesh& rest, const ModelMesh& frame, bool faceted) {
        WholeMesh whole{8, std::vector<std::int32_t>(8 * frame.vertices.size())};
        for (const ModelMesh::Part& part : frame.parts) {
            const std::int32_t material =
                materials_.numberOf(part.shown, part.masked ? Patch::Look::Masked : Patch::Look::Solid, part.opacity);
            const std::span<const std::uint32_t> own =
                std::span(frame.indices).subspan(part.firstIndex, part.indexCount);
            for (const std::uint32_t index : own) {
                const auto& [position, normal, u, v, colour] = frame.vertices[index];
                const Vector3 steps =
                    (vectorOf(position) - vectorOf(rest.bounds.low)).cwiseQuotient(latticeStep(rest.bounds));
                const double perRepeat = part.shown ? kStepsToARepeat : 0;
                const std::array values{quantised(steps.x(), 1),
                                        quantised(steps.y(), 1),
                                        quantised(steps.z(), 1),
                                        quantised(u, perRepeat),
                                        quantised(v, perRepeat),
                                        material,
                                        faceted ? 0 : packedNormal(normal),
                                        static_cast<std::int32_t>(colour & 0xFFFFFF)};
                std::copy(values.begin(), values.end(), whole.values.begin() + 8 * std::ptrdiff_t{index});
            }
            whole.indices.insert(whole.indices.end(), own.begin(), own.end());
            if (part.twoSided) whole.indices.insert(whole.indices.end(), own.rbegin(), own.rend());
        }
        whole.weld();
        return whole;
    }

    Json packedModel(const ModelMeshPtr& shared) {
        const ModelMesh& mesh = *shared;
        constexpr double kFramesASecond = 15;
        constexpr double kMostFrames = 60;
        const Rig::Animation* animation = mesh.model->rig.animation(mesh.look.animation);
        const double seconds = animation ? animation->seconds : 0;
        const auto count = static_cast<int>(std::clamp(std::ceil(seconds * kFramesASecond), 1.0, kMostFrames));
        const bool faceted = !animation && isFaceted(mesh);
        std::vector<Json> frames{blobs_.mesh("models", wholeMeshOf(mesh, mesh, faceted))};
        for (int i = 1; i < count; ++i)
            frames.push_back(blobs_.mesh(
                "models", wholeMeshOf(mesh, ModelMesh(mesh.model, mesh.look, seconds * i / count), /*faceted=*/false)));
        const Vector3 step = latticeStep(mesh.bounds);
        const auto shape = std::find(shapes_.begin(), shapes_.end(), shared);
        Json line;
        line["frames"] = frames;
        line["seconds"] = seconds;
        line["faceted"] = faceted;
        line["lattice"] =
            jsonNumbers({mesh.bounds.low[0], mesh.bounds.low[1], mesh.bounds.low[2], step.x(), step.y(), step.z()});
        line["shape"] = shape == shapes_.end() ? -1 : shape - shapes_.begin();
        return line;
    }

    void addAtmosphere(Json& out) {
        const Atmosphere air(level_, *scene_.assets());
        const LightGrid grid(scene_.props().lights());
        std::string table;
        for (const std::array<float, 4>& entry : grid.table()) appendBytes(table, entry);
        Json uniforms;
        for (const auto& [name, shade] : {std::pair("ambient", air.ambient),
                                          {"sun", air.sun},
                                          {"horizon", air.horizon},
                                          {"zenith", air.zenith},
                                          {"backdrop", shadeOf(kVoidColour)}})
            uniforms[name] = jsonNumbers({shade[0], shade[1], shade[2]});
        uniforms["toSun"] = jsonNumbers({air.toSun.x(), air.toSun.y(), air.toSun.z()});
        uniforms["fog"] = jsonNumbers({air.fog[0], air.fog[1], air.fog[2], air.fogDensity});
        uniforms["options"] = jsonNumbers({air.glow, air.panoramaRepeats, 1.0 * air.skyAllRound, 1.0 * air.crisp});
        if (air.diminishes) uniforms["diminishes"] = 1;
        uniforms["lightGrid"] = jsonNumbers({grid.west, grid.south, grid.cellsPerUnit, LightGrid::kSide});
        uniforms["fading"] = jsonNumbers({GroundPalette::kFadesFrom, GroundPalette::kFadedAt});
        if (air.palette) {
            uniforms["retro"] = air.palette->patternSize();
            out["palette"] = blobs_.plain("textures", encodePng(air.palette->image));
        }
        if (air.rows > 0) out["rows"] = air.rows;
        out["uniforms"] = uniforms;
        out["panorama"] = materials_.numberOf(showsSky(scene_) ? air.panorama : nullptr);
        out["lights"] = blobs_.deflated("objects", table);
    }

    void addBakedLight(Json& out) {
        Image atlas = light_.atlas();
        atlas.height = light_.atlasRows();
        atlas.pixels.resize(static_cast<std::size_t>(atlas.width) * atlas.height);
        std::string table;
        for (const Float4& entry : light_.table()) appendBytes(table, entry);
        out["lightmap"] = blobs_.plain("light", encodePng(atlas));
        out["charts"] = blobs_.deflated("light", table);
    }

    const Scene& scene_;
    const Lightmap& light_;
    const Level& level_;
    Blobs& blobs_;
    Materials materials_;
    std::vector<ModelMeshPtr> shapes_;
};

/// With its textures halved as often as they must be to fit one atlas.
Json packedLevel(const Scene& scene, const Lightmap& light, double terrainError, bool isInCampaign, Blobs& blobs) {
    for (int largest = Atlas::kWidth / 2; largest > 0; largest /= 2) {
        const Blobs::Mark before = blobs.mark();
        try {
            return LevelPacker(scene, light, blobs, largest).run(terrainError, isInCampaign);
        } catch (const Materials::Full&) {
            blobs.goBackTo(before);
        }
    }
    throw Refusal("the level has too many textures");
}

}  // namespace

Result<GameFile> writeGameFile(SceneSource sceneOf, const GameCover& cover, double terrainError,
                               const Progress& progress) {
    return refusalsAsErrors([&] {
        Blobs blobs;
        // As text, which takes a tenth of the memory.
        std::vector<std::string> levels;
        for (const std::string& name : cover.levelNames) {
            const Scene& scene = sceneOf(levels.size());
            const auto shareAt = [&](std::size_t count) {
                return static_cast<double>(count) / static_cast<double>(cover.levelNames.size());
            };
            if (!goesOn(progress, shareAt(levels.size()))) throw Refusal(cancelled().message);
            const Lightmap light =
                orRefuse(bakedLightOf(scene.topology(), scene.assets(),
                                      partOf(progress, shareAt(levels.size()), shareAt(levels.size() + 1))));
            Json level = packedLevel(scene, light, terrainError, cover.levelNames.size() > 1, blobs);
            level["name"] = name;
            levels.push_back(jsonDump(level));
            returnFreedMemory();
        }
        // The last scene goes before the body is copied into the file.
        sceneOf = nullptr;
        returnFreedMemory();
        const Json picture = cover.picture.empty() ? Json() : blobs.plain("title picture", cover.picture);
        std::string index = jsonDump({{"title", cover.title},
                                      {"licences", cover.licences},
                                      {"picture", picture},
                                      {"introduction", cover.introduction},
                                      {"credits", cover.credits}});
        // The levels go in before its closing brace.
        index.pop_back();
        index += R"(,"levels":[)";
        for (const std::string& level : levels) index += (&level == levels.data() ? "" : ",") + level;
        index += "]}";
        GameFile file{"MERLONPK", blobs.sizes(), cover.licences};
        appendBytes<std::uint32_t>(file.bytes, kGameFileVersion);
        appendBytes<std::uint32_t>(file.bytes, index.size());
        file.sizes["index"] = file.bytes.append(index).size();
        std::move(blobs).appendTo(file.bytes);
        return file;
    });
}

}  // namespace merlon
