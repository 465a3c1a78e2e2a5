#include "core/level/records.h"

namespace merlon {

void Flat::moveTo(double newHeight) {
    if (slope) slope = slope->raised(newHeight - height);
    height = newHeight;
}

bool Flat::isSky() const {
    static const Name doom("F_SKY1");
    static const Name hexen("F_SKY");
    return texture.upper() == doom || texture.upper() == hexen;
}

const Extras* Object::component(std::string_view type) const {
    for (const Component& own : *components) {
        if (own.type.text() == type) return &own.properties;
    }
    return nullptr;
}

void Object::setComponent(std::string_view type, const std::optional<Extras>& properties) {
    std::vector<Component> all = *components;
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Component& own) { return own.type.text() == type; });
    if (properties) (found == all.end() ? all.emplace_back() : *found) = {Name(type), *properties};
    if (!properties && found != all.end()) all.erase(found);
    components = std::move(all);
}

}  // namespace merlon
