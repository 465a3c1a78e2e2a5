#include "core/game/thing_filter.h"

#include <algorithm>

#include "core/base/words.h"

namespace merlon {
namespace {

bool hasFlag(const Thing& thing, std::string_view name) {
    const auto bit = std::find(kThingFlagNames.begin(), kThingFlagNames.end(), name) - kThingFlagNames.begin();
    return (thing.flags >> bit & 1) != 0;
}

bool appearsIn(ThingFilter::Mode mode, const Thing& thing, const ThingType& type) {
    using Mode = ThingFilter::Mode;
    using Role = ThingType::Role;
    if (mode == Mode::Any) return true;
    if (type.role == Role::Start) return mode != Mode::Deathmatch;
    if (type.role == Role::OtherStart) return mode == Mode::Cooperative;
    if (type.role == Role::DeathmatchStart) return mode == Mode::Deathmatch;
    static constexpr std::array<std::string_view, 4> kFlags{"", "single", "coop", "dm"};
    return hasFlag(thing, kFlags.at(static_cast<std::size_t>(mode)));
}

}  // namespace

bool appearsOn(ThingFilter::Skill skill, const Thing& thing, const ThingType& type) {
    // Skills 1 and 5 have the things of their neighbours, unless a UDMF map says otherwise.
    static constexpr std::array<std::string_view, 4> kFlags{"", "skill2", "skill3", "skill4"};
    return skill == ThingFilter::Skill::Any || type.isStart() ||
           hasFlag(thing, kFlags.at(static_cast<std::size_t>(skill)));
}

bool ThingFilter::passes(const Object& object, const Definitions& definitions) const {
    if (!object.thing) return true;
    const ThingType& type = definitions.thing(object.thing->type);
    return appearsOn(skill, *object.thing, type) && appearsIn(mode, *object.thing, type) &&
           !hiddenCategories.contains(type.category);
}

std::string nameOf(ThingFilter::Skill skill) {
    return std::array{tr("Any skill"), tr("Easy"), tr("Medium"), tr("Hard")}.at(static_cast<std::size_t>(skill));
}

std::string nameOf(ThingFilter::Mode mode) {
    return std::array{tr("Any mode"), tr("Single player"), tr("Co-operative"), tr("Deathmatch")}.at(
        static_cast<std::size_t>(mode));
}

}  // namespace merlon
