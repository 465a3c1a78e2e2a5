#pragma once

#include <merlon/export.h>
#include <merlon/result.h>

#include <memory>
#include <string>
#include <vector>

// Merlon's library. docs/library.md is its manual.
namespace merlon::api {

/// In map units: x east, y north.
struct Point {
    double x = 0;
    double y = 0;
};

constexpr int kNoSector = -1;

struct Wall {
    int id;
    Point from;
    Point to;
    /// The ids of the sectors on its right and on its left.
    int front;
    int back;
};

struct Sector {
    int id;
    double floor;
    double ceiling;
    int light;
    std::string floorTexture;
    std::string ceilingTexture;
};

struct Problem {
    /// As `merlon-cli check` spells it.
    std::string kind;
    bool isError;
    std::string message;
    Point at;
};

/// A level, as a value: a copy is cheap and sees no later change, so keeping one is an undo step.
/// A call that fails changes nothing. Paths and text are UTF-8.
class MERLON_EXPORT Level {
public:
    /// An empty level with the starter textures.
    Level();
    /// A .merlon file, a model, or a map of a WAD: the first unless one is named.
    [[nodiscard]] static Result<Level> open(const std::string& path, const std::string& map = {},
                                            const std::vector<std::string>& resources = {});

    /// Crossed walls are split, and enclosed space becomes sectors.
    Status drawWalls(const std::vector<Point>& points, bool close = true);
    /// Of the sector at that point.
    Status setHeights(Point at, double floor, double ceiling);
    /// Type 1 is the player's start. The angle is in degrees anticlockwise from east.
    Status placeThing(int type, Point at, double angle = 0);
    /// Any edit operation of `merlon-cli edit` but undo and redo, as one JSON object.
    Status apply(const std::string& operation);

    [[nodiscard]] std::vector<Wall> walls() const;
    [[nodiscard]] std::vector<Sector> sectors() const;
    /// `kNoSector` in solid space.
    [[nodiscard]] int sectorAt(Point point) const;
    [[nodiscard]] std::vector<Problem> problems() const;

    /// Lets `save` embed files from that folder, or that file. Without it an export takes in only what is built in, a
    /// free game, what lies under the opened file's folder, and what `open` and `apply` were given by name.
    void trust(const std::string& path);
    /// Writes what the extension says: .merlon, .wad, .glb, .obj, .stl, or a game as .html, .zip or .merlonpak.
    /// Returns the warnings.
    [[nodiscard]] Result<std::vector<std::string>> save(const std::string& path) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

/// Such as "0.1.0".
[[nodiscard]] MERLON_EXPORT const char* version();

}  // namespace merlon::api
