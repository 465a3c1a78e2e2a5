#include "core/compile/guests.h"

#include <set>

#include "core/base/text.h"
#include "core/compile/own_cast.h"

namespace merlon {
namespace {

std::string guestNameOf(const Object& object) { return lowerCase(stemOfName(object.name.text())); }

}  // namespace

void gatherWeapons(const Level& level, std::vector<Object>& guests) {
    std::set<std::string> launched;
    for (const auto& [id, object] : level.objects) {
        if (const Extras* weapon = object.component(component::kWeapon))
            launched.insert(lowerCase(trimmed(weapon->text(property::kProjectile))));
    }
    launched.erase("");
    for (const auto& [id, object] : level.objects) {
        const Extras* weapon = object.component(component::kWeapon);
        if (!weapon && !launched.contains(lowerCase(object.name.text()))) continue;
        Object guest{.scale = object.scale, .name = object.name};
        if (std::ranges::count(guests, guestNameOf(guest), guestNameOf) > 0) continue;
        for (const std::string_view type : {component::kModel, component::kSprite}) {
            if (object.component(type)) guest.setComponent(type, *object.component(type));
        }
        if (weapon) {
            Extras values = *weapon;
            values.erase(property::kIssued);
            guest.setComponent(component::kWeapon, values);
        }
        guest.setComponent(component::kAbsent, Extras());
        guests.push_back(std::move(guest));
    }
}

Level withGuests(Level level, const std::vector<Object>& guests) {
    if (guests.empty()) return level;
    std::set<std::pair<std::string, bool>> known;
    for (const auto& [id, object] : level.objects)
        known.emplace(guestNameOf(object), object.component(component::kWeapon) != nullptr);
    for (const Object& guest : guests) {
        if (!known.contains({guestNameOf(guest), guest.component(component::kWeapon) != nullptr}))
            level.objects.add(guest);
    }
    return level;
}

}  // namespace merlon
