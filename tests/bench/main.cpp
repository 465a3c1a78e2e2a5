#include <benchmark/benchmark.h>

#include <QCoreApplication>
#include <iomanip>
#include <iostream>

#include "core/base/text.h"
#include "core/storage/asset_loading.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/bench/subject.h"

namespace merlon {
namespace {

/// Follows the usual table with the ratios that the targets are about, from each benchmark's fastest repetition.
class RatioReporter : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_Tabular) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            const bool timesItself = run.run_name.time_type == "manual_time";
            const double seconds = (timesItself ? run.real_accumulated_time : run.cpu_accumulated_time) /
                                   static_cast<double>(run.iterations);
            const std::string name =
                run.run_name.function_name + (run.run_name.args.empty() ? "" : "/" + run.run_name.args);
            double& best = seconds_.try_emplace(name, seconds).first->second;
            best = std::min(best, seconds);
            for (const auto& [counter, value] : run.counters) counters_[name + " " + counter] = value;
        }
    }

    void Finalize() override {
        ratio("Filling MAP12 beside CGAL's constrained Delaunay", "fillWithCgal", "fillWithMerlon", 3);
        ratio("Dragging a wall beside a full rebuild", "rebuildEverything", "dragAWall", 50);
        ratio("Dragging a vertex beside a full rebuild", "rebuildEverything", "dragAVertex", 50);
        ratio("Drawing a small room beside a full rebuild", "rebuildEverything", "drawARoom", 50);
        ratio("Raising a floor beside a full rebuild", "rebuildEverything", "raiseAFloor", 50);
        for (const char* layout : {"Spread", "Aimed", "Crowded"}) {
            const std::string few = std::string("pick") + layout + "/1000";
            if (!seconds_.contains(few)) continue;
            std::cout << "Picking among 10,000 objects beside 1,000, " << lowerCase(layout) << ": "
                      << std::setprecision(2) << seconds_[few + "0"] / seconds_[few]
                      << "x the time (target 2x at most)\n";
        }
        reportTerrain();
        share("A step on ten times MAP12 beside one on MAP12", seconds_["stepOnCopies/10"], seconds_["stepOnCopies/1"],
              "1.5x at most");
    }

private:
    void reportTerrain() {
        for (const std::string error : {"4", "1"}) {
            ratio("Simplifying to an error of " + error + " beside delatin", "simplifyWithDelatin/" + error,
                  "simplifyWithMerlon/" + error, 3);
            share("  its triangles beside delatin's", counters_["simplifyWithMerlon/" + error + " triangles"],
                  counters_["simplifyWithDelatin/" + error + " triangles"], "1.15x at most");
        }
        share("A dab on 4097² beside one on 513²", seconds_["dabOn/4097"], seconds_["dabOn/513"], "1.5x at most");
        share("Importing 4097² beside 1025²", seconds_["importField/4097"], seconds_["importField/1025"],
              "16x for linear");
        share("Bytes that 4097² adds, beside its samples", counters_["importField/4097 bytes_a_sample"], 1,
              "16x at most");
        share("Importing a maze of 512² beside 128²", seconds_["importMaze/512"], seconds_["importMaze/128"],
              "16x for linear");
    }

    static void share(const std::string& title, double part, double whole, const char* target) {
        if (part > 0 && whole > 0)
            std::cout << title << ": " << std::fixed << std::setprecision(2) << part / whole << "x (target " << target
                      << ")\n";
    }

    void ratio(const std::string& title, const std::string& slow, const std::string& fast, int target) {
        if (!seconds_.contains(slow) || !seconds_.contains(fast)) return;
        std::cout << title << ": " << std::fixed << std::setprecision(1) << seconds_[slow] / seconds_[fast]
                  << "x faster (target " << target << "x)\n";
    }

    std::map<std::string, double> seconds_;
    std::map<std::string, double> counters_;
};

}  // namespace

const Scene& map12() {
    static const Scene scene = [] {
        const Result<Level> level = openLevel(findFreedoom("MAP12"), {"MAP12"});
        if (!level) throw std::runtime_error("the benchmarks need Freedoom 2: " + level.error().message);
        Warnings warnings;
        return Scene(Topology(*level), loadAssets(*level, warnings));
    }();
    return scene;
}

}  // namespace merlon

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    const QCoreApplication application(argc, argv);
    merlon::RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return 0;
}
