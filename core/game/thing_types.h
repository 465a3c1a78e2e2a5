#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>

#include "core/base/colour.h"
#include "core/game/action_types.h"

namespace merlon {

/// A model that a mod shows in place of a thing's sprite.
struct ThingModel {
    /// Both are paths within the resources. The skin may be empty.
    std::string file;
    std::string skin;
    /// Forwards, sideways and upwards.
    Scale scale{1, 1, 1};
    std::array<double, 3> offset{};
    /// Degrees added to the thing's angle.
    double turn = 0;
};

struct ThingType {
    /// What Merlon needs to know of what a thing is for.
    enum class Role : std::uint8_t {
        None,
        /// That of player 1.
        Start,
        OtherStart,
        DeathmatchStart,
        /// Of a teleporter.
        Destination,
        PickUp,
        /// Its arguments are red, green, blue and half its range.
        Light,
        /// Likewise, but it takes light away.
        DarkLight,
        /// Likewise, but its range follows its sector's light.
        SectorLight,
        /// Its first three arguments colour its sector's light, or its fog.
        LightColour,
        Fade,
        /// With a wall that gives it strength, it pushes the player away, or pulls.
        Pusher,
        Puller,
    };

    /// Empty for a type that is not defined.
    std::string name;
    std::string category;
    /// The first four letters of its sprite lumps, and the frame's when that is not the first; empty when it is
    /// invisible.
    std::string sprite;
    double radius = 16;
    double height = 16;
    Colour colour = rgb(170, 170, 180);
    /// It stops, and is stopped by, other things.
    bool solid = false;
    /// It walks about, so walls must leave it room.
    bool moves = false;
    /// It hangs from the ceiling.
    bool hangs = false;
    Role role = Role::None;
    /// The item that picking it up gives, where that is not its name in lower case.
    std::string gives;
    /// The damage that kills it.
    int health = 0;
    /// What it adds to the player's health, armour or ammunition, by the name of each. A monster's is what it drops.
    std::map<std::string, int> supplies;
    /// What its arguments mean while it has no action.
    std::vector<ArgumentType> args;
    /// Of its sprite, across and up.
    double scaleX = 1;
    double scaleY = 1;
    std::shared_ptr<const ThingModel> model;
    /// What ZDoom's mods know it by.
    std::string className;
    /// What a DeHackEd patch knows it by, and the frame that it starts in; 0 for none.
    int dehackedNumber = 0;
    int firstFrame = 0;
    /// Doom II added it, so the first Doom has no pictures of it.
    bool isInSequel = false;

    [[nodiscard]] bool isStart() const {
        return role == Role::Start || role == Role::OtherStart || role == Role::DeathmatchStart;
    }
};

/// The colour that three arguments give as its red, green and blue.
[[nodiscard]] inline Colour colourOfArguments(const ActionArguments& args, std::size_t red = 0) {
    const auto part = [&](std::size_t i) { return static_cast<unsigned>(std::clamp(args.at(i), 0, 255)); };
    return rgb(part(red), part(red + 1), part(red + 2));
}

}  // namespace merlon
