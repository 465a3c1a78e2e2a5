#include "core/edit/build/transform.h"
#include "core/edit/games/translation.h"
#include "core/edit/prefabs/membership.h"
#include "core/formats/refusal.h"
#include "core/operations/call.h"
#include "core/storage/prefabs.h"

namespace merlon {
namespace {

/// From `about`, `mirror`, `scale`, `angle` and `by`.
Similarity similarityOf(const Call& call, const Box& bounds) {
    static constexpr std::array<std::string_view, 2> kAxes{"x", "y"};
    const auto about = call.in.find("about");
    const Point centre = [&]() -> Point {
        if (about) return about->point();
        return bounds.empty() ? Point() : bounds.centre();
    }();
    Similarity by{.centre = centre};
    call.in.read("scale", by.scale);
    call.in.read("angle", by.angle);
    if (const auto mirror = call.in.find("mirror")) {
        by.mirrored = true;
        by.angle += mirror->choice(kAxes) == 1 ? 180 : 0;
    }
    if (const auto shift = call.in.find("by")) by.shift = shift->point();
    return by;
}

Result<Topology> pasted(const Call& call, const Level& fragment, const Similarity& by) {
    const PasteOptions options{.lockTextures = call.valueOr("lock-textures", /*fallback=*/true)};
    return orRefuse(pasteFragment(call.topology, fragment, by, call.facts(), options)).topology;
}

Result<Topology> transform(const Call& call) {
    const Selection selection = call.selection();
    const Similarity by = similarityOf(call, boundsOf(call.level(), cargoOf(call.topology, selection)));
    return orRefuse(transformSelection(call.topology, selection, by, call.facts(),
                                       call.valueOr("lock-textures", /*fallback=*/true)))
        .topology;
}

Result<Topology> duplicate(const Call& call) {
    const Level fragment = copyOf(call.topology, call.selection());
    return pasted(call, fragment, similarityOf(call, fragment.bounds()));
}

Result<Topology> crop(const Call& call) {
    Level level = copyOf(call.topology, call.selection());
    for (const auto& [id, sector] : level.sectors) {
        if (const Terrain* terrain = call.level().terrains.find(sector.terrain))
            level.terrains.put(sector.terrain, *terrain);
    }
    return Topology(std::move(level));
}

Result<Topology> paste(const Call& call) {
    const std::string path = call.pathOf(call.in["file"]);
    Losses losses;
    const Level fragment = call.valueOr("linked", /*fallback=*/false)
                               ? orRefuse(openPrefab(path, call.level(), call.facts(), losses))
                               : fragmentFor(call.level(), orRefuse(openLevel(path)), call.facts(), losses);
    for (const Loss& loss : losses) call.warn(path, loss.message);
    Similarity by = similarityOf(call, fragment.bounds());
    if (const auto at = call.in.find("at")) by.shift = by.shift + at->point() - by.centre;
    return pasted(call, fragment, by);
}

std::vector<InstanceId> instancesNamed(const Call& call) {
    std::vector<InstanceId> instances = instancesOf(call.level(), call.selection());
    if (instances.empty()) throw Refusal("none of that belongs to a placed prefab");
    return instances;
}

/// The file is named by the level, which may be a stranger's, and not by the operation.
void checkTrusted(const Call& call, InstanceId instance) {
    if (!call.context.mayReadFiles) throw Refusal("files cannot be read here");
    const Status trusted =
        call.context.trust ? call.context.trust->check({call.level().instances[instance].file}) : Status();
    if (!trusted) throw Refusal(trusted.error().message);
}

Result<Topology> resetPrefab(const Call& call) {
    Topology after = call.topology;
    for (const InstanceId id : instancesNamed(call)) {
        checkTrusted(call, id);
        after = orRefuse(resetInstance(after, id, call.facts()));
    }
    return after;
}

Result<Topology> savePrefab(const Call& call) {
    const InstanceId instance = instancesNamed(call)[0];
    checkTrusted(call, instance);
    const UpdatedPrefabs updated = orRefuse(saveInstance(call.topology, instance, call.facts()));
    for (const Loss& left : updated.left) call.warn(call.level().instances[instance].file, left.message);
    return updated.topology;
}

}  // namespace

OperationTable fragmentOperations() {
    return {
        {"transform", transform},
        {"duplicate", duplicate},
        {"paste", paste},
        {"cut", [](const Call& c) { return cutOut(c.topology, c.selection()); }},
        {"crop", crop},
        {"reset-prefab", resetPrefab},
        {"save-prefab", savePrefab},
        {"unlink-prefab",
         [](const Call& c) -> Result<Topology> { return c.topology.updated(unlinked(c.level(), instancesNamed(c))); }},
    };
}

}  // namespace merlon
