#include "core/export/godot/godot_scene.h"

#include <numbers>

#include "core/base/words.h"
#include "core/compile/sim_world.h"
#include "core/export/godot/godot_play.h"
#include "core/formats/image/image_codec.h"
#include "core/render/lighting.h"

namespace merlon {
namespace {

/// As Godot's panoramas are: from the north clockwise, and from straight up to straight down.
Image skyPictureOf(const Atmosphere& air) {
    const int height = air.panorama ? 1024 : 128;
    Image image(2 * height, height);
    for (int y = 0; y < image.height; ++y) {
        const double down = (y + 0.5) / height * std::numbers::pi;
        for (int x = 0; x < image.width; ++x) {
            const double round = (x + 0.5) / height * std::numbers::pi;
            const Eigen::Array3i shade =
                (air.skyAt({std::sin(round) * std::sin(down), std::cos(round) * std::sin(down), std::cos(down)}) * 255)
                    .round()
                    .cast<int>();
            image.at(x, y) = rgb(shade[0], shade[1], shade[2]);
        }
    }
    return image;
}

/// Sector light is in the vertex colours, which an even white light shows as they are.
void addGodotSky(tscn::Writer& out, const Atmosphere& air, const std::string& stem, double unitsPerMetre) {
    constexpr const char* kFromSky = "2";
    constexpr const char* kFromColour = "2";
    constexpr const char* kDisabled = "1";
    const std::string material =
        out.internal("PanoramaSkyMaterial", {{"panorama", out.external("Texture2D", stem + "_sky.png")}});
    const std::string environment =
        out.internal("Environment", {{"background_mode", kFromSky},
                                     {"sky", out.internal("Sky", {{"sky_material", material}})},
                                     {"ambient_light_source", kFromColour},
                                     {"ambient_light_color", tscn::made("Color", {1, 1, 1, 1})},
                                     {"reflected_light_source", kDisabled},
                                     {"fog_enabled", air.fogDensity > 0 ? "true" : "false"},
                                     {"fog_light_color", tscn::made("Color", {air.fog[0], air.fog[1], air.fog[2], 1})},
                                     {"fog_density", tscn::real(air.fogDensity * unitsPerMetre * std::numbers::ln2)},
                                     {"fog_sky_affect", "0.0"}});
    out.node("Sky", "WorldEnvironment", ".", {{"environment", environment}});
}

void addGodotPlayer(tscn::Writer& out, const sim::World& world, double unitsPerMetre) {
    constexpr double kReach = 48;
    /// The shape is this much less than the body all round, so that it passes where the body only just does.
    constexpr double kSlack = 0.5;
    const sim::Body& body = world.body;
    const auto metres = [&](double units) { return tscn::real(units / unitsPerMetre); };
    const auto pose = [&](const sim::Transform& transform) { return tscn::pose(transform, unitsPerMetre); };
    out.node("Player", "CharacterBody3D", ".",
             {{"transform", pose({.shift = world.start.at})},
              {"collision_layer", std::to_string(kGodotPlayer)},
              {"motion_mode", "1"},
              {"wall_min_slide_angle", "0.0"},
              {"script", out.external("Script", "merlon/player.gd")},
              {"radius", metres(body.radius - kSlack)},
              {"step", metres(body.step + kSlack)},
              {"speed", metres(body.speed)},
              {"jump_speed", metres(std::sqrt(2 * sim::kGravity * body.jump))},
              {"gravity", metres(sim::kGravity)},
              {"reach", metres(body.radius + kReach)}});
    const double width = 2 * (body.radius - kSlack) / unitsPerMetre;
    const double height = std::max(kSlack, body.height - body.step - 2 * kSlack);
    out.node("Shape", "CollisionShape3D", "Player",
             {{"transform", pose({.shift = {0, 0, body.height - kSlack - height / 2}})},
              {"shape",
               out.internal("BoxShape3D", {{"size", tscn::made("Vector3", {width, height / unitsPerMetre, width})}})}});
    out.node("Eye", "Camera3D", "Player",
             {{"transform", pose(standingAt({0, 0, body.eye()}, world.start.facing))},
              {"keep_aspect", "0"},
              {"fov", "90.0"}});
    out.node("Hud", "CanvasLayer", ".");
    out.node("Message", "Label", "Hud", {{"offset_left", "24.0"}, {"offset_top", "24.0"}});
}

std::string godotPlacesIn(const sim::World& world, double unitsPerMetre) {
    std::map<std::string, std::string> places;
    for (const sim::Landmark& landmark : world.landmarks)
        places.try_emplace(world.texts[landmark.name],
                           tscn::pose(standingAt(landmark.at, landmark.facing), unitsPerMetre));
    std::string entries;
    for (const auto& [name, pose] : places)
        entries += (entries.empty() ? "\n" : ",\n") + tscn::quoted(name) + ": " + pose;
    return '{' + entries + "\n}";
}

std::vector<std::string> lostToGodot(const Level& level) {
    std::vector<std::string> losses;
    for (const auto& [type, what] : {std::pair(component::kScript, tr("scripts are not run")),
                                     {component::kActor, tr("actors stand still")},
                                     {component::kWeapon, tr("weapons cannot be picked up")},
                                     {component::kSound, tr("sounds are not played")}}) {
        for (const auto& [id, object] : level.objects) {
            if (!object.component(type)) continue;
            losses.push_back(tr("in Godot, %1", what));
            break;
        }
    }
    return losses;
}

}  // namespace

GodotScene writeGodotScene(const Scene& scene, GlbOptions options, const std::string& stem,
                           const std::string& nextLevel) {
    options.collision = options.hasPlainNames = true;
    const Level& level = scene.topology().level();
    const sim::World world = worldOf(scene.topology(), *scene.assets(), {.hasFights = false});
    const Atmosphere air(level, *scene.assets());
    tscn::Writer out;
    out.node("Level", "Node3D", "",
             {{"script", out.external("Script", "merlon/level.gd")},
              {"next_level", tscn::quoted(nextLevel)},
              {"places", godotPlacesIn(world, options.unitsPerMetre)}});
    out.instance("Model", stem + ".glb");
    addGodotSky(out, air, stem, options.unitsPerMetre);
    addGodotPlayer(out, world, options.unitsPerMetre);
    addGodotPlay(out, level, world,
                 partsOf(scene, world, motionsOf(world), options.unitsPerMetre, options.terrainError),
                 options.unitsPerMetre);
    return {out.text(), writeGlb(scene, options), encodePng(skyPictureOf(air)), lostToGodot(level)};
}

bool godotSceneUses(const std::string& scene, const std::string& stem) {
    // Godot writes a path from the project's root.
    const auto names = [&](const std::string& file) {
        const std::string quoted = tscn::quoted(file);
        return scene.find(quoted) != std::string::npos || scene.find('/' + quoted.substr(1)) != std::string::npos;
    };
    return names("merlon/level.gd") && names(stem + ".glb");
}

std::string godotProjectFor(const std::string& stem) {
    return "config_version=5\n\n[application]\n\nconfig/name=" + tscn::quoted(stem) +
           "\nrun/main_scene=" + tscn::quoted("res://" + stem + ".tscn") + '\n';
}

}  // namespace merlon
