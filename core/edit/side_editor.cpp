#include "core/edit/side_editor.h"

#include "core/base/sorted.h"

namespace merlon {

std::uint32_t& SideEditor::users(SideId side) {
    if (users_.empty()) {
        users_.resize(level_.sides.nextId().value);
        for (const auto& [id, wall] : level_.walls) {
            if (wall.front) ++users_[wall.front.value];
            if (wall.back) ++users_[wall.back.value];
        }
    }
    if (side.value >= users_.size()) users_.resize(side.value + 1, 1);
    return users_[side.value];
}

Side& SideEditor::edit(WallSide which) {
    const SideId id = level_.walls[which.wall].side(which.facing);
    if (users(id) > 1) put(which, level_.sides[id]);
    return level_.sides.edit(level_.walls[which.wall].side(which.facing));
}

void SideEditor::put(WallSide which, Side side) {
    remove(which);
    const SideId id = level_.sides.add(std::move(side));
    level_.walls.edit(which.wall).side(which.facing) = id;
}

void SideEditor::remove(WallSide which) {
    const SideId id = level_.walls[which.wall].side(which.facing);
    if (!id) return;
    if (--users(id) == 0) {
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
    if (bereft_.empty()) return;
    std::vector<std::uint8_t> named(level_.sectors.nextId().value);
    for (const auto& [id, side] : level_.sides) named[side.sector.value] = 1;
    for (const SectorId sector : bereft_) {
        if (!named[sector.value]) level_.sectors.erase(sector);
    }
    bereft_.clear();
}

}  // namespace merlon
