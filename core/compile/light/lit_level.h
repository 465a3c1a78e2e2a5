#pragma once

#include <set>
#include <variant>

#include "core/compile/light/tile_queue.h"

namespace merlon::bake {

/// A level's surfaces, lamps and charts, kept in step with its edits at a cost that follows their size.
class LitLevel {
public:
    LitLevel(const Topology& topology, const AssetsPtr& assets, const Settings& settings);

    /// The settings' layout must be as it was.
    void update(const Topology& topology, const Settings& settings);

    [[nodiscard]] bool hasLight() const { return lampCount_ > 0 || settings_.hasSun() || settings_.hasSky(); }
    [[nodiscard]] Surroundings surroundings() const {
        return {settings_, scene_.topology(), occluders_, lamps_, charts_};
    }
    [[nodiscard]] const std::map<ChartKey, Chart>& charts() const { return charts_; }
    [[nodiscard]] TileQueue& queue() { return queue_; }
    /// The charts that have come, gone or been laid out again since this was last asked.
    [[nodiscard]] std::set<ChartKey> takeRelaid() { return std::exchange(relaid_, {}); }

private:
    using GroupKey = std::variant<Scene::ChunkKey, GroundBlock>;
    /// The sheets of one chunk or block, which are one tree to Embree.
    struct Group {
        Sheets sheets;
        std::uint64_t revision = 0;
        std::optional<unsigned> number;
    };
    /// What is held of one object.
    struct Held {
        ObjectId id;
        Bounds bounds;
        std::optional<Body> body;
        unsigned number = 0;
        std::optional<Lamp> lamp;
    };
    /// The sheets of one chart.
    struct Members {
        std::vector<const Sheet*> sheets;
        std::int64_t texels = 0;
    };

    void takeIn(const Box& changed, std::vector<ObjectId> objects);
    void takeInChunks();
    void takeInGround(const Box& changed);
    void putGroup(const GroupKey& key, Sheets sheets);
    void noteDifferences(const Sheets& gone, const Sheets& come);
    void enrol(const Sheet& sheet, bool hasCome);
    void enrol(const Lamp& lamp, bool hasCome);
    void putObject(ObjectId id);
    void layCharts();
    void layChart(const ChartKey& key);
    void putChart(const ChartKey& key, std::optional<Chart> chart);
    const std::vector<Bounds>& features();

    Settings settings_;
    Scene scene_;
    std::map<GroupKey, Group> groups_;
    std::map<ObjectId, Held> objects_;
    PlanIndex<Held> objectIndex_;
    Occluders occluders_;
    PlanIndex<const Lamp> lamps_;
    std::size_t lampCount_ = 0;
    std::map<ChartKey, Members> members_;
    std::map<ChartKey, Chart> charts_;
    TileQueue queue_;

    /// At the level's own texel, and the factor on that which keeps them within the atlas.
    std::int64_t texels_ = 0;
    int thrift_ = 1;
    /// The charts that have a sparse one after them, and what that has its tiles round.
    std::set<ChartKey> vast_;
    std::optional<std::vector<Bounds>> features_;

    /// These three are of the update that is under way.
    std::set<ChartKey> toLay_;
    std::vector<Bounds> moved_;
    std::vector<Lamp> switched_;
    std::set<ChartKey> relaid_;
};

}  // namespace merlon::bake
