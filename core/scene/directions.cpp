#include "core/scene/directions.h"

#include "core/base/text.h"
#include "core/level/component_keys.h"

namespace merlon {
namespace {

/// Empty for an object that has no script, and for none.
std::string scriptSourceOf(const Object* object) {
    const Extras* script = object ? object->component(component::kScript) : nullptr;
    return script ? script->text(property::kSource) : std::string();
}

}  // namespace

Directions::Directions(const Level& level) {
    for (const auto& [id, object] : level.objects) {
        if (const std::string source = scriptSourceOf(&object); !source.empty()) mentions_.add(source);
    }
    moves_ = mentions_.words.contains("move") || mentions_.words.contains("turn");
    hides_ = mentions_.words.contains("hide");
}

bool Directions::mayDiffer(const Level& before, const Level& after, const std::vector<ObjectId>& changed) {
    return std::ranges::any_of(changed, [&](ObjectId id) {
        return scriptSourceOf(before.objects.find(id)) != scriptSourceOf(after.objects.find(id));
    });
}

bool Directions::mayName(const Object& object) const {
    return (!object.name.empty() && mentions_.maySay(lowerCase(object.name.text()))) ||
           (object.component(component::kScript) && mentions_.names.contains("me"));
}

}  // namespace merlon
