#include "core/edit/build/bitmap.h"

#include "core/assets/colours.h"
#include "core/base/text.h"
#include "core/level/grid.h"

namespace merlon {
namespace {

using Kind = Meaning::Ground;

/// A number for each pixel, in rows from the south. Outside the picture it is 0, which is solid.
struct Cells {
    Window whole;
    std::vector<std::uint32_t> values = std::vector<std::uint32_t>(whole.size());

    [[nodiscard]] bool has(int column, int row) const {
        return column >= 0 && row >= 0 && column <= whole.east && row <= whole.north;
    }
    [[nodiscard]] std::uint32_t at(int column, int row) const {
        return has(column, row) ? values[whole.indexOf(column, row)] : 0;
    }

    template <class Visit>
    void eachBeside(std::uint32_t index, const Visit& visit) const {
        const std::uint32_t width = whole.width();
        if (index % width > 0) visit(index - 1);
        if (index % width + 1 < width) visit(index + 1);
        if (index >= width) visit(index - width);
        if (index + width < values.size()) visit(index + width);
    }

    /// Calls `visit(indices)` for each patch of equal values that hang together side to side.
    template <class Visit>
    void eachPatch(const Visit& visit) const {
        std::vector<bool> seen(values.size());
        std::vector<std::uint32_t> patch;
        for (std::uint32_t seed = 0; seed < values.size(); ++seed) {
            if (seen[seed]) continue;
            patch = {seed};
            seen[seed] = true;
            for (std::size_t i = 0; i < patch.size(); ++i) {
                eachBeside(patch[i], [&](std::uint32_t next) {
                    if (seen[next] || values[next] != values[seed]) return;
                    seen[next] = true;
                    patch.push_back(next);
                });
            }
            visit(patch);
        }
    }

    /// Gives each pixel that is `wanting` the value of the nearest one that `gives`. Those that none reaches stay
    /// wanting.
    template <class Gives>
    void spread(std::vector<bool>& wanting, const Gives& gives) {
        std::vector<std::uint32_t> front;
        for (std::uint32_t i = 0; i < values.size(); ++i) {
            if (!wanting[i] && gives(values[i])) front.push_back(i);
        }
        for (std::size_t i = 0; i < front.size(); ++i) {
            eachBeside(front[i], [&](std::uint32_t next) {
                if (!wanting[next]) return;
                wanting[next] = false;
                values[next] = values[front[i]];
                front.push_back(next);
            });
        }
    }
};

class Tracer {
public:
    Tracer(const Legend& legend, const BitmapOptions& options, const Level& host)
        : legend_(legend), options_(options), host_(host), meanings_{{}, {Kind::Floor, host.defaultSector()}} {}

    Result<Level> run(const Image& picture) && {
        Cells cells{{0, 0, picture.width - 1, picture.height - 1}};
        cells.whole.each([&](int column, int row) {
            cells.values[cells.whole.indexOf(column, row)] = meaningOf(picture.at(column, picture.height - 1 - row));
        });
        absorbSpecks(cells);
        cells.whole.each([&](int column, int row) { addObject(meanings_[cells.at(column, row)], column, row); });
        keepGroundAlone(cells);

        Cells sectors{cells.whole};
        cells.eachPatch([&](const std::vector<std::uint32_t>& patch) {
            const Meaning& meaning = meanings_[cells.values[patch[0]]];
            if (meaning.ground == Kind::Solid || level_.sectors.size() > kMostFromABitmap) return;
            const SectorId sector = level_.sectors.add(meaning.sector);
            textures_.push_back(meaning.walls.empty() ? host_.settings->wallTexture : meaning.walls);
            for (const std::uint32_t index : patch) sectors.values[index] = sector.value + 1;
        });
        for (const bool upright : {false, true}) addWalls(sectors, upright);
        if (std::max({level_.walls.size(), level_.sectors.size(), level_.objects.size()}) <= kMostFromABitmap)
            return std::move(level_);
        return Error{"the picture makes more than " + std::to_string(kMostFromABitmap) +
                     " walls or objects: use fewer colours, or leave out its specks"};
    }

private:
    static constexpr std::uint32_t kSolid = 0;
    static constexpr std::uint32_t kFloor = 1;

    std::uint32_t meaningOf(Colour pixel) {
        if (alphaOf(pixel) < 128) return kSolid;
        const auto [known, isNew] = known_.try_emplace(pixel, isLight(pixel) ? kFloor : kSolid);
        if (!isNew) return known->second;
        constexpr int kAlike = 48 * 48;
        std::pair<int, const Meaning*> nearest(kAlike + 1, nullptr);
        for (const auto& [colour, meaning] : legend_)
            nearest = std::min(nearest, {squaredDifference(colour, pixel), &meaning});
        return known->second = nearest.second ? indexOf(*nearest.second) : known->second;
    }

    std::uint32_t indexOf(const Meaning& meaning) {
        const auto index =
            static_cast<std::uint32_t>(std::find(meanings_.begin(), meanings_.end(), meaning) - meanings_.begin());
        if (index == meanings_.size()) meanings_.push_back(meaning);
        return index;
    }

    void absorbSpecks(Cells& cells) const {
        if (options_.smallest <= 1) return;
        std::vector<bool> specks(cells.values.size());
        cells.eachPatch([&](const std::vector<std::uint32_t>& patch) {
            if (std::ssize(patch) >= options_.smallest || meanings_[cells.values[patch[0]]].object) return;
            for (const std::uint32_t index : patch) specks[index] = true;
        });
        cells.spread(specks, [&](std::uint32_t meaning) { return !meanings_[meaning].object; });
    }

    /// Pixels that differ only in their objects become alike.
    void keepGroundAlone(Cells& cells) {
        const std::vector<Meaning> old = meanings_;
        std::vector<std::uint32_t> bare;
        for (const Meaning& meaning : old) {
            if (meaning.ground == Kind::Floor) {
                bare.push_back(indexOf({Kind::Floor, meaning.sector, meaning.walls}));
            } else {
                bare.push_back(meaning.ground == Kind::Around ? kFloor : kSolid);
            }
        }
        std::vector<bool> wanting(cells.values.size());
        for (std::size_t i = 0; i < wanting.size(); ++i) {
            wanting[i] = old[cells.values[i]].ground == Kind::Around;
            cells.values[i] = bare[cells.values[i]];
        }
        cells.spread(wanting, [](std::uint32_t meaning) { return meaning != kSolid; });
    }

    [[nodiscard]] Point placeOf(double column, double row) const {
        return rounded(options_.origin + Point{toFixed(column * options_.cell), toFixed(row * options_.cell)},
                       host_.settings->lattice);
    }

    void addObject(const Meaning& meaning, int column, int row) {
        if (!meaning.object || level_.objects.size() > kMostFromABitmap) return;
        level_.objects.edit(level_.objects.add(*meaning.object)).at = placeOf(column + 0.5, row + 0.5);
    }

    /// Along each line between two rows, or two columns, a wall ends wherever either side changes.
    void addWalls(const Cells& sectors, bool upright) {
        const int lines = upright ? sectors.whole.width() : sectors.whole.height();
        const int length = upright ? sectors.whole.height() : sectors.whole.width();
        for (int line = 0; line <= lines && level_.walls.size() <= kMostFromABitmap; ++line) {
            const auto beside = [&](int along) {
                return upright ? std::pair(sectors.at(line, along), sectors.at(line - 1, along))
                               : std::pair(sectors.at(along, line - 1), sectors.at(along, line));
            };
            const auto corner = [&](int along) { return upright ? placeOf(line, along) : placeOf(along, line); };
            for (int start = 0, end = 1; start < length; start = end++) {
                while (end < length && beside(end) == beside(start)) ++end;
                const auto [right, left] = beside(start);
                if (right == left) continue;
                right != 0 ? addWall({corner(start), corner(end)}, right, left)
                           : addWall({corner(end), corner(start)}, left, right);
            }
        }
    }

    /// Sectors are numbered from 1 here.
    void addWall(const Segment& segment, std::uint32_t front, std::uint32_t back) {
        const auto vertexAt = [&](Point point) {
            VertexId& vertex = vertices_[point];
            return vertex ? vertex : vertex = level_.vertices.add({.at = point});
        };
        const auto sideOf = [&](std::uint32_t own, std::uint32_t beyond) {
            Side side{SectorId(own - 1)};
            const Sector& near = level_.sectors[side.sector];
            const Sector* far = level_.sectors.find(SectorId(beyond - 1));
            if (!far) side.middle = textures_[own - 1];
            if (far && far->floor.height > near.floor.height) side.lower = textures_[beyond - 1];
            if (far && far->ceiling.height < near.ceiling.height) side.upper = textures_[own - 1];
            return level_.sides.add(std::move(side));
        };
        level_.walls.add({vertexAt(segment.from), vertexAt(segment.to), sideOf(front, back),
                          back != 0 ? sideOf(back, front) : SideId(), back != 0 ? kTwoSided : kBlocking});
    }

    const Legend& legend_;
    const BitmapOptions& options_;
    const Level& host_;
    std::vector<Meaning> meanings_;
    std::unordered_map<Colour, std::uint32_t> known_;
    Level level_;
    std::vector<Name> textures_;
    std::unordered_map<Point, VertexId> vertices_;
};

/// For a level that meets nothing of the host's, and whose ids have no gaps: its records are only numbered anew.
Level appended(Level host, const Level& made) {
    const auto shifted = []<class IdType>(IdType id, IdType first) { return id ? IdType(id.value + first.value) : id; };
    for (const auto& [id, wall] : made.walls) {
        Wall& copy = host.walls.edit(host.walls.add(wall));
        for (VertexId* end : {&copy.from, &copy.to}) *end = shifted(*end, host.vertices.nextId());
        for (const Facing facing : kFacings) copy.side(facing) = shifted(wall.side(facing), host.sides.nextId());
    }
    for (const auto& [id, side] : made.sides)
        host.sides.edit(host.sides.add(side)).sector = shifted(side.sector, host.sectors.nextId());
    for (const auto& [id, vertex] : made.vertices) host.vertices.add(vertex);
    for (const auto& [id, sector] : made.sectors) host.sectors.add(sector);
    for (const auto& [id, object] : made.objects) host.objects.add(object);
    return host;
}

}  // namespace

Result<Level> levelFromBitmap(const Image& picture, const Legend& legend, const BitmapOptions& options,
                              const Level& host) {
    const double lattice = toUnits(host.settings->lattice);
    if (!(options.cell >= lattice)) return Error{"the cell must be at least " + numberText(lattice)};
    const double east = toUnits(options.origin.x) + picture.width * options.cell;
    const double north = toUnits(options.origin.y) + picture.height * options.cell;
    if (!checkedPoint(east, north))
        return Error{"the picture's corner (" + numberText(east) + ", " + numberText(north) + ") " + outOfRangeText()};
    return Tracer(legend, options, host).run(picture);
}

Result<Topology> addBitmapLevel(const Topology& before, const Level& made, const GameFacts& facts) {
    const Box box = made.bounds();
    if (box.empty())
        return Error{"the picture has nothing but solid: no colour of it is light, or is a floor in the legend"};
    bool meets = bool(before.sectorAt(box.centre()));
    before.walls().touching(box, [&](WallId, const Segment&) { meets = true; });
    if (!meets)
        return before.level().walls.empty() ? Topology(appended(before.level(), made))
                                            : before.updated(appended(before.level(), made));
    Result<Placed> pasted =
        pasteFragment(before, made, {}, facts, {.lockTextures = false, .ownIdentities = false, .followFloor = false});
    if (!pasted) return pasted.error();
    return std::move(pasted->topology);
}

}  // namespace merlon
