#include "core/compile/light/lit_level.h"

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"

namespace merlon::bake {
namespace {

/// It leaves room in the atlas for probes, and for several layers.
constexpr std::int64_t kMostTexels = 1'500'000;
constexpr std::int64_t kTexelsOfAModel = 300;

}  // namespace

LitLevel::LitLevel(const Topology& topology, const AssetsPtr& assets, const Settings& settings)
    : settings_(settings), scene_(topology, assets) {
    std::vector<ObjectId> objects;
    for (const auto& [id, prop] : scene_.props().all()) objects.push_back(id);
    takeIn({}, std::move(objects));
}

void LitLevel::update(const Topology& topology, const Settings& settings) {
    if (std::exchange(settings_, settings) != settings) queue_.markAll();
    const Topology before = scene_.topology();
    // Texels lie on the terrain itself, which may change where its sheets do not.
    for (const Box& box : groundDifferences(before, topology)) {
        const Bounds area{floatsOf(lifted(box.min, 0)), floatsOf(lifted(box.max, 0))};
        queue_.markNear(area);
    }
    const Box changed = scene_.update(topology);
    takeIn(changed, Changes::between(before.level(), topology.level()).objects);
}

void LitLevel::takeIn(const Box& changed, std::vector<ObjectId> objects) {
    takeInChunks();
    takeInGround(changed);
    if (!changed.empty()) {
        for (const Prop* prop :
             scene_.props().within([&](const Bounds& bounds) { return changed.touches(bounds.plan()); }))
            objects.push_back(prop->id);
        objectIndex_.eachTouching(grown({floatsOf(lifted(changed.min, 0)), floatsOf(lifted(changed.max, 0))}, 1),
                                  [&](const Held& held) { objects.push_back(held.id); });
    }
    sortUnique(objects);
    for (const ObjectId id : objects) putObject(id);
    occluders_.commit();
    layCharts();
    for (const Lamp& lamp : std::exchange(switched_, {})) queue_.markLitBy(lamp);
    queue_.markShadowsOf(std::exchange(moved_, {}), surroundings());
}

void LitLevel::takeInChunks() {
    std::vector<GroupKey> gone;
    for (const auto& [key, group] : groups_) {
        const auto* chunk = std::get_if<Scene::ChunkKey>(&key);
        if (chunk && !scene_.chunks().contains(*chunk)) gone.push_back(key);
    }
    for (const GroupKey& key : gone) {
        putGroup(key, {});
        groups_.erase(key);
    }
    for (const auto& [key, chunk] : scene_.chunks()) {
        if (std::exchange(groups_[key].revision, chunk.revision) != chunk.revision)
            putGroup(key, sheetsOf(scene_, chunk, settings_));
    }
}

void LitLevel::takeInGround(const Box& changed) {
    std::vector<GroundBlock> blocks = groundBlocksOf(scene_.topology());
    sortUnique(blocks);
    for (auto group = groups_.begin(); group != groups_.end();) {
        const auto* block = std::get_if<GroundBlock>(&group->first);
        const bool isGone = block && !containsSorted(blocks, *block);
        if (isGone) putGroup(group->first, {});
        group = isGone ? groups_.erase(group) : std::next(group);
    }
    for (const GroundBlock& block : blocks) {
        if (!groups_.contains(block) || changed.touches(scene_.topology().ground(block.terrain)->boxOf(block.window())))
            putGroup(block, sheetsOf(scene_, block));
    }
}

void LitLevel::putGroup(const GroupKey& key, Sheets sheets) {
    Group& group = groups_[key];
    std::multimap<std::uint64_t, std::shared_ptr<Sheet>> old;
    for (const auto& sheet : group.sheets) old.emplace(sheet->hash, sheet);
    Sheets come;
    for (auto& sheet : sheets) {
        const auto [first, last] = old.equal_range(sheet->hash);
        const auto same = std::find_if(first, last, [&](const auto& had) {
            return had.second->look == sheet->look && had.second->corners == sheet->corners;
        });
        if (same == last) {
            come.push_back(sheet);
        } else {
            sheet = old.extract(same).mapped();
        }
    }
    Sheets gone;
    for (const auto& [hash, sheet] : old) gone.push_back(sheet);
    if (come.empty() && gone.empty()) return;
    noteDifferences(gone, come);
    for (const auto& sheet : gone) enrol(*sheet, /*hasCome=*/false);
    for (const auto& sheet : come) {
        enrol(*sheet, /*hasCome=*/true);
        if (sheet->look.chart != ChartKey()) sheet->chart = &charts_[sheet->look.chart];
    }
    if (group.number) occluders_.remove(*group.number);
    group.sheets = std::move(sheets);
    group.number = group.sheets.empty() ? std::nullopt : std::optional(occluders_.add(group.sheets));
}

// When one corner of a large floor moves, most of its triangles stay.
void LitLevel::noteDifferences(const Sheets& gone, const Sheets& come) {
    for (const auto& [these, others] : {std::pair(&gone, &come), std::pair(&come, &gone)}) {
        std::unordered_multimap<std::uint64_t, const Sheet*> kept;
        for (std::size_t i = 0; i < others->size() && !these->empty(); ++i) {
            for (const std::uint64_t hash : (*others)[i]->hashes) kept.emplace(hash, (*others)[i].get());
        }
        for (const auto& sheet : *these) {
            Bounds bounds;
            for (std::size_t i = 0; i < sheet->hashes.size(); ++i) {
                const auto [first, last] = kept.equal_range(sheet->hashes[i]);
                if (std::any_of(first, last, [&](const auto& other) { return other.second->look == sheet->look; }))
                    continue;
                for (std::size_t corner = 0; corner < 3; ++corner) bounds.add(sheet->corners[3 * i + corner].position);
            }
            if (!bounds.empty()) moved_.push_back(bounds);
        }
    }
}

void LitLevel::enrol(const Sheet& sheet, bool hasCome) {
    for (const ChartKey& key : {sheet.look.chart, sheet.look.probes}) {
        if (key == ChartKey()) continue;
        toLay_.insert(key);
        std::vector<const Sheet*>& sheets = members_[key].sheets;
        hasCome ? sheets.push_back(&sheet) : void(std::erase(sheets, &sheet));
    }
    for (const Lamp& lamp : sheet.lamps) enrol(lamp, hasCome);
}

void LitLevel::enrol(const Lamp& lamp, bool hasCome) {
    hasCome ? lamps_.insert(&lamp, reachOf(lamp)) : lamps_.erase(&lamp, reachOf(lamp));
    lampCount_ = hasCome ? lampCount_ + 1 : lampCount_ - 1;
    switched_.push_back(lamp);
}

void LitLevel::putObject(ObjectId id) {
    const Prop* prop = scene_.props().find(id);
    const std::optional<Body> body = prop ? bodyOf(*prop) : std::nullopt;
    std::optional<Lamp> lamp;
    if (prop && prop->light) {
        PointLight light = *prop->light;
        if (light.isCarried)
            light.style[0] = {Dimmer::kResting, static_cast<std::int32_t>(id.value), light.style[0].atRest};
        lamp = Lamp{light, id};
    }
    Held& held = objects_.try_emplace(id, Held{id}).first->second;
    if (held.lamp != lamp) {
        if (held.lamp) enrol(*held.lamp, /*hasCome=*/false);
        held.lamp = lamp;
        if (held.lamp) enrol(*held.lamp, /*hasCome=*/true);
    }
    if (held.body != body) {
        if (held.body) {
            occluders_.remove(held.number);
            moved_.push_back(held.body->bounds);
        }
        texels_ += kTexelsOfAModel * ((body ? 1 : 0) - (held.body ? 1 : 0));
        held.body = body;
        if (held.body) {
            held.number = occluders_.add(*held.body);
            moved_.push_back(held.body->bounds);
        }
        toLay_.insert({ChartKey::Kind::Model, id.value});
    }
    if (!held.bounds.empty()) objectIndex_.erase(&held, held.bounds);
    held.bounds = body || lamp ? prop->bounds : Bounds();
    if (!held.bounds.empty()) objectIndex_.insert(&held, held.bounds);
    if (!body && !lamp) objects_.erase(id);
}

void LitLevel::layCharts() {
    for (const ChartKey& key : toLay_) {
        if (key.kind != ChartKey::Kind::Wall && key.kind != ChartKey::Kind::Flat) continue;
        Members& members = members_[key];
        const std::int64_t now = texelsOf(members.sheets, static_cast<float>(settings_.layout.texel));
        texels_ += now - std::exchange(members.texels, now);
    }
    int thrift = 1;
    while (texels_ > kMostTexels * thrift * thrift) thrift *= 2;
    if (std::exchange(thrift_, thrift) != thrift) {
        for (const auto& [key, chart] : charts_) {
            if (!chart.isSparse) toLay_.insert(key);
        }
    }
    const std::optional<std::vector<Bounds>> before = std::exchange(features_, std::nullopt);
    if (!vast_.empty() && features() != before) toLay_.insert(vast_.begin(), vast_.end());
    for (const ChartKey& key : std::exchange(toLay_, {})) layChart(key);
}

void LitLevel::layChart(const ChartKey& key) {
    checkpoint();
    const auto texel = static_cast<float>(settings_.layout.texel * thrift_);
    if (key.kind == ChartKey::Kind::Model) {
        const auto held = objects_.find(ObjectId(key.id));
        const bool isStill = held != objects_.end() && held->second.body && held->second.body->isStill;
        return putChart(key,
                        isStill ? std::optional(chartOf(held->second.body.value(), texel, thrift_)) : std::nullopt);
    }
    std::vector<Chart> made;
    if (const std::vector<const Sheet*>& sheets = members_[key].sheets; !sheets.empty()) {
        made = chartsOf(key, sheets, texel, [this]() -> const std::vector<Bounds>& { return features(); });
    } else {
        members_.erase(key);
    }
    ChartKey next = key;
    ++next.rank;
    made.size() > 1 ? void(vast_.insert(key)) : void(vast_.erase(key));
    putChart(next, made.size() > 1 ? std::optional(std::move(made[1])) : std::nullopt);
    putChart(key, made.empty() ? std::nullopt : std::optional(std::move(made[0])));
}

// A chart and its tiles stay where they are in memory, and keep their light until they have been baked again.
void LitLevel::putChart(const ChartKey& key, std::optional<Chart> chart) {
    if (!chart && !charts_.contains(key)) return;
    relaid_.insert(key);
    Chart& own = charts_[key];
    std::erase_if(own.tiles, [&](const auto& entry) {
        const bool stays = chart && chart->lattice == own.lattice && chart->tiles.contains(entry.first);
        if (!stays) queue_.remove(own.tiles.at(entry.first));
        return !stays;
    });
    if (!chart) return void(charts_.erase(key));
    std::map<TilePlace, Tile> laid = std::exchange(chart->tiles, std::move(own.tiles));
    own = *std::move(chart);
    for (auto& [place, tile] : laid) {
        const auto [kept, isNew] = own.tiles.try_emplace(place, tile);
        kept->second.chart = &own;
        if (isNew) {
            queue_.add(kept->second);
            continue;
        }
        kept->second.facets = std::move(tile.facets);
        if (std::exchange(kept->second.window, tile.window) != tile.window) queue_.mark(kept->second);
        if (kept->second.bounds != tile.bounds) queue_.move(kept->second, tile.bounds);
    }
}

// Lamps come first, then walls, and then models.
const std::vector<Bounds>& LitLevel::features() {
    constexpr float kFarthestReach = 1024;
    constexpr float kLongestShadow = 192;
    if (features_) return *features_;
    std::vector<Bounds>& all = features_.emplace();
    for (const auto& [id, held] : objects_) {
        if (held.lamp)
            all.push_back(grown({held.lamp->light.position, held.lamp->light.position},
                                std::min(held.lamp->light.range, kFarthestReach)));
    }
    for (const auto& [key, chunk] : scene_.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (piece.kind == Scene::Piece::Kind::Wall && mesh.bounds.longestSide() < 4 * kFarthestReach)
                all.push_back(grown(mesh.bounds, kLongestShadow));
        }
    }
    for (const auto& [id, held] : objects_) {
        if (held.body)
            all.push_back(grown(held.body->bounds, std::min(kLongestShadow, held.body->bounds.longestSide())));
    }
    return all;
}

}  // namespace merlon::bake
