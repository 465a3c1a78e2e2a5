#pragma once

namespace merlon {

/// How a level is to be played.
struct PlayOptions {
    /// From 1 to 5.
    int skill = 3;
    bool hasMonsters = true;
    /// Without them the player cannot be hurt, and the game's cast are only obstacles and items.
    bool hasFights = true;
    /// The player may come from another level, with weapons that this one does not give.
    bool isInCampaign = false;
};

}  // namespace merlon
