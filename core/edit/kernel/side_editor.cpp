#include "core/edit/kernel/side_editor.h"

#include "core/base/sorted.h"

namespace merlon {

bool SideEditor::isShared(SideId side) {
    if (unshared_.contains(side)) return false;
    // The index cannot help with walls that are being edited, as the new ones are.
    searched_ += 256 + 32 * unshared_.size() + (level_.walls.nextId().value - firstNewWall_.value);
    if (users_.empty() && searched_ <= level_.walls.size()) {
        const std::vector<WallId> walls = level_.wallsUsing({side});
        const bool shared = walls.size() > 1 || level_.walls[walls.at(0)].front == level_.walls[walls.at(0)].back;
        if (!shared) unshared_.insert(side);
        return shared;
    }
    if (users_.empty()) {
        users_.resize(level_.sides.nextId().value);
        for (const auto& [id, wall] : level_.walls) {
            if (wall.front) ++users_[wall.front.value];
            if (wall.back) ++users_[wall.back.value];
        }
    }
    return side.value < users_.size() && users_[side.value] > 1;
}

Side& SideEditor::edit(WallSide which) {
    const SideId id = level_.walls[which.wall].side(which.facing);
    if (isShared(id)) put(which, level_.sides[id]);
    return level_.sides.edit(level_.walls[which.wall].side(which.facing));
}

void SideEditor::put(WallSide which, Side side) {
    remove(which);
    const SideId id = level_.sides.add(std::move(side));
    level_.walls.edit(which.wall).side(which.facing) = id;
    if (users_.empty()) unshared_.insert(id);
}

void SideEditor::remove(WallSide which) {
    const SideId id = level_.walls[which.wall].side(which.facing);
    if (!id) return;
    if (isShared(id)) {
        if (!users_.empty()) --users_[id.value];
    } else {
        bereft_.push_back(level_.sides[id].sector);
        level_.sides.erase(id);
    }
    level_.walls.edit(which.wall).side(which.facing) = {};
}

void SideEditor::setSector(WallSide which, SectorId sector) {
    if (level_.sectorOn(which) == sector) return;
    bereft_.push_back(level_.sectorOn(which));
    edit(which).sector = sector;
}

void SideEditor::eraseAbandonedSectors() {
    std::vector<SectorId> named;
    for (const SideId side : level_.sidesNaming(bereft_)) named.push_back(level_.sides[side].sector);
    sortUnique(named);
    std::vector<SectorId> slabs;
    for (const SectorId id : bereft_) {
        const Sector* sector = level_.sectors.find(id);
        if (!sector || containsSorted(named, id)) continue;
        slabs.insert(slabs.end(), sector->slabs->begin(), sector->slabs->end());
        sector->slab ? slabs.push_back(id) : level_.sectors.erase(id);
    }
    std::vector<SectorId> listed;
    for (const SectorId host : level_.sectorsListing(slabs))
        listed.insert(listed.end(), level_.sectors[host].slabs->begin(), level_.sectors[host].slabs->end());
    sortUnique(listed);
    for (const SectorId slab : slabs) {
        if (!containsSorted(listed, slab)) level_.sectors.erase(slab);
    }
    bereft_.clear();
}

}  // namespace merlon
