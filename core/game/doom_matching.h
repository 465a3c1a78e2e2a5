#pragma once

#include <map>
#include <optional>

#include "core/game/motions.h"
#include "core/game/wall_forms.h"

namespace merlon {

/// Finds the action in a game's Doom numbering that does what one in Hexen's numbering does.
class DoomMatcher {
public:
    struct Match {
        int special = 0;
        int tag = 0;
        /// Otherwise it is only the nearest: it has another speed, say, or cannot be set off again.
        bool isExact = false;
        /// It needs a tag, and the wall's action has none because it works on the sector behind the wall.
        bool lacksTag = false;
        bool differsForMonsters = false;
    };

    /// The definitions must outlive it.
    explicit DoomMatcher(const Definitions& definitions);

    /// The wall is in UDMF's form. Nothing when no action comes near.
    [[nodiscard]] std::optional<Match> match(const Wall& wall);

private:
    struct Candidate {
        int special;
        ActionTypePtr type;
        /// That of its counterpart.
        std::optional<Motion> motion;
    };
    struct Wanted {
        Action action;
        Trigger trigger;
        std::optional<Motion> motion;
        bool actsBehind = false;
    };
    /// A candidate, and how far it is from what is wanted.
    struct Offer {
        Match match;
        double cost = 0;
    };

    [[nodiscard]] std::optional<Match> search(const Wall& wall) const;
    [[nodiscard]] std::optional<Offer> offerOf(const Candidate& candidate, const Wanted& wanted) const;
    /// Both give 0 for an equal, and nothing for what is not even similar.
    [[nodiscard]] std::optional<double> distanceByArguments(const Action& offered, const Action& wanted) const;
    [[nodiscard]] std::optional<double> distanceByMotion(const Motion& offered, const Motion& wanted) const;

    const Definitions& definitions_;
    std::vector<Candidate> candidates_;
    std::map<std::tuple<int, ActionArguments, Trigger>, std::optional<Match>> known_;
};

}  // namespace merlon
