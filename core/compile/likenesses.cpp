#include "core/compile/likenesses.h"

#include "core/level/paths.h"

namespace merlon {
namespace {

sim::Float3 sharesOfTint(Colour tint) {
    const auto share = [](unsigned channel) { return static_cast<float>(channel) / 255; };
    return {share(redOf(tint)), share(greenOf(tint)), share(blueOf(tint))};
}

}  // namespace

SpriteLibrary::Views Likenesses::viewsOf(const Assets& assets, const std::string& sprite) {
    if (const SpriteLibrary::Views* views = sprite.empty() ? nullptr : assets.sprites.views(sprite)) return *views;
    SpriteLibrary::Views bare;
    bare.fill({&bareTexture(), -bareTexture().width() / 2});
    return bare;
}

sim::Run Likenesses::bake(const ModelLook& look, std::int32_t& tics) {
    constexpr double kMomentsASecond = 15;
    constexpr double kMostMoments = 45;
    if (!baked_.contains(look)) {
        const ModelMeshPtr rest = source_.assets.models.mesh(look);
        const Rig::Animation* animation = rest->model->rig.animation(look.animation);
        const double seconds = animation ? std::min(animation->seconds, 3600.0F) : 0;
        const auto steps = static_cast<std::int32_t>(std::min(std::ceil(seconds * kMomentsASecond), kMostMoments));
        baked_[look] = {{static_cast<std::int32_t>(models_.size()), steps + 1},
                        static_cast<std::int32_t>(std::lround(seconds * sim::kTicsASecond))};
        for (std::int32_t step = 0; step <= steps; ++step) {
            // At its very end it would have begun again.
            const auto moment =
                std::make_shared<ModelMesh>(rest->model, rest->look, seconds * 0.9999 * step / std::max(1, steps));
            moment->look.animation.clear();
            models_.push_back(moment);
        }
    }
    tics = baked_[look].second;
    return baked_[look].first;
}

Likenesses::Made Likenesses::make(const sim::Likeness& wanted) {
    const Definitions& definitions = source_.assets.definitions;
    const auto preset = definitions.objects.find(wanted.preset);
    Object object = preset == definitions.objects.end() ? Object() : preset->second.instance();
    if (wanted.object != sim::kNone) object = source_.level().objects[ObjectId(wanted.object)];
    const Vector3 scale(object.scale.data());
    Matrix3 axes = scale.asDiagonal();
    Made made;
    if (const Extras* model = object.component(component::kModel)) {
        ModelLook look = lookOf(*model, source_.assets);
        look.animation = wanted.animation;
        made.likeness.models = bake(look, made.likeness.tics);
        made.likeness.tint = sharesOfTint(definitions.properties(component::kModel, *model).colour(property::kTint));
        axes =
            rotationOf({-frontOf(object), wanted.isLoose ? 0 : object.pitch, wanted.isLoose ? 0 : object.roll}) * axes;
        double reach = 0;
        for (std::int32_t i = made.likeness.models.first; i < made.likeness.models.end(); ++i) {
            for (int corner = 0; corner < 8; ++corner)
                reach = std::max(reach, cornerOf(models_[i]->bounds, corner).norm());
        }
        made.likeness.reach = static_cast<float>(reach * scale.maxCoeff());
    } else if (const Extras* sprite = object.component(component::kSprite)) {
        const Texture& picture = pictureOf(*sprite, source_.assets);
        made.views.fill({&picture, -picture.width() / 2});
        made.likeness.tint = sharesOfTint(definitions.properties(component::kSprite, *sprite).colour(property::kTint));
        made.likeness.reach = static_cast<float>((picture.width() + picture.height()) * scale.maxCoeff());
    } else {
        made.views = viewsOf(source_.assets, definitions.thing(object.thingType()).sprite);
    }
    for (int row = 0; row < 3; ++row) made.likeness.rows.at(row) = floatsOf(axes.row(row).transpose());
    return made;
}

}  // namespace merlon
