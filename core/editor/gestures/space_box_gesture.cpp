#include <Eigen/Geometry>
#include <algorithm>

#include "core/base/words.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/workspace.h"
#include "core/scene/picking.h"
#include "core/topology/layers.h"

namespace merlon {
namespace {

class SpaceBoxGesture : public Gesture {
public:
    SpaceBoxGesture(const Workspace& workspace, const Pointer& press)
        : workspace_(workspace),
          camera_(workspace.view.camera()),
          start_(onScreen(press.ray.direction)),
          adds_(press.modifiers.control) {}

    bool update(const Pointer& pointer) override {
        box_ = Eigen::AlignedBox2d(start_).extend(onScreen(pointer.ray.direction));
        return true;
    }

    Progress release(const Pointer& /*pointer*/) override {
        chosen_ = awaited(workspace_.wait, [this] { return choose(); });
        return Progress::Finished;
    }

    [[nodiscard]] Proposal propose() const override {
        constexpr double kDepth = 2 * Camera::kNear;
        Proposal proposal{.selection = chosen_};
        const std::array<Eigen::Vector2d, 4> corners{
            box_.min(), {box_.max().x(), box_.min().y()}, box_.max(), {box_.min().x(), box_.max().y()}};
        for (std::size_t i = 0; i < corners.size() && !box_.isEmpty(); ++i) {
            proposal.overlay.shapes.line(rayThrough(corners.at(i)).at(kDepth),
                                         rayThrough(corners.at((i + 1) % 4)).at(kDepth),
                                         {.colour = rgb(255, 162, 58), .onTop = true});
        }
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Let go to select the objects in the box, or else its surfaces · Esc: cancel");
    }

private:
    /// From -1 to 1, for a direction that leads away from the eye.
    [[nodiscard]] Eigen::Vector2d onScreen(const Vector3& direction) const {
        const double depth = std::max(1e-9, direction.dot(camera_.forward()));
        return {direction.dot(camera_.right()) / depth / camera_.halfWidth(),
                direction.dot(camera_.up()) / depth / camera_.halfHeight()};
    }

    [[nodiscard]] Ray rayThrough(const Eigen::Vector2d& place) const {
        return camera_.rayThrough(place.x(), place.y());
    }

    [[nodiscard]] Selection choose() const {
        SurfacePicker picker(workspace_.view.scene());
        const PickFilter filter = workspace_.settings.filter();
        std::vector<Item> items = !filter || filter == Item::Kind::Object ? objectsInside(picker) : std::vector<Item>();
        if (items.empty() && filter != Item::Kind::Object) items = surfacesTouched(picker);
        std::erase_if(items, [&](const Item& item) {
            const bool isOtherKind = filter && filter != Item::Kind::Vertex && item.kind() != filter;
            return isOtherKind || isUntouchable(workspace_.view.scene().topology(), item);
        });
        return (adds_ ? workspace_.document.selection() : Selection()).with(Selection(items));
    }

    [[nodiscard]] std::vector<Item> objectsInside(SurfacePicker& picker) const {
        std::vector<Item> items;
        const Frustum frustum(camera_);
        for (const Prop* prop :
             workspace_.view.scene().props().within([&](const Bounds& bounds) { return frustum.maySee(bounds); })) {
            const Vector3 sight = centreOf(prop->bounds) - camera_.position;
            if (sight.dot(camera_.forward()) <= 0 || !box_.contains(onScreen(sight))) continue;
            const std::optional<Hit> cover = picker.surfaceOn({camera_.position, sight});
            if (!cover || cover->distance >= 0.999) items.emplace_back(prop->id);
        }
        return items;
    }

    [[nodiscard]] std::vector<Item> surfacesTouched(SurfacePicker& picker) const {
        constexpr int kRaysEachWay = 48;
        std::vector<Item> items;
        for (int row = 0; row <= kRaysEachWay; ++row) {
            for (int column = 0; column <= kRaysEachWay; ++column) {
                const Eigen::Vector2d share = Eigen::Vector2d(column, row) / kRaysEachWay;
                const Ray ray = rayThrough(box_.min() + box_.sizes().cwiseProduct(share));
                if (const std::optional<Hit> hit = picker.surfaceOn(ray)) items.push_back(hit->item);
            }
        }
        return items;
    }

    const Workspace& workspace_;
    Camera camera_;
    Eigen::Vector2d start_;
    bool adds_;
    Eigen::AlignedBox2d box_;
    std::optional<Selection> chosen_;
};

}  // namespace

GesturePtr spaceBoxGesture(const Workspace& workspace, const Pointer& press) {
    return std::make_unique<SpaceBoxGesture>(workspace, press);
}

}  // namespace merlon
