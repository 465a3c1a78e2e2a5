#include "core/assets/texture_library.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace merlon {
namespace {

std::size_t indexOf(TextureUse use) { return static_cast<std::size_t>(use); }

}  // namespace

Texture::Texture(Image image, double scaleX, double scaleY)
    : image_(std::move(image)),
      width_(image_.width / scaleX),
      height_(image_.height / scaleY),
      hasHoles_(std::ranges::any_of(image_.pixels, [](Colour pixel) { return alphaOf(pixel) < 128; })) {}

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
    hasHoles_ = false;
    for (Colour& pixel : image_.pixels) {
        const bool isHole = static_cast<float>(alphaOf(pixel)) < cutoff * 255;
        hasHoles_ |= isHole;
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
    slot.resource = resources_.size() - 1;
    for (const TextureUse own : {TextureUse::Wall, TextureUse::Flat}) {
        if (use && use != own) continue;
        std::shared_ptr<Source>& held = own == TextureUse::Wall ? slot.wall : slot.flat;
        std::vector<Name>& order = order_.at(indexOf(own));
        // One that replaces another takes its place among the frames of an animation.
        const bool replaces = held && held->places.at(indexOf(own)) < order.size() &&
                              order[held->places.at(indexOf(own))] == name.upper();
        source->places.at(indexOf(own)) = replaces ? held->places.at(indexOf(own)) : order.size();
        if (!replaces) order.push_back(name.upper());
        held = source;
    }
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
        if (slot.listed)
            all.push_back({name, slot.wall ? TextureUse::Wall : TextureUse::Flat, slot.flat != nullptr, slot.resource});
    }
    std::sort(all.begin(), all.end(), [](const Listing& a, const Listing& b) { return a.name < b.name; });
    return all;
}

std::vector<Name> TextureLibrary::namesFrom(Name first, TextureUse use, std::size_t most) const {
    if (!suits(first, use)) return {};
    const Slot& slot = slots_.at(first.upper());
    const std::span rest = std::span(order_.at(indexOf(use)))
                               .subspan((use == TextureUse::Wall ? slot.wall : slot.flat)->places.at(indexOf(use)));
    return {rest.begin(), rest.begin() + std::min(most, rest.size())};
}

void TextureLibrary::animate(Name name, TextureUse use, std::vector<Frame> frames) {
    std::erase_if(frames, [&](const Frame& frame) { return !contains(frame.texture); });
    for (Frame& frame : frames) frame.tics = std::clamp(frame.tics, 1, 1 << 16);
    if (frames.size() < 2) return;
    animations_.at(indexOf(use))[name.upper()] = frames;
    // ZDoom puts either kind on any surface.
    const TextureUse other = use == TextureUse::Wall ? TextureUse::Flat : TextureUse::Wall;
    if (!suits(name, other) || (suits(name, use) && slots_.at(name.upper()).wall == slots_.at(name.upper()).flat))
        animations_.at(indexOf(other))[name.upper()] = std::move(frames);
}

const std::vector<TextureLibrary::Frame>* TextureLibrary::framesOf(Name name, TextureUse use) const {
    const auto found = animations_.at(indexOf(use)).find(name.upper());
    return found == animations_.at(indexOf(use)).end() ? nullptr : &found->second;
}

TextureLibrary::Frame frameAt(const std::vector<TextureLibrary::Frame>& frames, std::int64_t tic) {
    int cycle = 0;
    for (const TextureLibrary::Frame& frame : frames) cycle += frame.tics;
    auto into = static_cast<int>(tic % cycle);
    for (const TextureLibrary::Frame& frame : frames) {
        if (into < frame.tics) return {frame.texture, frame.tics - into};
        into -= frame.tics;
    }
    return frames.front();
}

void TextureLibrary::pairAsSwitch(Name off, Name on) {
    switches_[off.upper()] = on.upper();
    switches_[on.upper()] = off.upper();
}

Name TextureLibrary::switchPartnerOf(Name texture) const {
    if (const auto paired = switches_.find(texture.upper()); paired != switches_.end()) return paired->second;
    const std::string& name = texture.upper().text();
    if (name == "SWITCHUP" || name == "SWITCHDN") return Name(name == "SWITCHUP" ? "SWITCHDN" : "SWITCHUP");
    if (name.starts_with("SW1") || name.starts_with("SW2"))
        return Name((name[2] == '1' ? "SW2" : "SW1") + name.substr(3));
    return {};
}

}  // namespace merlon
