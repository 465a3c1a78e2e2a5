// The painter's sprites, models, weapon and tint.
#include "core/sim/painter.h"

namespace merlon::sim {
namespace {

/// As `packedLook` has them: one with holes, and one that is also more than half clear.
constexpr float kMaskedLook = 1;
constexpr float kShadowyLook = 1.3F;

Float3 floatsFrom(const Vec& v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

/// With those axes, at that place.
std::array<std::array<float, 4>, 3> rowsFrom(const Vec& x, const Vec& y, const Vec& z, const Vec& origin) {
    const std::array columns{floatsFrom(x), floatsFrom(y), floatsFrom(z), floatsFrom(origin)};
    std::array<std::array<float, 4>, 3> rows{};
    for (std::size_t i = 0; i < 12; ++i) rows[i / 4][i % 4] = columns[i % 4][i / 4];
    return rows;
}

template <class Rows>
Vec columnIn(const Rows& rows, std::size_t i) {
    return {rows[0][i], rows[1][i], rows[2][i]};
}

ContactShadow contactAt(const Vec& feet, float radius) {
    const auto [x, y, z] = floatsFrom(feet);
    return {x, y, z, radius};
}

double lengthIn(const Vec& way) { return std::sqrt(way.dot(way)); }

Scenery::Lighting tinted(Scenery::Lighting lighting, const Float3& tint) {
    for (std::size_t i = 0; i < tint.size(); ++i) lighting.tint[i] *= tint[i];
    return lighting;
}

bool mayShow(const Viewpoint& view, const Vec& middle, double reach) {
    const Vec gap = middle - view.eye;
    const double wide = std::sqrt(view.right.dot(view.right));
    const double ahead = gap.dot(view.forward);
    return ahead > -reach && std::abs(gap.dot(view.right)) / wide < (ahead + reach) * wide + reach;
}

/// Which of a sprite's eight pictures is seen from that side of it.
std::size_t sideOf(const Vec& toEye) {
    // The tangent of a sixteenth of a turn.
    constexpr double kEdge = 0.41421356;
    if (std::abs(toEye.y) < kEdge * std::abs(toEye.x)) return toEye.x > 0 ? 0 : 4;
    if (std::abs(toEye.x) < kEdge * std::abs(toEye.y)) return toEye.y > 0 ? 2 : 6;
    if (toEye.y > 0) return toEye.x > 0 ? 1 : 3;
    return toEye.x > 0 ? 7 : 5;
}

}  // namespace

void Painter::paintObjects(const Viewpoint& view, const CollisionWorld& space) {
    sprites_.clear();
    for (std::vector<Instance>& own : instances_) own.clear();
    contacts_.clear();
    addProps(view);
    addFigures(view);
    keepNearest(contacts_, floatsFrom(view.eye));
    moveLamps(view, space);
    addOverlays(view);
}

CarriedLamp Painter::lampNow(const Scenery::Lamp& lamp) const {
    // By then the shadows that it had at its place would look wrong.
    constexpr double kAway = 24;
    const auto vecFrom = [](const Float3& own) { return Vec{own[0], own[1], own[2]}; };
    const Transform moved = transformOf(lamp.owner);
    const Vec position = moved.of(vecFrom(lamp.light.position));
    const Vec direction = moved.turn(vecFrom(lamp.light.direction));
    const Vec gone = position - vecFrom(lamp.light.position);
    const Vec swung = (direction - vecFrom(lamp.light.direction)) * (lamp.light.edge > -1 ? lamp.light.range : 0);
    CarriedLamp light = lamp.light;
    light.position = floatsFrom(position);
    light.direction = floatsFrom(direction);
    light.overBaked = static_cast<float>(std::min(1.0, std::sqrt(gone.dot(gone) + swung.dot(swung)) / kAway));
    return light;
}

double Painter::switchOf(const Scenery::Lamp& lamp) const {
    return lamp.owner != kNone && now_.objects[lamp.owner].isGone ? 0 : levelOf(lamp.style[0]);
}

bool Painter::isGone(const Scenery::Prop& prop) const {
    return holds(now_.gone, prop.goesWith) || (prop.owner != kNone && now_.objects[prop.owner].isGone);
}

std::vector<Screen> Painter::screensNow() const {
    std::vector<Screen> screens;
    for (const Scenery::Screen& screen : scenery_.screens) {
        const Scenery::Prop& prop = scenery_.props[screen.prop];
        if (isGone(prop)) continue;
        const Transform built{columnIn(prop.rows, 0), columnIn(prop.rows, 1), columnIn(prop.rows, 2),
                              columnIn(prop.rows, 3)};
        Transform place = transformOf(prop.owner).after(built);
        place.shift.z += shiftOf(prop.tie);
        screens.push_back({place, prop.reach, &scenery_.screenShapes, screen.root, screen.lamp});
    }
    return screens;
}

void Painter::moveLamps(const Viewpoint& view, const CollisionWorld& space) {
    std::vector<NumberedLamp> lamps;
    for (const Scenery::Lamp& lamp : scenery_.lamps) {
        const auto strength = static_cast<float>(switchOf(lamp) * levelOf(lamp.style[1]));
        if (strength == 0) continue;
        CarriedLamp& light = lamps.emplace_back(NumberedLamp{lampNow(lamp), lamp.object});
        for (float& channel : light.colour) channel *= strength;
        if (scenery_.styles.empty()) light.overBaked = 1;
    }
    keepNearest(lamps, floatsFrom(view.eye));
    const auto screens = [this] { return screensNow(); };
    // Without baked light no lamp has shadows.
    if (!scenery_.styles.empty()) lampShadows_.update(lamps, space, screens, now_.tic, scenery_.styles.size());
    lamps_.assign(lamps.begin(), lamps.end());
}

void Painter::addQuad(Vertex vertex, const Scenery::View& view, const Vec& origin, const Vec& aside, const Vec& up) {
    if (view.picture == kNone) return;
    const Scenery::Picture& picture = scenery_.pictures[view.picture];
    const auto first = static_cast<std::uint32_t>(sprites_.vertices.size());
    vertex.place = places_[view.picture];
    for (std::size_t i = 0; i < 4; ++i) {
        const bool isRight = i == 1 || i == 2;
        vertex.position = floatsFrom(origin + aside * (view.left + (isRight ? picture.width : 0)) +
                                     up * (view.bottom + (i < 2 ? 0 : picture.height)));
        // Just inside the picture, so that its far edge does not show along the near one.
        vertex.coordinates = {isRight != (view.isFlipped != 0) ? 0.999F : 0.001F, i < 2 ? 0.999F : 0.001F};
        sprites_.vertices.push_back(vertex);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) sprites_.indicesFor(vertex).push_back(first + corner);
}

void Painter::addBillboard(const Vertex& vertex, const Scenery::Sprite& sprite, const Vec& feet, const Vec& facing,
                           const Vec& toEye, const Vec& scale) {
    // Upright from the side, and leaning back from more than 35 degrees above, so that it never vanishes edge-on.
    constexpr Vec kSteepestUpright{0.81915204, 0.57357644};
    const Scenery::View& view = sprite[sideOf(toEye.turnedBack(facing))];
    if (view.picture == kNone) return;
    const double top = view.bottom + scenery_.pictures[view.picture].height;
    if (toEye.across() < 12 && toEye.z > 0 && toEye.z < (top + 8) * scale.z) return;
    Vec lean = Vec{toEye.across(), toEye.z}.heading().turnedBack(kSteepestUpright);
    if (lean.y < 0) lean = {1, 0};
    const Vec bearing = toEye.heading();
    addQuad(vertex, view, feet, bearing.turned({0, 1}) * scale.y, (bearing * -lean.y + Vec{0, 0, lean.x}) * scale.z);
}

Transform Painter::transformOf(std::int32_t object) const {
    if (object == kNone) return {};
    const Transform& now = now_.objects[object].transform;
    const Transform& before = now_.objects[object].hasLeapt ? now : before_.objects[object].transform;
    return {between(before.x, now.x), between(before.y, now.y), between(before.z, now.z),
            between(before.shift, now.shift)};
}

std::int32_t Painter::modelOf(const RenderState::Look& look) const {
    const Scenery::Likeness& likeness = scenery_.likenesses[look.sprite];
    if (likeness.tics == 0) return likeness.models.first;
    const std::int32_t age = look.repeats ? look.age % likeness.tics : std::min(look.age, likeness.tics);
    return likeness.models.first + std::max(0, age) * (likeness.models.count - 1) / likeness.tics;
}

void Painter::addLikeness(const RenderState::Look& look, const Transform& place, Scenery::Lighting lighting,
                          float nearness) {
    const Scenery::Likeness& likeness = scenery_.likenesses[look.sprite];
    lighting = tinted(lighting, likeness.tint);
    const auto axis = [&](std::size_t i) { return place.turn(columnIn(likeness.rows, i)); };
    instances_[modelOf(look)].push_back({rowsFrom(axis(0), axis(1), axis(2), place.shift),
                                         lighting.tint,
                                         chartIn(lighting),
                                         {brightnessIn(lighting), static_cast<float>(lighting.air), nearness, 0}});
}

void Painter::addProps(const Viewpoint& view) {
    for (const Scenery::Prop& prop : scenery_.props) {
        if (isGone(prop)) continue;
        const Transform moved = transformOf(prop.owner);
        const Vec origin = moved.of(columnIn(prop.rows, 3)) + Vec{0, 0, shiftOf(prop.tie)};
        const RenderState::Look look = prop.isOwner ? now_.objects[prop.owner].look : RenderState::Look();
        // An animation may reach farther than the model at rest.
        if (!mayShow(view, origin, look.sprite == kNone ? prop.reach : scenery_.likenesses[look.sprite].reach))
            continue;
        if (prop.contact > 0) contacts_.push_back(contactAt(origin, prop.contact));
        const auto column = [&](std::size_t i) { return moved.turn(columnIn(prop.rows, i)); };
        Vertex vertex = vertexOf(kNone, kMaskedLook, prop.lighting);
        vertex.exposure[2] = prop.nearness;
        if (prop.model != kNone) {
            instances_[look.sprite == kNone ? prop.model : modelOf(look)].push_back(
                {rowsFrom(column(0), column(1), column(2), origin),
                 prop.lighting.tint,
                 vertex.chart,
                 {vertex.exposure[0], vertex.exposure[1], prop.nearness, 0}});
        } else if (prop.isDecal) {
            vertex.normal = floatsFrom(column(0) * (1 / lengthIn(column(0))));
            addQuad(vertex, scenery_.sprites[prop.sprite][0], origin, column(1), column(2));
        } else {
            addBillboard(vertex, scenery_.sprites[prop.sprite], origin, column(0).heading(), view.eye - origin,
                         {1, lengthIn(column(1)), lengthIn(column(2))});
        }
    }
}

void Painter::addFigures(const Viewpoint& view) {
    auto earlier = before_.figures.begin();
    for (const RenderState::Figure& figure : now_.figures) {
        while (earlier != before_.figures.end() && earlier->index < figure.index) ++earlier;
        const bool wasThere = earlier != before_.figures.end() && earlier->index == figure.index &&
                              earlier->serial == figure.serial && !figure.hasLeapt;
        const Vec feet = wasThere ? between(earlier->feet, figure.feet) : figure.feet;
        const Scenery::Likeness& likeness = scenery_.likenesses[figure.look.sprite];
        if (!mayShow(view, feet, likeness.reach)) continue;
        constexpr float kContact = 22;
        if (!figure.isBright) contacts_.push_back(contactAt(feet, kContact));
        Scenery::Lighting lighting = lightingIn(figure.sector);
        if (figure.isBright) lighting = {.air = lighting.air};
        if (figure.isShadowy) lighting.tint = {0.15F, 0.15F, 0.15F};
        if (likeness.models.count > 0) {
            const Vec ahead =
                wasThere ? between(earlier->shownFacing, figure.shownFacing).heading() : figure.shownFacing;
            addLikeness(figure.look, {.x = ahead, .y = {-ahead.y, ahead.x}, .shift = feet}, lighting, 1);
            continue;
        }
        addBillboard(vertexOf(kNone, figure.isShadowy ? kShadowyLook : kMaskedLook, tinted(lighting, likeness.tint)),
                     scenery_.sprites[figure.look.sprite], feet, figure.facing, view.eye - feet,
                     {1, likeness.rows[1][1], likeness.rows[2][2]});
    }
}

void Painter::addOverlays(const Viewpoint& view) {
    // Nearer than any wall can come. They are placed farther off, where a float has the precision, and drawn in.
    constexpr double kDistance = 64;
    constexpr double kDrawnAt = 4;
    // Doom places a weapon on a screen of 320 by 200, and 32 pixels down it.
    constexpr double kHalfHeight = 100;
    const Vec up = view.up * (kDistance / kHalfHeight);
    const Vec aside = view.right * (std::sqrt(up.dot(up) / view.right.dot(view.right)) / 1.2);
    const Vec middle = view.eye + view.forward * kDistance;
    double drawnAt = kDrawnAt;
    for (std::size_t i = 0; i < now_.held.size(); ++i) {
        const RenderState::Held& held = now_.held[i];
        const RenderState::Held& before = before_.held.empty() ? held : before_.held[0];
        const Vec swayed = between({before.right, before.down}, {held.right, held.down});
        const Scenery::Lighting lighting = held.isBright ? Scenery::Lighting() : lightingIn(now_.eyeSector);
        if (scenery_.likenesses[held.look.sprite].models.count > 0) {
            // Its origin is in the right hand.
            constexpr Vec kGrip{24, -9, -12};
            Transform hand{view.forward, view.right * (-1 / lengthIn(view.right)), view.up * (1 / lengthIn(view.up)),
                           view.eye};
            hand.shift = hand.of(kGrip - Vec{0, swayed.x / 12, swayed.y / 6});
            addLikeness(held.look, hand, lighting, 0.25F);
            continue;
        }
        Vertex vertex = vertexOf(kNone, kMaskedLook, lighting);
        vertex.exposure[2] = static_cast<float>((drawnAt -= 0.25) / kDistance);
        Scenery::View picture = scenery_.sprites[held.look.sprite][0];
        // A picture that was not drawn with a place on the screen stands in the middle of its lower edge.
        if (picture.picture != kNone && picture.left < 0 && picture.bottom >= picture.raised - 8) {
            picture.left += 160;
            picture.bottom = picture.raised - 2 * kHalfHeight + 32;
        }
        addQuad(vertex, picture,
                middle + aside * (swayed.x - 160) + up * (kHalfHeight - 32 - swayed.y - picture.raised), aside, up);
    }
    if (now_.tintStrength <= 0) return;
    const auto channel = [&](int shift) { return static_cast<float>((now_.tint >> shift) & 255) / 255; };
    Vertex vertex = vertexOf(kNone, kMaskedLook + static_cast<float>(1 - now_.tintStrength) / 2,
                             {.tint = {channel(16), channel(8), channel(0)}});
    vertex.exposure[2] = static_cast<float>((drawnAt - 0.25) / kDistance);
    const auto first = static_cast<std::uint32_t>(sprites_.vertices.size());
    for (const auto& [right, high] : {std::pair(-1.5, -1.5), {4.5, -1.5}, {-1.5, 4.5}}) {
        vertex.position = floatsFrom(middle + (view.right * right + view.up * high) * kDistance);
        sprites_.vertices.push_back(vertex);
    }
    sprites_.translucent.insert(sprites_.translucent.end(), {first, first + 1, first + 2});
}

}  // namespace merlon::sim
