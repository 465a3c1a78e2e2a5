#include "core/assets/texture_library.h"

#include <algorithm>
#include <cmath>

namespace merlon {

Texture::Texture(Image image, double scaleX, double scaleY)
    : image_(std::move(image)), width_(image_.width / scaleX), height_(image_.height / scaleY) {}

Texture::Texture(Image image, const Sampling& sampling) : Texture(std::move(image)) {
    using Alpha = Sampling::Alpha;
    wrap_ = sampling.wrap;
    if (sampling.alpha == Alpha::AsItIs) return;
    float cutoff = sampling.alpha == Alpha::Cut ? sampling.cutoff : 0;
    if (sampling.alpha == Alpha::Blended) {
        // Opacity is the highest byte.
        opacity_ = static_cast<float>(alphaOf(*std::max_element(image_.pixels.begin(), image_.pixels.end()))) / 255;
        cutoff = opacity_ / 2;
    }
    for (Colour& pixel : image_.pixels) {
        const bool isHole = static_cast<float>(alphaOf(pixel)) < cutoff * 255;
        pixel = rgb(redOf(pixel), greenOf(pixel), blueOf(pixel), isHole ? 0 : 255);
    }
}

Colour Texture::sample(int level, double u, double v) const {
    const auto folded = [](double at, Wrap wrap) {
        if (wrap == Wrap::Repeat) return at;
        constexpr double kJustInside = 1 - 1e-9;
        return std::clamp(wrap == Wrap::Mirror ? std::abs(std::remainder(at, 2)) : at, 0.0, kJustInside);
    };
    return mip(level).sample(folded(u, wrap_[0]), folded(v, wrap_[1]));
}

Texture Texture::placeholder(std::string problem) {
    Image image(64, 64);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) image.at(x, y) = (x ^ y) & 16 ? rgb(150, 84, 150) : rgb(84, 76, 92);
    }
    Texture texture(std::move(image));
    texture.problem_ = std::move(problem);
    return texture;
}

const Image& Texture::mip(int level) const {
    if (level <= 0) return image_;
    std::vector<Image>& levels = mips_->levels;
    std::call_once(mips_->made, [&] {
        levels.push_back(image_.halved());
        while (levels.back().pixels.size() > 1) levels.push_back(levels.back().halved());
    });
    return levels[std::min<std::size_t>(level, levels.size()) - 1];
}

void TextureLibrary::add(Name name, std::optional<TextureUse> use, Loader loader) {
    const auto source = std::make_shared<Source>();
    source->load = std::move(loader);
    Slot& slot = slots_[name.upper()];
    slot.listed = true;
    if (use != TextureUse::Flat) slot.wall = source;
    if (use != TextureUse::Wall) slot.flat = source;
}

void TextureLibrary::alias(Name other, Name name) {
    if (other.upper() == name.upper() || (contains(other) && slots_[other.upper()].listed)) return;
    Slot slot = slots_.at(name.upper());
    slot.listed = false;
    slots_[other.upper()] = std::move(slot);
}

bool TextureLibrary::suits(Name name, TextureUse use) const {
    const auto found = slots_.find(name.upper());
    return found != slots_.end() && (use == TextureUse::Wall ? found->second.wall : found->second.flat);
}

const Texture& TextureLibrary::get(Name name, TextureUse use) const {
    static const Texture missing = Texture::placeholder("no resource has it");
    const auto found = slots_.find(name.upper());
    if (found == slots_.end()) return missing;
    const Slot& slot = found->second;
    Source& source = slot.wall && (use == TextureUse::Wall || !slot.flat) ? *slot.wall : *slot.flat;
    std::call_once(source.loaded, [&] {
        Result<Texture> texture = source.load();
        source.texture = texture ? *std::move(texture) : Texture::placeholder(texture.error().message);
    });
    return source.texture.value();
}

std::vector<TextureLibrary::Listing> TextureLibrary::listing() const {
    std::vector<Listing> all;
    for (const auto& [name, slot] : slots_) {
        if (slot.listed) all.push_back({name, slot.wall ? TextureUse::Wall : TextureUse::Flat, slot.flat != nullptr});
    }
    std::sort(all.begin(), all.end(), [](const Listing& a, const Listing& b) { return a.name < b.name; });
    return all;
}

Name switchPartnerOf(Name texture) {
    const std::string& name = texture.upper().text();
    if (name == "SWITCHUP" || name == "SWITCHDN") return Name(name == "SWITCHUP" ? "SWITCHDN" : "SWITCHUP");
    if (name.starts_with("SW1") || name.starts_with("SW2"))
        return Name((name[2] == '1' ? "SW2" : "SW1") + name.substr(3));
    return {};
}

}  // namespace merlon
