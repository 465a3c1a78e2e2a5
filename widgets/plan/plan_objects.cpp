#include <algorithm>

#include "core/level/paths.h"
#include "core/render/pictures.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"
#include "widgets/plan/plan_painter.h"
#include "widgets/plan/strokes.h"

namespace merlon {
namespace {

/// In pixels. What is smaller is a dot of its colour.
constexpr double kSmallestPicture = 9;
/// The cosine of the tilt up to which a model still looks like its picture from above, as one on a slope does.
constexpr double kSteepestPictured = 0.7;
/// The opacity of what is under the storey that the plan shows.
constexpr double kBelowStorey = 0.25;

QImage imageOf(const Image& image) {
    return QImage(reinterpret_cast<const uchar*>(image.pixels.data()), image.width, image.height, QImage::Format_ARGB32)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// That of the ring round an object which has a part in play. Seen from above, its model may be a speck.
std::optional<QColor> ringColourOf(const Object& object) {
    if (const Extras* actor = object.component(component::kActor)) {
        const std::string side = actor->text(property::kSide);
        if (side == "friend") return QColor(102, 214, 154);
        return side == "neutral" ? QColor(220, 220, 228) : QColor(240, 92, 84);
    }
    if (object.component(component::kWeapon) || object.component(component::kSupply) ||
        object.component(component::kPickup))
        return QColor(240, 200, 80);
    if (object.component(component::kMotion) || object.component(component::kTrigger)) return QColor(110, 226, 190);
    return std::nullopt;
}

}  // namespace

void PlanPainter::paintModels(Pictures& pictures) {
    auto& views = pictures.topViews;
    std::vector<const Prop*> models =
        workspace_.view.scene().props().within([&](const Bounds& bounds) { return bounds.plan().touches(box_); });
    const auto orderOfProp = [&](const Prop* prop) {
        return orderOf(topology_, prop->id, workspace_.view.scene().storey());
    };
    std::erase_if(models,
                  [&](const Prop* prop) { return !prop->hasModel() || orderOfProp(prop) == StoreyOrder::Above; });
    std::stable_sort(models.begin(), models.end(),
                     [](const Prop* a, const Prop* b) { return a->bounds.high[2] < b->bounds.high[2]; });
    // Each edit to a script makes another mesh, and a picture here keeps its mesh alive.
    constexpr std::size_t kKeptOutOfSight = 1024;
    if (views.size() > workspace_.view.scene().props().all().size() + kKeptOutOfSight) views.clear();
    for (const Prop* prop : models) {
        const auto corner = [&](int which) {
            return at(floatsOf(prop->pose.toWorld(cornerOf(prop->mesh->bounds, which))));
        };
        if (prop->pose.rotation(2, 2) < kSteepestPictured) {
            DebugDraw tilted;
            tilted.box(prop->pose, prop->mesh->bounds, {.colour = theme().opening.rgb(), .width = 1});
            paintShapes(tilted);
            continue;
        }
        QImage& view = views[{prop->mesh, prop->tint}];
        if (view.isNull()) {
            const Image image = topViewOf(*prop->mesh, prop->tint, workspace_.view.assets(),
                                          std::clamp(static_cast<int>(prop->mesh->bounds.longestSide()), 96, 1024));
            view = imageOf(image);
        }
        const QPointF east = (corner(3) - corner(2)) / view.width();
        const QPointF south = (corner(0) - corner(2)) / view.height();
        painter_.save();
        painter_.setRenderHint(QPainter::SmoothPixmapTransform);
        painter_.setTransform({east.x(), east.y(), south.x(), south.y(), corner(2).x(), corner(2).y()}, true);
        // Ground is dimmed as floors are, so that what stands on it stands out.
        painter_.setOpacity(prop->bounds.high[2] - prop->bounds.low[2] < 16 ? 0.55 : 1);
        if (orderOfProp(prop) == StoreyOrder::Below) painter_.setOpacity(kBelowStorey);
        painter_.drawImage(0, 0, view);
        painter_.restore();
        // From above, a gate is only a thin dark line.
        if (!level_.objects[prop->id].component(component::kMotion)) continue;
        painter_.setPen(QPen(ringColourOf(level_.objects[prop->id]).value(), 0));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawPolygon(QPolygonF({corner(0), corner(1), corner(3), corner(2)}));
    }
}

void PlanPainter::paintTracings(Pictures& pictures) {
    for (const Prop* prop :
         workspace_.view.scene().props().within([&](const Bounds& bounds) { return bounds.plan().touches(box_); })) {
        if (!prop->tracing) continue;
        QImage& image = pictures.textures[{prop->tracing->picture, 0}];
        if (image.isNull()) image = imageOf(prop->tracing->picture->image());
        const QPointF origin = at(prop->tracing->corners[0]);
        const QPointF right = (at(prop->tracing->corners[1]) - origin) / image.width();
        const QPointF down = (at(prop->tracing->corners[2]) - origin) / image.height();
        painter_.save();
        painter_.setRenderHint(QPainter::SmoothPixmapTransform);
        painter_.setTransform({right.x(), right.y(), down.x(), down.y(), origin.x(), origin.y()}, true);
        painter_.setOpacity(prop->tracing->opacity);
        painter_.drawImage(0, 0, image);
        painter_.restore();
    }
}

double PlanPainter::radiusOf(const Object& object) const {
    if (object.component(component::kWaypoint)) return view_.pixelsPerUnit < 0.15 ? 2 : 4;
    if (!object.thing) return view_.pixelsPerUnit < 0.15 ? 2 : 9;
    return std::max(1.5, workspace_.view.assets().definitions.thing(object.thingType()).radius * view_.pixelsPerUnit);
}

void PlanPainter::paintObjects(Pictures& pictures) {
    // Each step of the zoom wants them at another size.
    constexpr std::size_t kMostKept = 1024;
    if (pictures.textures.size() > kMostKept)
        std::erase_if(pictures.textures, [](const auto& entry) { return entry.first.second > 0; });
    if (pictures.icons.size() > kMostKept) pictures.icons.clear();
    for (const ObjectId id : topology_.objectsIn(box_.grown(256 * kUnit))) {
        const Object& object = level_.objects[id];
        const QRectF place = square(at(object.at), radiusOf(object));
        if (!area_.intersects(place.adjusted(-kBleed, -kBleed, kBleed, kBleed)) ||
            (object.component(component::kModel) && !ringColourOf(object)) || workspace_.view.scene().hides(id))
            continue;
        const StoreyOrder order = orderOf(topology_, id, workspace_.view.scene().storey());
        if (order == StoreyOrder::Above) continue;
        painter_.setOpacity(order == StoreyOrder::Below ? kBelowStorey : 1);
        const Marker marker = markerOf(object, workspace_.view.assets().definitions);
        const Prop* prop = workspace_.view.scene().props().find(id);
        if (object.component(component::kModel)) {
            paintRing(object, place);
        } else if (place.width() < kSmallestPicture) {
            painter_.fillRect(place, withAlpha(QColor(marker.colour), 200));
        } else if (object.thing) {
            paintThing(object, pictures);
        } else {
            painter_.setPen(QPen(QColor(marker.colour), 0));
            painter_.setBrush(withAlpha(theme().canvas, 200));
            painter_.drawRoundedRect(place, 4, 4);
            if (prop && prop->sprite) {
                paintSprite(*prop->sprite->views[0].texture, place, pictures);
            } else {
                paintIcon(marker, place.adjusted(1, 1, -1, -1), pictures);
            }
        }
    }
    painter_.setOpacity(1);
}

void PlanPainter::paintRing(const Object& object, const QRectF& place) {
    painter_.setPen(QPen(ringColourOf(object).value(), 1.5));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawEllipse(place);
    if (!object.component(component::kActor)) return;
    const QPointF way = toward(object.angle + frontOf(object), 1);
    painter_.drawLine(place.center() + way * place.width() / 2, place.center() + way * (place.width() / 2 + 4));
}

void PlanPainter::paintThing(const Object& object, Pictures& pictures) {
    const Assets& assets = workspace_.view.assets();
    const ThingType& type = assets.definitions.thing(object.thingType());
    const Marker marker = markerOf(object, assets.definitions);
    const QColor colour(marker.colour);
    const QPointF centre = at(object.at);
    const double radius = radiusOf(object);
    const QRectF place = square(centre, radius);
    // A mod's model has been painted from above already.
    const SpriteLibrary::Views* sprite = type.model ? nullptr : assets.sprites.views(type.sprite);
    painter_.setPen(QPen(colour, 0));
    painter_.setBrush(type.model ? QBrush() : withAlpha(colour, 56));
    painter_.drawRect(place);
    if (sprite) paintSprite(*sprite->front().texture, place, pictures);
    if (!sprite && !marker.icon.empty()) paintIcon(marker, square(centre, std::min(radius, 20.0)), pictures);

    if (type.moves || type.isStart() || type.role == ThingType::Role::Destination || object.angle != 0) {
        const QPointF way = toward(object.angle, 1);
        const double size = std::clamp(radius / 3, 3.0, 6.0);
        const QPointF edge = centre + way * radius / std::max(std::abs(way.x()), std::abs(way.y()));
        const std::array arrow{edge + way * size, edge + toward(object.angle + 110, size),
                               edge + toward(object.angle - 110, size)};
        painter_.setPen(QPen(theme().canvas, 0));
        painter_.setBrush(colour);
        painter_.drawPolygon(arrow.data(), arrow.size());
    }

    // Three pips for easy, medium and hard, on a thing that some skill lacks.
    const auto appears = [&](ThingFilter::Skill skill) { return appearsOn(skill, object.thing.value(), type); };
    if (std::ranges::all_of(kSkills, appears)) return;
    const double pip = radius < 12 ? 3 : 5;
    const QRectF plate(centre.x() - (3 * pip + 4) / 2, place.bottom() - pip / 2, 3 * pip + 4, pip + 2);
    painter_.fillRect(plate, theme().canvas);
    for (std::size_t i = 0; i < kSkills.size(); ++i) {
        painter_.fillRect(QRectF(plate.left() + 1 + static_cast<double>(i) * (pip + 1), plate.top() + 1, pip, pip),
                          appears(kSkills.at(i)) ? theme().text : withAlpha(theme().dimText, 80));
    }
}

void PlanPainter::paintSprite(const Texture& sprite, const QRectF& place, Pictures& pictures) {
    constexpr double kLargest = 256;
    const double ratio = painter_.device()->devicePixelRatioF();
    // Small pick-ups keep their size beside one another, but not so small that they cannot be told apart.
    const double natural = std::max(std::max(sprite.width(), sprite.height()) * view_.pixelsPerUnit, 14.0);
    const int pixels = qRound(std::min({place.width() - 1, natural, kLargest}) * ratio);
    QImage& image = pictures.textures[{&sprite, pixels}];
    if (image.isNull()) {
        const bool shrinks = pixels < std::max(sprite.image().width, sprite.image().height);
        image = imageOf(sprite.image())
                    .scaled(pixels, pixels, Qt::KeepAspectRatio,
                            shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
        image.setDevicePixelRatio(ratio);
    }
    painter_.drawImage((place.center() - QPointF(image.width(), image.height()) / ratio / 2).toPoint(), image);
}

void PlanPainter::paintIcon(const Marker& marker, const QRectF& place, Pictures& pictures) {
    const double ratio = painter_.device()->devicePixelRatioF();
    const int pixels = qRound(place.width() * ratio);
    QImage& image = pictures.icons[{marker.icon, marker.colour, pixels}];
    if (image.isNull()) {
        image = QImage(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter own(&image);
        icon(qs(std::string(marker.icon))).paint(&own, image.rect());
        own.setCompositionMode(QPainter::CompositionMode_SourceIn);
        own.fillRect(image.rect(), QColor(marker.colour));
        own.end();
        image.setDevicePixelRatio(ratio);
    }
    painter_.drawImage(place.topLeft().toPoint(), image);
}

}  // namespace merlon
