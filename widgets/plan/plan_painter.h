#pragma once

#include <QPainter>

#include "core/editor/workspace.h"
#include "core/render/plan_picture.h"
#include "core/scene/markers.h"
#include "widgets/plan/plan_colouring.h"

namespace merlon {

/// Paints the parts of the plan, in logical pixels, within one rectangle.
class PlanPainter {
public:
    PlanPainter(QPainter& painter, const Workspace& workspace, const PlanView& view, const QRectF& area);

    /// Made when first needed, and good until the assets change.
    struct Pictures {
        std::map<std::pair<ModelMeshPtr, Colour>, QImage> topViews;
        /// Sprites by the pixels of their longer side, and pictures to trace at 0.
        std::map<std::pair<const Texture*, int>, QImage> textures;
        std::map<std::tuple<std::string_view, Colour, int>, QImage> icons;
    };

    /// What changes only with the level or the view, bottom layer first.
    void paintTracings(Pictures& pictures);
    void paintModels(Pictures& pictures);
    void paintGrid();
    void paintWalls();
    void paintSoundWalls(const std::vector<WallId>& stops);
    void paintObjects(Pictures& pictures);
    /// Each sector's tag and effect, and the figure that the fill stands for.
    void paintSectorLabels(PlanFill fill);

    /// What is painted over that at every movement of the mouse.
    void paintItems(const Selection& items, const QColor& colour, int fillAlpha);
    void paintCamera(bool lit);
    void paintArrows(const std::vector<Segment>& arrows);
    void paintOverlay();
    void paintShapes(const DebugDraw& shapes);
    void paintLegend(const std::vector<PlanColouring::Key>& keys);

    /// How far from its mark the camera's beam is drawn, in pixels.
    static constexpr double kCameraReach = 64;
    /// Where the camera is drawn: at its place, or at the area's edge when that is out of sight.
    [[nodiscard]] static QPointF cameraMark(const Camera& camera, const PlanView& view, const QRectF& area);

    /// How far beyond a wall, a sector or an object's body the lower layers may reach, in pixels.
    static constexpr int kBleed = 28;

private:
    [[nodiscard]] QPointF at(Point point) const {
        return {view_.column(toUnits(point.x)), view_.row(toUnits(point.y))};
    }
    [[nodiscard]] QPointF at(const Float3& point) const { return {view_.column(point[0]), view_.row(point[1])}; }
    /// Cut to a little more than the area, which keeps the rasteriser fast when zoomed far in.
    [[nodiscard]] QLineF lineOf(const Segment& segment) const;
    /// In pixels: half the side of a thing's square, or of any other object's icon.
    [[nodiscard]] double radiusOf(const Object& object) const;
    void paintRing(const Object& object, const QRectF& place);
    void paintThing(const Object& object, Pictures& pictures);
    void paintSprite(const Texture& sprite, const QRectF& place, Pictures& pictures);
    void paintIcon(const Marker& marker, const QRectF& place, Pictures& pictures);
    /// Unless it would cover one of those painted before, to which it is added.
    void paintLabel(const Overlay::Label& label, QRegion& taken);

    QPainter& painter_;
    const Workspace& workspace_;
    const Topology& topology_;
    const Level& level_;
    PlanView view_;
    QRectF area_;
    /// The area in the plan, with a margin.
    Box box_;
};

}  // namespace merlon
