#pragma once

#include <QTemporaryDir>
#include <map>
#include <ostream>
#include <stdexcept>

#include "core/edit/kernel/draw.h"
#include "core/scene/scene.h"
#include "core/topology/defects.h"

// Small levels for tests, and facts about them.
namespace merlon {

void PrintTo(const Point& point, std::ostream* out);
void PrintTo(const Name& name, std::ostream* out);
void PrintTo(const Defect& defect, std::ostream* out);

/// The value; an error fails the test.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}
void must(const Status& status);

/// The message, or an empty string for a success.
template <class Outcome>
std::string errorOf(const Outcome& outcome) {
    return outcome ? std::string() : outcome.error().message;
}

/// The text with every `old` replaced.
[[nodiscard]] std::string replaced(std::string text, const std::string& old, const std::string& with);

[[nodiscard]] Box box(double x0, double y0, double x1, double y1);
/// Clockwise.
[[nodiscard]] std::vector<Point> corners(double x0, double y0, double x1, double y1);

/// The starter textures and the definitions.
[[nodiscard]] const AssetsPtr& starterAssets();

/// The level after these lines of operations. They may use ' for ".
[[nodiscard]] Topology edited(const Topology& level, const std::vector<std::string>& operations);
/// The operation that draws this rectangle.
[[nodiscard]] std::string drawBox(int x0, int y0, int x1, int y1);
/// A room from (0, 0) to (256, 256), after any further operations.
[[nodiscard]] Topology room(const std::vector<std::string>& operations = {});

/// Adds walls along the path just as they are, as an imported map might have them. Returns the first.
WallId addPath(Level& level, const std::vector<Point>& path, bool closed, SectorId right, SectorId left = {});

/// Square units of floor at each height, summed from the triangles of the level's meshes.
[[nodiscard]] std::map<double, double> floorAreas(const Topology& topology);
[[nodiscard]] const Sector& sectorAt(const Topology& topology, double x, double y);
[[nodiscard]] WallSide sideAt(const Topology& topology, double x, double y);

/// How far into a repeat of its texture, from 0 to 1, the side's tier is at the point of it nearest to this one.
[[nodiscard]] double textureRunAt(const Topology& topology, WallSide side, Tier tier, Point point);

/// What is wrong with the level's walls and textures, in words: defects, bare walls and steps, and wrong flags.
[[nodiscard]] std::vector<std::string> flawsOf(const Topology& topology);
/// How the caches differ from ones built anew; empty when they do not.
[[nodiscard]] std::string staleness(const Scene& scene);

/// A folder that lasts as long as this object.
class Scratch {
public:
    [[nodiscard]] std::string path(const std::string& name) const {
        return folder_.filePath(name.c_str()).toStdString();
    }
    /// Returns the path.
    std::string write(const std::string& name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
};

}  // namespace merlon
