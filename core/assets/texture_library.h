#pragma once

#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "core/assets/image.h"
#include "core/base/name.h"
#include "core/base/result.h"

namespace merlon {

/// Doom keeps wall textures and flats apart, and the two may share a name.
enum class TextureUse : std::uint8_t { Wall, Flat };

/// What lies past a texture's edge. The shaders know these numbers.
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// How a model's material reads a picture. Every renderer takes a pixel that is less than half opaque for a hole.
struct Sampling {
    enum class Alpha : std::uint8_t {
        AsItIs,
        Ignored,
        /// Pixels whose opacity is below `cutoff` are holes.
        Cut,
        /// Those with less than half of the greatest opacity are holes, and the rest have that: see `Texture::opacity`.
        Blended,
    };

    /// Across and down.
    std::array<Wrap, 2> wrap{};
    Alpha alpha = Alpha::AsItIs;
    float cutoff = 0.5;

    auto operator<=>(const Sampling&) const = default;
};

/// Where a picture was read from.
struct PictureSource {
    /// The path of the WAD, PK3, folder or atlas, as the level names it. Empty when no engine could find it there.
    Name resource;
    /// The file that holds it: that resource itself, or one in its folder.
    std::string file;

    bool operator==(const PictureSource&) const = default;
};

class Texture {
public:
    /// `scale` is pixels per map unit.
    explicit Texture(Image image, double scaleX = 1, double scaleY = 1);
    Texture(Image image, const Sampling& sampling);
    /// A chequered stand-in for a texture that cannot be had, and why not.
    static Texture placeholder(std::string problem);

    /// The same texture, known to be made of these.
    [[nodiscard]] Texture from(std::vector<PictureSource> sources) && {
        sources_ = std::move(sources);
        return std::move(*this);
    }
    /// Empty for a placeholder, and for a model's own texture: see `Model::files`.
    [[nodiscard]] const std::vector<PictureSource>& sources() const { return sources_; }

    [[nodiscard]] const Image& image() const { return image_; }
    /// The image halved that many times, or down to one pixel. Made when first asked for; safe on any thread.
    [[nodiscard]] const Image& mip(int level) const;
    /// The pixel of that mip level at these coordinates, which may lie past its edges.
    [[nodiscard]] Colour sample(int level, double u, double v) const;
    [[nodiscard]] const std::array<Wrap, 2>& wrap() const { return wrap_; }
    /// Whether any of its pixels is transparent.
    [[nodiscard]] bool hasHoles() const { return hasHoles_; }
    /// That of all of it that is not a hole, from 0 to 1.
    [[nodiscard]] float opacity() const { return opacity_; }
    /// In map units.
    [[nodiscard]] double width() const { return width_; }
    [[nodiscard]] double height() const { return height_; }
    /// Empty unless this is a placeholder.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    struct Mips {
        std::once_flag made;
        std::vector<Image> levels;
    };
    Image image_;
    double width_;
    double height_;
    std::array<Wrap, 2> wrap_{};
    float opacity_ = 1;
    bool hasHoles_ = false;
    std::vector<PictureSource> sources_;
    std::string problem_;
    std::unique_ptr<Mips> mips_ = std::make_unique<Mips>();
};

/// Textures by name, in any letter case, each decoded when first used. Look-ups are safe on any thread.
class TextureLibrary {
public:
    using Loader = std::function<Result<Texture>()>;

    struct Listing {
        Name name;
        /// A wall texture where there is one.
        TextureUse use;
        bool suitsFlats;
        /// Its place among `resources`.
        std::size_t resource = 0;
    };

    /// What is added from now on comes from the resource with that path.
    void beginResource(std::string path) { resources_.push_back(std::move(path)); }
    /// The first, without a path, has what was added before any.
    [[nodiscard]] const std::vector<std::string>& resources() const { return resources_; }

    /// Replaces an earlier texture of that name and use; without a use, of both.
    void add(Name name, std::optional<TextureUse> use, Loader loader);
    /// Another name for the texture, which is not listed.
    void alias(Name other, Name name);
    /// Keeps the texture, which must be there, out of the listing.
    void unlist(Name name) { slots_.at(name.upper()).listed = false; }

    [[nodiscard]] bool contains(Name name) const { return slots_.contains(name.upper()); }
    /// Whether there is one of that name for that very use.
    [[nodiscard]] bool suits(Name name, TextureUse use) const;
    /// A texture of the other use when there is none of this one, else a placeholder. Lives as long as the library.
    [[nodiscard]] const Texture& get(Name name, TextureUse use) const;

    /// That texture and up to `most` - 1 that were added for the same use right after it, in upper case.
    [[nodiscard]] std::vector<Name> namesFrom(Name first, TextureUse use, std::size_t most) const;

    struct Frame {
        Name texture;
        /// How long it shows, in 35ths of a second.
        int tics = 8;
    };
    /// Makes the texture show these in turn. Frames that the library lacks are left out.
    void animate(Name name, TextureUse use, std::vector<Frame> frames);
    /// Null for a texture that stands still.
    [[nodiscard]] const std::vector<Frame>* framesOf(Name name, TextureUse use) const;

    void pairAsSwitch(Name off, Name on);
    /// The texture, in upper case, that a switch with this one changes to; empty for a name that is no switch's.
    [[nodiscard]] Name switchPartnerOf(Name texture) const;

    /// By name.
    [[nodiscard]] std::vector<Listing> listing() const;

private:
    struct Source {
        Loader load;
        std::once_flag loaded;
        std::optional<Texture> texture;
        /// In `order_`, for each use.
        std::array<std::size_t, 2> places{};
    };
    struct Slot {
        std::shared_ptr<Source> wall;
        std::shared_ptr<Source> flat;
        bool listed = true;
        std::size_t resource = 0;
    };
    std::unordered_map<Name, Slot> slots_;
    std::vector<std::string> resources_{std::string()};
    /// Both are for each use.
    std::array<std::vector<Name>, 2> order_;
    std::array<std::unordered_map<Name, std::vector<Frame>>, 2> animations_;
    std::unordered_map<Name, Name> switches_;
};

/// Which of the frames shows at that tic, and for how many more.
[[nodiscard]] TextureLibrary::Frame frameAt(const std::vector<TextureLibrary::Frame>& frames, std::int64_t tic);

}  // namespace merlon
