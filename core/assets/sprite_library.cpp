#include "core/assets/sprite_library.h"

#include <algorithm>

namespace merlon {

const SpriteLibrary::Views* SpriteLibrary::views(const std::string& sprite) const {
    if (sprite.size() < 4 || !source_) return nullptr;
    std::unique_lock lock(mutex_);
    Sprite& own = sprites_[sprite];
    lock.unlock();
    std::call_once(own.loaded, [&] { load(sprite, own); });
    return own.views[0].texture ? &own.views : nullptr;
}

void SpriteLibrary::load(const std::string& sprite, Sprite& into) const {
    std::call_once(listed_, [this] { lumps_ = source_(); });
    Views& views = into.views;
    char frame = sprite.size() > 4 ? sprite[4] : '\0';
    for (auto lump = lumps_.lower_bound(sprite.substr(0, 4));
         lump != lumps_.end() && lump->first.starts_with(sprite.substr(0, 4)); ++lump) {
        const std::string& name = lump->first;
        for (std::size_t at = 4; at + 1 < name.size() && at < 8; at += 2) {
            if (frame == '\0') frame = name[at];
            const int rotation = name[at + 1] - '0';
            Result<Picture> picture = name[at] == frame && rotation >= 0 && rotation <= 8 ? lump->second() : Error();
            if (!picture) continue;
            const bool flipped = at == 6;
            const int left = flipped ? picture->left - picture->image.width : -picture->left;
            // Doom lets feet sink a few pixels into the floor and draws them anyway; a depth buffer would cut them off.
            const int bottom = std::max(0, picture->top - picture->image.height);
            const int raised = bottom - (picture->top - picture->image.height);
            into.textures.push_back(std::make_unique<Texture>(
                Texture(std::move(picture->image), picture->scaleX, picture->scaleY).from({picture->source})));
            const SpriteView view{into.textures.back().get(), left / picture->scaleX, bottom / picture->scaleY, flipped,
                                  raised / picture->scaleY};
            for (int i = 0; i < 8; ++i) {
                if (rotation == i + 1 || !views.at(i).texture) views.at(i) = view;
            }
        }
    }
}

}  // namespace merlon
