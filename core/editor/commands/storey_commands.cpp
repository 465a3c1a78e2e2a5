#include "core/editor/commands/storey_commands.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/editor/workspace.h"

namespace merlon {

void stepStorey(Workspace& workspace, int step) {
    const std::vector<Storey> storeys = storeysOf(workspace.document.committed());
    if (storeys.empty()) {
        workspace.view.setStorey(std::nullopt);
        return workspace.say(tr("The level has only one storey."));
    }
    const std::optional<Storey>& now = workspace.view.scene().storey();
    const auto isHigher = [&](const Storey& storey) { return storey.floor > now->floor; };
    const std::ptrdiff_t place = now ? std::ranges::find_if(storeys, isHigher) - storeys.begin() - 1 : -1;
    const std::ptrdiff_t next = std::min(place + step, std::ssize(storeys) - 1);
    workspace.view.setStorey(next < 0 ? std::nullopt : std::optional(storeys[next]));
}

void showStoreyAt(Workspace& workspace, double height) {
    for (const Storey& storey : storeysOf(workspace.document.committed())) {
        if (storey.low <= height && height < storey.high) workspace.view.setStorey(storey);
    }
}

std::string nameOf(const Storey& storey) {
    return std::isfinite(storey.floor) ? tr("Storey at %1", figure(storey.floor)) : tr("Ground");
}

}  // namespace merlon
