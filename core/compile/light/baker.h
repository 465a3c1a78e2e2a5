#pragma once

#include <set>
#include <thread>

#include "core/base/progress.h"
#include "core/compile/light/settings.h"
#include "core/scene/lightmap.h"
#include "core/topology/topology.h"

namespace merlon {

namespace bake {
class LitLevel;
}

/// Bakes a level's light a little at a time, and after an edit only what that can have changed. What it ends with is
/// the same for any number of threads, and whatever edits have led there. One thread at a time may use it.
class LightBaker {
public:
    LightBaker();
    ~LightBaker();
    LightBaker(const LightBaker&) = delete;
    LightBaker& operator=(const LightBaker&) = delete;

    /// A level without lights costs a look at what has changed, and no more. Once this has been called off at a
    /// `checkpoint`, the baker is good for nothing.
    Status update(const Topology& topology, const AssetsPtr& assets);

    struct Effort {
        /// What is nearest to this is baked first.
        Vector3 eye = Vector3::Zero();
        unsigned threads = std::thread::hardware_concurrency();
        /// Asked between tiles, on the calling thread.
        std::function<bool()> goesOn = [] { return true; };
        bool stopsAtDirectLight = false;
    };
    void work(const Effort& effort);
    /// How many bakes of a tile are still to be done.
    [[nodiscard]] std::size_t left() const;

    /// What a lightmap needs to catch up. A chart that it has is held back until all its new tiles have some light.
    [[nodiscard]] std::vector<BakedChart> takeNews();

private:
    [[nodiscard]] bool isLit() const;
    /// Returns whether to go on.
    bool bakeSome(const Effort& effort);

    Topology topology_;
    AssetsPtr assets_;
    bake::Settings settings_;
    /// Null while nothing in the level can shine.
    std::unique_ptr<bake::LitLevel> level_;
    std::set<ChartKey> news_;
    std::set<ChartKey> told_;
};

/// All at once. It is empty for a level without lights or shadows.
[[nodiscard]] Result<Lightmap> bakedLightOf(const Topology& topology, const AssetsPtr& assets,
                                            const Progress& progress = {});

}  // namespace merlon
