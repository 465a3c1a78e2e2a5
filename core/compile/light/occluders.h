#pragma once

#include "core/compile/light/sheets.h"

struct RTCSceneTy;

namespace merlon::bake {

/// The first two doors and covers on a ray's way.
using Shutters = std::array<Dimmer, 2>;
/// In any order the same two are kept: first those that are shut as the level is built.
void addShutter(Shutters& shutters, const Dimmer& shutter);

/// All that a ray can meet. Any number of threads may trace while none changes it.
class Occluders {
public:
    [[nodiscard]] static bool canBeHad();

    Occluders();
    ~Occluders();
    Occluders(const Occluders&) = delete;
    Occluders& operator=(const Occluders&) = delete;

    /// What is added must live until it has been removed, by the number that this returns.
    unsigned add(const Sheets& sheets);
    unsigned add(const Body& body);
    void remove(unsigned number);
    /// Call after changes, before tracing.
    void commit();

    enum class Purpose : std::uint8_t {
        /// Only the fronts of the level's own whole surfaces, shut doors included.
        Layout,
        /// Likewise, without terrain.
        LayoutOnGround,
        Lamp,
        Sun,
        Gather,
    };
    struct Query {
        Vec origin;
        /// Of length 1.
        Vec direction;
        float reach;
        Purpose purpose;
        /// Models that it passes through.
        std::array<ObjectId, 2> ignored{};
    };
    struct Met {
        float distance = 0;
        /// One of these two is not null.
        const Sheet* sheet = nullptr;
        const Body* body = nullptr;
        Vec normal = Vec::Zero();
        bool isFront = false;
        Colour colour = 0;
    };

    /// Each gives the shutters that the ray has passed through.
    [[nodiscard]] bool isClear(const Query& query, Shutters& shutters) const;
    [[nodiscard]] std::optional<Met> first(const Query& query, Shutters& shutters) const;

private:
    struct Shape;
    struct Placed;
    struct Tracing;

    unsigned attach(void* geometry, std::unique_ptr<Placed> placed);

    RTCSceneTy* scene_;
    /// By Embree's number.
    std::vector<std::unique_ptr<Placed>> placed_;
    std::map<const ModelMesh*, std::weak_ptr<const Shape>> shapes_;
    bool hasChanged_ = true;
};

}  // namespace merlon::bake
