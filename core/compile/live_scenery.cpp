#include "core/compile/live_scenery.h"

#include <set>

#include "core/base/sorted.h"
#include "core/compile/actors.h"
#include "core/compile/likenesses.h"
#include "core/compile/screens.h"
#include "core/compile/sim_world.h"
#include "core/scene/texture_clock.h"
#include "core/sim/goals.h"
#include "core/topology/layers.h"

namespace merlon {
namespace {

using sim::Scenery;

/// What may change about each of a world's sectors and walls.
struct Liveliness {
    std::vector<bool> moves;
    std::vector<bool> glows;
    std::vector<bool> changesFlats;
    std::set<std::int32_t> scrollingWalls;
    bool swapsTextures = false;

    explicit Liveliness(const sim::World& world) : moves(world.sectors.size()), glows(moves), changesFlats(moves) {
        const sim::CollisionWorld space(
            sim::World{.sectors = world.sectors, .slabs = world.slabs, .walls = world.walls, .effects = world.effects});
        std::set<std::tuple<sim::Run, int, int, bool>> seen;
        for (const sim::Action& action : world.actions) {
            const bool swaps = action.change != 0 || action.kind == sim::Action::kDonut;
            swapsTextures |= swaps;
            if (!seen.emplace(action.targets, action.kind, action.traits, swaps).second) continue;
            for (const std::int32_t first : world.targetsOf(action)) {
                for (const std::int32_t sector : sectorsMovedBy(space, action, first)) {
                    if (action.movesSectors()) moves[sector] = true;
                    if (action.kind == sim::Action::kLight) glows[sector] = true;
                    if (swaps) changesFlats[sector] = true;
                }
            }
        }
        for (const sim::Scroller& scroller : world.scrollers) {
            if (scroller.kind == sim::Scroller::kWallTexture) {
                scrollingWalls.insert(scroller.target);
            } else if (scroller.kind != sim::Scroller::kThings) {
                changesFlats[scroller.target] = true;
            }
        }
    }
};

template <class T>
sim::Run appendRun(std::vector<T>& list, std::span<const T> more) {
    const sim::Run run{static_cast<std::int32_t>(list.size()), static_cast<std::int32_t>(more.size())};
    list.insert(list.end(), more.begin(), more.end());
    return run;
}

class SceneryBuilder {
public:
    SceneryBuilder(const MeshSource& source, const sim::World& world, Scene::Layers layers)
        : source_(source), world_(world), layers_(layers), lively_(world) {}

    LiveScenery run(const PlayOptions& options) && {
        addCastSprites();
        for (const auto& [id, face] : source_.topology.faces()) {
            if (std::ranges::any_of(face->areas, [&](const Area& area) { return hasLiveFlats(area.sector); }))
                addFace(id, *face);
        }
        for (const auto& [id, wall] : level_.walls) {
            if (isLive(id)) addWall(id);
        }
        for (const std::string& name : lively_.swapsTextures ? world_.flats : std::vector<std::string>())
            scenery_.flats.push_back(pictureNamed(Name(name), TextureUse::Flat));
        std::set<ObjectId> takeable;
        for (const sim::Spot& spot : world_.spots) {
            if (world_.actions[spot.action].kind == sim::Action::kTake) takeable.emplace(spot.object);
        }
        for (const sim::LiveObject& object : world_.objects)
            liveNumbers_.emplace(ObjectId(object.object), liveNumbers_.size());
        for (const auto& [id, object] : level_.objects) {
            if (object.component(component::kLight) && !hides(id)) addLamp(Prop(source_, id), options.skill);
            if (!isSeenInPlay(object, source_.assets.definitions, options.skill) || object.isTracing() || hides(id) ||
                containsSorted(world_.absent, static_cast<std::int32_t>(id.value)))
                continue;
            ObjectId owner = id;
            while (owner && !takeable.contains(owner)) owner = level_.objects[owner].parent;
            addProp(Prop(source_, id), owner);
        }
        screens_.finish();
        return std::move(live_);
    }

private:
    [[nodiscard]] bool hides(const Item& item) const {
        return layers_ == Scene::Layers::Shown && isHidden(source_.topology, item);
    }

    Scenery::Lighting lightingOf(const Exposure& exposure, Colour tint, SectorId litBy, const ChartKey& chart,
                                 const ChartKey& probes = {}) {
        const auto share = [](unsigned channel) { return static_cast<float>(channel) / 255; };
        const auto [known, isNew] = charts_.try_emplace(chart, live_.charts.size());
        if (isNew) live_.charts.emplace_back(chart, probes);
        return {exposure.light,
                simNumberOf(litBy),
                exposure.airBits(),
                {share(redOf(tint)), share(greenOf(tint)), share(blueOf(tint))},
                known->second};
    }

    [[nodiscard]] ChartKey probesBefore(const Patch& patch) const {
        const ChartKey& chart = patch.chart;
        const bool isWall = chart.kind == ChartKey::Kind::Wall;
        return ChartKey::probesOf(isWall ? level_.sectorOn({WallId(chart.id), static_cast<Facing>(chart.part)}).value
                                         : chart.id);
    }

    /// Whether that holds of the sector, or of the body of any slab in it.
    template <class Test>
    [[nodiscard]] bool holdsIn(SectorId sector, const Test& test) const {
        return sector &&
               (test(sector) || std::ranges::any_of(slabsIn(source_.topology, sector), test, &SlabView::body));
    }

    [[nodiscard]] bool hasLiveFlats(SectorId sector) const {
        return holdsIn(sector, [&](SectorId id) {
            const auto isAnimated = [&](FlatKind kind) {
                return textures_.framesOf(level_.sectors[id].flat(kind).texture, TextureUse::Flat);
            };
            return lively_.moves[id.value] || lively_.glows[id.value] || lively_.changesFlats[id.value] ||
                   std::ranges::any_of(kFlatKinds, isAnimated);
        });
    }

    [[nodiscard]] bool isLive(WallId id) const {
        const bool acts = world_.walls[id.value].action != sim::kNone;
        for (const Facing facing : kFacings) {
            const Side* side = level_.side({id, facing});
            if (!side) continue;
            if (holdsIn(side->sector,
                        [&](SectorId own) { return lively_.moves[own.value] || lively_.glows[own.value]; }))
                return true;
            for (const Tier tier : kTiers) {
                const Name name = side->texture(tier);
                if (!name.empty() &&
                    (textures_.framesOf(name, TextureUse::Wall) || (acts && !thrownTexture(name, textures_).empty())))
                    return true;
            }
        }
        return lively_.scrollingWalls.contains(static_cast<std::int32_t>(id.value));
    }

    std::int32_t pictureOf(const Texture* texture) {
        if (!texture) return sim::kNone;
        const auto [known, isNew] = pictures_.try_emplace(texture, live_.textures.size());
        if (isNew) {
            live_.textures.push_back(texture);
            scenery_.pictures.push_back({static_cast<float>(texture->width()), static_cast<float>(texture->height())});
        }
        return known->second;
    }

    /// With the pictures that it takes turns with.
    std::int32_t pictureNamed(Name name, TextureUse use) {
        const std::int32_t picture = pictureOf(name.empty() ? &bareTexture() : &textures_.get(name, use));
        const std::vector<TextureLibrary::Frame>* frames = textures_.framesOf(name, use);
        if (!frames || scenery_.pictures[picture].turns.count > 0) return picture;
        std::vector<Scenery::Turn> turns;
        for (const TextureLibrary::Frame& frame : *frames)
            turns.push_back({pictureOf(&textures_.get(frame.texture, use)), frame.tics});
        scenery_.pictures[picture].turns = appendRun<Scenery::Turn>(scenery_.turns, turns);
        return picture;
    }

    std::int32_t addLook(const Patch& patch) {
        constexpr float kOnTop = 0.999F;
        Scenery::Look look{
            .picture = pictureOf(patch.texture),
            .packed = packedLook(patch.look, patch.opacity),
            .normal = patch.normal,
            .nearness = patch.slab && patch.item.flat() && lively_.moves[patch.slab.value] ? kOnTop : 1,
            .lighting = lightingOf(patch.exposure(), patch.tint, patch.litBy, patch.chart, probesBefore(patch))};
        if (patch.isReal() && patch.texture != &bareTexture())
            pictureNamed(patch.textureName, TextureClock::useOn(patch));
        if (const std::optional<FlatKind> kind = patch.item.flat(); kind && patch.isReal())
            look.flat = tieTo(patch.item.sector(), *kind);
        if (patch.item.tier() && patch.item.side().facing == Facing::Front && patch.isReal()) {
            look.wall = static_cast<std::int32_t>(patch.item.wall().value);
            const Name other =
                world_.walls[look.wall].action == sim::kNone ? Name() : thrownTexture(patch.textureName, textures_);
            const std::int32_t thrown = other.empty() ? sim::kNone : pictureNamed(other, TextureUse::Wall);
            if (thrown != sim::kNone) scenery_.pictures[look.picture].thrown = thrown;
        }
        scenery_.looks.push_back(look);
        return static_cast<std::int32_t>(scenery_.looks.size()) - 1;
    }

    void addFace(FaceId id, const Face& face) {
        live_.pieces.push_back({Scene::Piece::Kind::Face, id.value});
        const Mesh mesh = faceMesh(source_, face);
        for (const Patch& patch : mesh.patches) {
            if (patch.look == Patch::Look::Ground || hides(patch.item)) continue;
            std::vector<Scenery::Corner> corners;
            for (const auto& [position, u, v] : mesh.verticesOf(patch)) corners.push_back({position, u, v});
            const std::optional<FlatKind> kind = patch.item.flat();
            const bool isTied = kind && !source_.lookOf(patch.item.sector()).falseHeights;
            scenery_.sheets.push_back({addLook(patch), isTied ? tieTo(patch.item.sector(), *kind) : sim::kNone,
                                       appendRun<Scenery::Corner>(scenery_.corners, corners),
                                       appendRun(scenery_.indices, mesh.indicesOf(patch))});
        }
    }

    /// Whether it has any height, or can come to have some.
    [[nodiscard]] bool mayShow(const LoosePanel& loose) const {
        const auto isStill = [&](const Scenery::Line& line) {
            return line.tie == sim::kNone || !lively_.moves[line.tie / 2];
        };
        for (const Scenery::Line& lower : loose.lower) {
            for (const Scenery::Line& upper : loose.upper) {
                if (isStill(lower) && isStill(upper) && upper.from <= lower.from && upper.to <= lower.to) return false;
            }
        }
        return true;
    }

    void addWall(WallId id) {
        live_.pieces.push_back({Scene::Piece::Kind::Wall, id.value});
        for (LoosePanel& loose : loosePanelsOf(source_, id)) {
            if (!mayShow(loose) || hides(loose.patch.item)) continue;
            loose.panel.look = addLook(loose.patch);
            loose.panel.lower = appendRun<Scenery::Line>(scenery_.lines, loose.lower);
            loose.panel.upper = appendRun<Scenery::Line>(scenery_.lines, loose.upper);
            scenery_.panels.push_back(loose.panel);
        }
    }

    Scenery::Sprite spriteOf(const SpriteLibrary::Views& views) {
        Scenery::Sprite sprite;
        std::ranges::transform(views, sprite.begin(), [&](const SpriteView& view) {
            return Scenery::View{pictureOf(view.texture), static_cast<float>(view.left),
                                 static_cast<float>(view.bottom), static_cast<float>(view.raised), view.flipped};
        });
        return sprite;
    }

    void addCastSprites() {
        if (world_.cast.sprites.empty() && !world_.cast.hasActors()) return;
        scenery_.sprites.resize(world_.cast.sprites.size());
        scenery_.likenesses.resize(world_.cast.sprites.size());
        Likenesses likenesses(source_, live_.models);
        for (const std::int32_t number : castInPlay(world_).sprites) {
            const auto own = std::ranges::lower_bound(world_.likenesses, number, {}, &sim::Likeness::sprite);
            const bool isOwn = own != world_.likenesses.end() && own->sprite == number;
            const Likenesses::Made made =
                isOwn ? likenesses.make(*own)
                      : Likenesses::Made{{}, Likenesses::viewsOf(source_.assets, world_.cast.sprites[number])};
            scenery_.sprites[number] = spriteOf(made.views);
            scenery_.likenesses[number] = made.likeness;
        }
        scenery_.sectors.resize(world_.sectors.size());
        for (const auto& [id, sector] : level_.sectors) {
            const Illumination lit = source_.illumination(id, nullptr);
            scenery_.sectors[id.value] = lightingOf({.light = lit.light, .outdoors = lit.outdoors, .fade = lit.fade},
                                                    lit.tint, id, ChartKey::probesOf(id.value));
        }
        const Properties air =
            source_.assets.definitions.properties(component::kEnvironment, level_.settings->environment);
        scenery_.sectors.push_back(
            lightingOf({.light = static_cast<int>(air.number(property::kOutsideLight)), .outdoors = true},
                       rgb(255, 255, 255), {}, {}));
    }

    /// The live object that it is or hangs on; none if there is none.
    [[nodiscard]] ObjectId moverOf(ObjectId id) const {
        while (id && !liveNumbers_.contains(id)) id = level_.objects[id].parent;
        return id;
    }

    void addLamp(const Prop& prop, int skill) {
        if (!prop.light || !prop.light->isCarried) return;
        for (ObjectId id = prop.id; id; id = level_.objects[id].parent) {
            if (!isInPlay(level_.objects[id], skill)) return;
        }
        const ObjectId mover = moverOf(prop.id);
        scenery_.lamps.push_back({prop.light->carried(), prop.light->style, mover ? liveNumbers_[mover] : sim::kNone,
                                  static_cast<std::int32_t>(prop.id.value)});
    }

    void addProp(const Prop& prop, ObjectId owner) {
        const ObjectId mover = moverOf(prop.id);
        const std::int32_t number = mover ? liveNumbers_[mover] : sim::kNone;
        // An actor rides lifts by itself.
        const bool isCarried = mover && world_.objects[number].spawn != sim::kNone;
        const std::optional<Item> floor = isCarried ? std::nullopt : floorCarrying(source_.topology, prop.id);
        float contact = prop.contact;
        const auto add = [&](const Pose& pose, Colour tint, float nearness) -> Scenery::Prop& {
            Scenery::Prop own{.lighting = lightingOf(prop.exposure, tint, prop.litBy, prop.chart),
                              .nearness = nearness,
                              .tie = floor ? tieTo(floor->sector(), floor->flat().value()) : sim::kNone,
                              .goesWith = owner ? static_cast<std::int32_t>(owner.value) : sim::kNone,
                              .owner = number,
                              .isOwner = mover == prop.id,
                              .contact = std::exchange(contact, 0)};
            for (int row = 0; row < 3; ++row) {
                const auto [x, y, z] = floatsOf(pose.rotation.row(row).transpose().cwiseProduct(pose.scale));
                own.rows.at(row) = {x, y, z, static_cast<float>(pose.position[row])};
            }
            for (int corner = 0; corner < 8; ++corner)
                own.reach =
                    std::max(own.reach, static_cast<float>((cornerOf(prop.bounds, corner) - pose.position).norm()));
            return scenery_.props.emplace_back(own);
        };
        if (prop.hasModel()) {
            const auto [known, isNew] = models_.try_emplace(prop.mesh, live_.models.size());
            if (isNew) live_.models.push_back(prop.mesh);
            add(prop.meshPose, prop.tint, prop.nearness).model = known->second;
            screens_.note(prop);
        }
        if (!prop.sprite) return;
        const auto [known, isNew] =
            sprites_.try_emplace({prop.sprite->views[0].texture, prop.sprite->decal}, scenery_.sprites.size());
        if (isNew) scenery_.sprites.push_back(spriteOf(prop.sprite->views));
        Scenery::Prop& own = add(prop.pose, prop.sprite->tint, prop.sprite->nearness);
        own.sprite = known->second;
        own.isDecal = prop.sprite->decal;
    }

    const MeshSource source_;
    const Level& level_ = source_.level();
    const TextureLibrary& textures_ = source_.assets.textures;
    const sim::World& world_;
    Scene::Layers layers_;
    Liveliness lively_;
    LiveScenery live_;
    Scenery& scenery_ = live_.scenery;
    ScreenAdder screens_{scenery_};
    std::map<const Texture*, std::int32_t> pictures_;
    std::map<ModelMeshPtr, std::int32_t> models_;
    std::map<ChartKey, std::int32_t> charts_;
    std::map<ObjectId, std::int32_t> liveNumbers_;
    std::map<std::pair<const Texture*, bool>, std::int32_t> sprites_;
};

}  // namespace

std::vector<std::int32_t> LiveScenery::chartNumbersIn(const Lightmap& lightmap) const {
    std::vector<std::int32_t> numbers;
    if (lightmap.empty()) return numbers;
    for (const auto& [own, probes] : charts) numbers.push_back(lightmap.numberOf(lightmap.find(own) ? own : probes));
    return numbers;
}

LiveScenery liveSceneryOf(const Topology& topology, const Assets& assets, const sim::World& world,
                          const PlayOptions& options, Scene::Layers layers) {
    const Transfers transfers(topology, assets);
    const Directions directions(topology.level());
    return SceneryBuilder({topology, assets, &transfers, &directions}, world, layers).run(options);
}

}  // namespace merlon
