#pragma once

#include <map>

#include "core/assets/texture_library.h"

namespace merlon {

/// A picture that stands in the level.
struct SpriteView {
    const Texture* texture = nullptr;
    /// Of its lower left corner from the object's origin, in map units.
    double left = 0;
    double bottom = 0;
    bool flipped = false;
    /// How far it has been raised to keep it out of the floor.
    double raised = 0;

    bool operator==(const SpriteView&) const = default;
};

/// Doom's sprites, by the names of their lumps. Look-ups are safe on any thread.
class SpriteLibrary {
public:
    struct Picture {
        Image image;
        /// From its top left corner to the thing's origin, in pixels.
        int left = 0;
        int top = 0;
        PictureSource source;
        /// Pixels to a map unit.
        double scaleX = 1;
        double scaleY = 1;
    };
    /// By upper-case name, such as TROOA2A8: the sprite, then each frame and rotation that the picture serves.
    using Lumps = std::map<std::string, std::function<Result<Picture>()>>;
    /// From the thing's front, anticlockwise round it.
    using Views = std::array<SpriteView, 8>;

    /// The lumps are not asked for until a sprite is.
    void setSource(std::function<Lumps()> source) { source_ = std::move(source); }

    /// For four letters, its first frame; a fifth names the frame. Null when it is not there. It lives as long as the
    /// library.
    [[nodiscard]] const Views* views(const std::string& sprite) const;

private:
    struct Sprite {
        std::once_flag loaded;
        Views views;
        std::vector<std::unique_ptr<Texture>> textures;
    };

    void load(const std::string& sprite, Sprite& into) const;

    std::function<Lumps()> source_;
    mutable std::once_flag listed_;
    mutable Lumps lumps_;
    /// Guards the map alone. A sprite is decoded outside it, so only those who want that very one wait.
    mutable std::mutex mutex_;
    mutable std::map<std::string, Sprite> sprites_;
};

}  // namespace merlon
