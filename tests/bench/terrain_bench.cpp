#include <benchmark/benchmark.h>
#include <malloc.h>

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <random>

#include "core/base/text.h"
#include "core/edit/build/bitmap.h"
#include "core/edit/terrain/landscape.h"
#include "core/editor/document.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/render/camera.h"
#include "core/render/ground_view.h"
#include "core/scene/facts.h"
#include "core/storage/files.h"
#include "core/storage/resources.h"
#include "core/terrain/simplifying.h"
#include "tests/bench/subject.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

/// A 16-bit RAW file of rough country, or the square one that MERLON_BENCH_FIELD names when that is of this side.
std::string rawFile(int side) {
    const Result<std::string> given = readFile(qEnvironmentVariable("MERLON_BENCH_FIELD").toStdString());
    if (given && std::ssize(*given) == 2 * side * side) return *given;
    const Heightmap map = rollingHeightmap(side, side, 40000, 1);
    std::string bytes;
    for (int i = 0; i < side * side; ++i) {
        const auto sample =
            static_cast<int>(map.samples[i] + 400 + 400 * noiseAt(i % side / 2.5, std::floor(i / side) / 2.5));
        bytes += {static_cast<char>(sample), static_cast<char>(sample >> 8)};
    }
    return bytes;
}

Topology imported(const std::string& raw, double cell) {
    Warnings warnings;
    return *addTerrain({}, *terrainFrom(*readHeightmap(raw, "r16", {}, warnings), {{}, cell, 1.0 / 64}));
}

void simplifyWithMerlon(benchmark::State& state) {
    const Topology level = imported(rawFile(513), 1);
    const Terrain& terrain = *level.ground(TerrainId(0));
    const auto error = static_cast<double>(state.range(0));
    while (state.KeepRunning()) {
        std::vector<Point> outline;
        for (const auto& [id, wall] : level.level().walls) {
            const std::vector<Point> edge =
                simplifiedProfile(terrain, profileOf(terrain, level.level().segment(id)), error);
            outline.insert(outline.end(), edge.begin(), edge.end() - 1);
        }
        state.counters["triangles"] =
            static_cast<double>(simplifiedFill(terrain, std::array{Outline(outline)}, error).corners.size()) / 3;
    }
}

/// The script times itself, once Node has warmed up.
void simplifyWithDelatin(benchmark::State& state) {
    const QTemporaryDir folder;
    const QString field = folder.filePath("field.r16");
    if (!writeFile(field.toStdString(), rawFile(513))) return state.SkipWithError("the field cannot be written");
    while (state.KeepRunning()) {
        QProcess node;
        node.start("node", {sourcePath("tests/bench/delatin/run.mjs").c_str(), field, QString::number(state.range(0))});
        node.waitForFinished(-1);
        const QByteArrayList figures = node.readAllStandardOutput().trimmed().split(' ');
        if (figures.size() != 2) return state.SkipWithError("delatin did not run: use ./dev bench");
        state.SetIterationTime(figures[0].toDouble());
        state.counters["triangles"] = figures[1].toDouble();
    }
}

/// From the dab to the meshes that the 3D window would be given.
void dabOn(benchmark::State& state) {
    Topology level = imported(rawFile(static_cast<int>(state.range(0))), 32);
    Scene scene(level, map12().assets());
    GroundView view;
    const Camera camera{{8192, 7000, 1200}, 90, -30};
    const auto look = [&] {
        return view.update(scene, camera.position, 1,
                           [frustum = Frustum(camera)](const Bounds& b) { return frustum.maySee(b); });
    };
    look();
    for (int i = 0; state.KeepRunning(); ++i) {
        const Dab dab{i / 64 % 2 ? Dab::Kind::Lower : Dab::Kind::Raise, pointAt(7200 + 32 * (i % 64), 8192), 256};
        scene.update(level = *sculptTerrain(level, {&dab, 1}));
        benchmark::DoNotOptimize(look());
    }
}

/// From the file's bytes to the first frame's meshes.
void importField(benchmark::State& state) {
    const std::string raw = rawFile(static_cast<int>(state.range(0)));
    const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const AssetsPtr& assets = map12().assets();
    while (state.KeepRunning()) {
        const double before = heap();
        Document document;
        document.commit("", imported(raw, 32));
        const Scene scene(document.shown(), assets);
        GroundView view;
        view.update(scene, {8192, 8192, 900}, 1, [](const Bounds&) { return true; });
        state.counters["bytes_a_sample"] = (heap() - before) / static_cast<double>(state.range(0) * state.range(0));
    }
}

/// Passages one pixel wide, each opening to the north or the east.
void importMaze(benchmark::State& state) {
    const GameFacts facts = factsOf(*map12().assets());
    const auto side = static_cast<int>(state.range(0));
    std::mt19937 dice(1);
    Image maze(side, side, rgb(0, 0, 0));
    for (int y = 1; y + 1 < side; y += 2) {
        for (int x = 1; x + 2 < side; x += 2)
            maze.at(x, y) = (dice() % 2 && y > 1 ? maze.at(x, y - 1) : maze.at(x + 1, y)) = rgb(255, 255, 255);
    }
    while (state.KeepRunning()) {
        const Topology level = *addBitmapLevel({}, *levelFromBitmap(maze, {}, {}, {}), facts);
        const Scene scene(level, map12().assets());
        state.counters["walls"] = static_cast<double>(level.level().walls.size());
    }
}

BENCHMARK(simplifyWithMerlon)->Arg(4)->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK(simplifyWithDelatin)->Arg(4)->Arg(1)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(dabOn)->Arg(513)->Arg(4097)->Iterations(256)->Unit(benchmark::kMicrosecond);
BENCHMARK(importField)->Arg(1025)->Arg(4097)->Iterations(2)->Unit(benchmark::kMillisecond);
BENCHMARK(importMaze)->Arg(128)->Arg(512)->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace merlon
