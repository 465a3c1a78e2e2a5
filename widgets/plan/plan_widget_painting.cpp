#include "core/editor/gestures/object_gestures.h"
#include "core/render/link_arrows.h"
#include "widgets/framework/theme.h"
#include "widgets/plan/plan_widget.h"

// What the plan paints, and in which order.
namespace merlon {

bool PlanWidget::hasLargeSelection() const { return workspace().document.selection().size() > ToolBox::kManyItems; }

void PlanWidget::paintBackdrop(QImage& image, const QRect& pixels) {
    const qreal ratio = image.devicePixelRatio();
    const QRectF logical(QPointF(pixels.topLeft()) / ratio, QSizeF(pixels.size()) / ratio);
    const Canvas canvas{reinterpret_cast<Colour*>(image.bits()),
                        image.width(),
                        pixels.left(),
                        pixels.top(),
                        pixels.right() + 1,
                        pixels.bottom() + 1};
    for (int row = canvas.top; row < canvas.bottom; ++row)
        std::fill_n(reinterpret_cast<Colour*>(image.scanLine(row)) + canvas.left, pixels.width(), theme().canvas.rgb());
    if (colouring_.fill() != PlanFill::None)
        paintFloors(workspace().view.scene(), {view_.west, view_.north, view_.pixelsPerUnit * ratio}, style_, canvas);
    QPainter painter(&image);
    painter.setFont(font());
    painter.setClipRect(logical);
    PlanPainter plan(painter, workspace(), view_, logical);
    plan.paintTracings(pictures_);
    plan.paintGrid();
    plan.paintModels(pictures_);
    plan.paintWalls();
    if (const DebugDraw* collision = workspace().play.collisionShapes()) plan.paintShapes(*collision);
    if (colouring_.fill() == PlanFill::Sound) plan.paintSoundWalls(colouring_.stops());
    plan.paintObjects(pictures_);
    if (showsLabels_) plan.paintSectorLabels(colouring_.fill());
    isSelectionInBackdrop_ = hasLargeSelection();
    if (isSelectionInBackdrop_) plan.paintItems(workspace().document.selection(), theme().accent, 30);
    backdropGrid_ = workspace().settings.snapping().grid;
    backdropFilter_ = workspace().settings.filter();
}

void PlanWidget::paintWalkers(PlanPainter& plan) const {
    const sim::Game& game = workspace().play.walk()->game();
    DebugDraw bodies;
    bodies.circle(workspace().view.camera().position, Vector3::UnitZ(), game.world().body.radius,
                  {.colour = theme().camera.rgb(), .width = 2});
    for (const sim::Entity& actor : game.state().entities) {
        if (actor.isPlayer() || actor.health <= 0 || (actor.target == sim::kNone && actor.pose != sim::Entity::kWalks))
            continue;
        bodies.circle({actor.feet.x, actor.feet.y, actor.feet.z}, Vector3::UnitZ(),
                      game.world().cast.actors[actor.type].radius,
                      {.colour = (actor.target == sim::kNone ? theme().text : theme().active).rgb(), .width = 2});
    }
    plan.paintShapes(bodies);
}

void PlanWidget::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (glimpse_) {
        const Level& level = *glimpse_;
        const PlanView view = viewFraming(level.bounds(), kClosestForALevel);
        return painter.drawImage(
            0, 0, glimpseLayer_.refreshed(view, size(), devicePixelRatioF(), [&](QImage& image, const QRect&) {
                image.fill(theme().canvas);
                QPainter own(&image);
                paintBareWalls(own, level, view);
            }));
    }
    if (backdrop_.isAllStale()) style_ = colouring_.style();
    painter.drawImage(
        0, 0, backdrop_.refreshed(view_, size(), devicePixelRatioF(), [this](QImage& image, const QRect& pixels) {
            paintBackdrop(image, pixels);
        }));
    const Document& document = workspace().document;
    const std::optional<Ghost>& ghost = workspace().tools.overlay().ghost;
    PlanPainter plan(painter, workspace(), view_, rect());
    if (!hasLargeSelection()) plan.paintItems(document.selection(), theme().accent, 30);
    if (const std::optional<Item> hover = document.unselectedHover()) plan.paintItems({*hover}, theme().hover, 14);
    if (!ghost) {
        plan.paintShapes(objectShapesOf(workspace(), 0, theme().accent.rgb()));
        if (!arrows_) {
            // The arrows of a large selection would hide it.
            Selection wanted = hasLargeSelection() ? Selection() : document.selection();
            if (const std::optional<Item>& hover = document.hover()) wanted = wanted.with({*hover});
            arrows_ =
                arrowsOf(workspace().view.scene().topology(), workspace().view.links(), allArrows_ ? nullptr : &wanted);
        }
        plan.paintArrows(*arrows_);
    }
    ghost_.paint(painter, ghost, view_, size());
    if (workspace().play.walking()) paintWalkers(plan);
    plan.paintCamera(cameraLit_);
    plan.paintOverlay();
    plan.paintLegend(colouring_.legend());
    ++paints_;
}

}  // namespace merlon
