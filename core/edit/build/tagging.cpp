#include "core/edit/build/tagging.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/level/tags.h"

namespace merlon {

int firstOfFreeTags(const Level& level, std::size_t count, int step) {
    const int span = static_cast<int>(std::max<std::size_t>(count, 1) - 1) * std::abs(step);
    int lowest = 1;
    for (const int used : usedTags(level)) {
        if (used >= lowest && used - lowest <= span) lowest = used + 1;
    }
    return step < 0 ? lowest + span : lowest;
}

std::size_t tagsNeededFor(const Selection& selection) {
    return std::max({selection.sectors().size(), selection.walls().size(), selection.objects().size()});
}

Result<Topology> tagInOrder(const Topology& before, const Selection& selection, int first, int step,
                            const GameFacts& facts) {
    constexpr double kHighest = 1e9;
    const double last = first + (static_cast<double>(tagsNeededFor(selection)) - 1) * step;
    if (std::min<double>(first, last) < 1 || std::max<double>(first, last) > kHighest)
        return Error{tr("the tags would run from %1 to %2, and must lie between 1 and %3", first, last, kHighest)};
    Level level = before.level();
    const Origin& origin = *before.level().origin;
    const auto number = [&](const auto& ids, const auto& give) {
        for (std::size_t i = 0; i < ids.size(); ++i) give(ids[i], first + static_cast<int>(i) * step);
    };
    number(selection.sectors(), [&](SectorId id, int tag) { level.sectors.edit(id).tag = tag; });
    number(selection.walls(), [&](WallId id, int tag) {
        Wall& wall = level.walls.edit(id);
        const ActionTypePtr type = facts.definitions.numbering(origin).action(wall.action.special);
        (type && type->aimsAtSectors() ? setAim : setTag)(wall, tag, origin);
    });
    number(selection.objects(), [&](ObjectId id, int tag) {
        if (std::optional<Thing>& thing = level.objects.edit(id).thing) thing->tag = tag;
    });
    return before.updated(std::move(level));
}

}  // namespace merlon
