#include <QApplication>
#include <QElapsedTimer>
#include <QTest>
#include <fstream>
#include <iostream>
#include <random>

#include "core/base/platform.h"
#include "core/checks/near_problems.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/transform.h"
#include "core/edit/kernel/move.h"
#include "core/storage/asset_loading.h"
#include "core/storage/games.h"
#include "core/storage/resources.h"
#include "tests/bench/editor/driver.h"
#include "tests/bench/editor/large_edits.h"
#include "tests/bench/editor/levels.h"
#include "widgets/framework/theme.h"

// Measures the running editor for tests/bench/table.py, and prints a name and a number on each line.
namespace merlon {
namespace {

double residentPages() {
    double total = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> total >> resident;
    return resident;
}

class Subject : public Driver {
public:
    using Driver::Driver;

    void measure(const std::string& name) {
        ViewportWidget& viewport = editor_.windows.viewport();
        report(name + "-frame", fastestOf(40, [&] {
                   Camera camera = workspace_.view.camera();
                   camera.position.x() += (viewport.frames() % 2 == 0 ? 0.5 : -0.5);
                   workspace_.view.setCamera(camera);
                   viewport.drawSharply();
               }));
        plan_.frame(Box::around(planPoint(workspace_.view.camera().position), 1024 * kUnit));
        report(name + "-repaint", fastestOf(40, [&] {
                   plan_.colouring().setFill(PlanFill::Textures);
                   plan_.repaint();
               }));
        report(name + "-updates-open", updatesASecond());
        editor_.windows.viewportWindow().hide();
        report(name + "-updates-closed", updatesASecond());
        editor_.windows.viewportWindow().show();
        rest();
        drags(name);
        const double before = residentPages();
        editALot();
        report(name + "-memory-growth", residentPages() / before);
    }

    /// Once the level's problems have been listed, which in the largest takes a while.
    void measureDrags(const std::string& name) {
        restUntilIdle();
        drags(name);
    }

    void measureLight() {
        for (const bool isBaked : {true, false}) {
            workspace_.tools.apply("shadows", [&](const Topology& level) -> Result<Topology> {
                return changeSettings(
                    level, [&](Settings& settings) { settings.environment.set(property::kShadows, isBaked); });
            });
            std::ignore = QTest::qWaitFor([&] { return !editor_.session.isBehind(); }, 600000);
            report(isBaked ? "updates-baking" : "updates-plain", updatesASecond());
        }
    }

    void measureRebuild() const {
        report("rebuild", fastestOf(10, [&] {
                   const Scene scene(Topology(workspace_.document.committed().level()),
                                     workspace_.view.scene().assets());
                   const NearProblems problems(scene.topology(), workspace_.view.assets().definitions);
               }));
    }

private:
    /// The same walls of MAP12 in either level: in the large one, of any copy.
    void drags(const std::string& name) {
        constexpr std::uint32_t kWallsOfMap12 = 10884;
        std::mt19937 dice(12);
        std::vector<double> steps;
        for (int drag = 0; drag < 1000; ++drag) {
            const std::uint32_t copy = dice() % (workspace_.document.committed().level().walls.size() / kWallsOfMap12);
            const Point at = grab(WallId(copy * kWallsOfMap12 + dice() % kWallsOfMap12));
            for (const Point by : {pointAt(8, 8), pointAt(16, 8), pointAt(8, -8), pointAt(-16, 16)}) {
                const Level before = workspace_.document.level();
                const double spent = millisecondsOf([&] { send(QEvent::MouseMove, at + by); });
                if (workspace_.document.level() != before) steps.push_back(spent);
            }
            letGo(at);
        }
        std::sort(steps.begin(), steps.end());
        report(name + "-step", std::accumulate(steps.begin(), steps.end(), 0.0) / static_cast<double>(steps.size()));
        report(name + "-step-p99", steps.at(steps.size() * 99 / 100));
    }

    /// Of the wall nearest to a point before the camera, moved as fast as the plan will take it.
    double updatesASecond() {
        rest();
        const Point ahead = planPoint(workspace_.view.camera().position + 192 * workspace_.view.camera().forward());
        const Point at = grab(nearestSide(workspace_.document.committed(), ahead).wall);
        const int before = plan_.paints();
        QElapsedTimer clock;
        clock.start();
        for (int step = 0; clock.elapsed() < 4000; ++step) {
            send(QEvent::MouseMove, at + pointAt(8 + 8 * (step % 4), 8 + 8 * (step % 4)));
            QApplication::processEvents();
        }
        letGo(at);
        return (plan_.paints() - before) / 4.0;
    }

    void editALot() {
        std::mt19937 dice(8);
        const std::size_t first = workspace_.document.history().position();
        while (workspace_.document.history().position() < first + 1000) {
            workspace_.tools.apply("edit", [&](const Topology& level) -> Result<Topology> {
                const Wall* wall = level.level().walls.find(WallId(dice() % level.level().walls.size()));
                if (!wall) return level;
                if (dice() % 2 == 0) return moveBy(level, {{wall->from, wall->to}}, pointAt(8, 8));
                return raiseFlats(level, {Item(level.level().sides[wall->front].sector, FlatKind::Floor)}, 8);
            });
            QApplication::processEvents();
        }
        rest();
    }
};

/// Those of the halls that table.py has written, and of ten times as many.
int measureBakes(const std::string& folder) {
    const Result<Level> halls = openLevel(folder + "/halls.merlon");
    if (!halls) return 1;
    Warnings unheeded;
    const AssetsPtr assets = loadAssets(*halls, unheeded);
    const Topology one(*halls);
    std::vector<WallId> walls;
    for (const auto& [id, wall] : halls->walls) walls.push_back(id);
    for (const unsigned threads : {1, 2}) {
        report("bake-" + std::to_string(threads), fastestOf(3, [&] {
                   LightBaker baker;
                   if (baker.update(one, assets)) baker.work({.threads = threads});
               }));
    }
    // A level ten times the size would get larger texels by itself, so both sizes are given those.
    const Topology coarse =
        changeSettings(one, [](Settings& settings) { settings.environment.setNumber(property::kShadowTexel, 32); });
    for (const auto& [name, level] : {std::pair<std::string, Topology>("one", one),
                                      {"coarse", coarse},
                                      {"ten", Topology(repeated(coarse.level(), 10))}}) {
        LightBaker baker;
        Lightmap lightmap;
        // The level as it was built is baked to the end, so that each edit starts from a finished bake.
        const Topology& built = level;
        const auto follow = [&](const Topology& now) {
            if (baker.update(now, assets)) baker.work({.threads = 2, .stopsAtDirectLight = &now != &built});
            for (const BakedChart& chart : baker.takeNews()) lightmap.put(chart);
        };
        follow(level);
        std::mt19937 dice(5);
        for (const bool isLamp : {true, false}) {
            constexpr int kEdits = 40;
            double sum = 0;
            for (int edit = 0; edit < kEdits; ++edit) {
                const Wall& wall = halls->walls[walls[dice() % walls.size()]];
                const Cargo cargo = isLamp ? Cargo{.objects = {ObjectId(1 + dice() % (halls->objects.size() - 1))}}
                                           : Cargo{{wall.from, wall.to}};
                const Result<Topology> moved = moveBy(level, cargo, pointAt(8, 8));
                if (!moved) return 1;
                sum += millisecondsOf([&] { follow(*moved); });
                follow(level);
            }
            report(name + (isLamp ? "-lamp" : "-wall"), sum / kEdits);
        }
    }
    return 0;
}

/// Writes the two levels, and times the faces.
int prepare(const std::string& folder) {
    const Result<Level> map = openLevel(findFreedoom("MAP12"), {"MAP12"});
    if (!map || !saveLevel(folder + "/map12.merlon", *map) || !saveLevel(folder + "/large.merlon", repeated(*map, 10)))
        return 1;
    Warnings unheeded;
    const AssetsPtr assets = loadAssets({}, unheeded);
    for (const std::string shape : {"comb", "rake", "spiral", "holes"}) {
        for (const int vertices : {10'000, 100'000}) {
            const Level level = oneFace(shape, vertices);
            if (!findDefects(Topology(level)).empty()) return 1;
            report(shape + "-" + std::to_string(vertices),
                   fastestOf(5, [&] { const Scene scene(Topology(level), assets); }));
        }
    }
    return 0;
}

/// After `prepare`.
int prepareHuge(const std::string& folder) {
    const Result<Level> map = openLevel(folder + "/map12.merlon");
    return map && saveLevel(folder + "/huge.merlon", repeated(*map, 100)) ? 0 : 1;
}

}  // namespace
}  // namespace merlon

// usage: editor_bench FOLDER prepare|prepare-huge|map12|large|bakes|halls|LEVEL-drags|LEVEL-whole|LEVEL-holds
int main(int argc, char** argv) try {
    merlon::prepareProcess();
    const QApplication application(argc, argv);
    if (argc != 3) return 2;
    QApplication::setOrganizationName("MerlonBench");
    merlon::applyTheme(true);
    const std::string name = argv[2];
    if (name == "prepare") return merlon::prepare(argv[1]);
    if (name == "bakes") return merlon::measureBakes(argv[1]);
    if (name == "prepare-huge") return merlon::prepareHuge(argv[1]);
    const std::string level = name.substr(0, name.find('-'));
    const QString path = merlon::qs(argv[1] + ("/" + level) + ".merlon");
    if (name.ends_with("-whole")) return merlon::measureWholeDrag(path, level);
    if (name.ends_with("-holds")) return merlon::measureHolds(path, level);
    merlon::Subject subject(path);
    if (name.ends_with("-drags")) {
        subject.measureDrags(name);
        return 0;
    }
    if (name == "map12") subject.measureRebuild();
    name == "halls" ? subject.measureLight() : subject.measure(name);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
