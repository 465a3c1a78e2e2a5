// Runs every case of cases.txt on 300 cells and on 3,000, and lists those whose CPU time grows faster than the work.
// usage: growth [CASE...]
#include <QCoreApplication>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <ctime>
#include <iomanip>
#include <iostream>

#include "core/checks/problems.h"
#include "core/operations/operations.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

constexpr int kMany = 3000;
constexpr int kCellsTimed = 60;
constexpr int kCellSpan = 512;
/// Ten times the work may take this many times as long: sorting and the processor's caches add to ten.
constexpr double kMostGrowth = 15;

template <class Value>
Value valueOf(Result<Value> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

/// A level of so many cells in a square, and the lines of cases.txt run on it.
class Subject {
public:
    explicit Subject(int cells) : cells_(cells), side_(static_cast<int>(std::ceil(std::sqrt(cells)))) {
        loadItsAssets();
    }

    /// A line for each cell is run on so many of them, spread evenly. Returns the share of the whole work that was
    /// done.
    double run(const QString& line, int mostCells = kMany) {
        if (line == "check") {
            std::ignore = findProblems(level_, *assets_);
        } else if (line.startsWith("save ")) {
            valueOf(saveLevel(folder().filePath(line.mid(5)).toStdString(), level_.level()));
        } else if (line.startsWith("open ")) {
            level_ = Topology(valueOf(openLevel(folder().filePath(line.mid(5)).toStdString())));
        } else if (line.contains('^') || line.contains("CELL")) {
            const int stride = std::max(1, cells_ / mostCells);
            for (int cell = 0; cell < cells_; cell += stride) operate(filledIn(line, cell));
            return 1.0 / stride;
        } else {
            operate(filledIn(line, 0));
            if (line.contains("set-game")) loadItsAssets();
        }
        return 1;
    }

private:
    static const QTemporaryDir& folder() {
        static const QTemporaryDir own;
        return own;
    }

    void loadItsAssets() {
        Warnings unheeded;
        assets_ = loadAssets(level_.level(), unheeded);
    }

    void operate(const QString& line) {
        const OperationContext context{.operationsFile = folder().filePath("none").toStdString()};
        level_ = std::get<Topology>(valueOf(runOperation(line.toStdString(), level_, *assets_, context)));
    }

    [[nodiscard]] QString inCell(const QRegularExpressionMatch& place, int cell) const {
        const int x = place.captured(2).toInt() + cell % side_ * kCellSpan;
        const int y = place.captured(3).toInt() + cell / side_ * kCellSpan;
        return QString::number(x) + ',' + QString::number(y) + place.captured(4);
    }

    [[nodiscard]] QString filledIn(QString line, int cell) const {
        static const QRegularExpression point(R"(([@^])\[(-?\d+),(-?\d+)(,\d+)?\])");
        static const QRegularExpression box(R"(\^\[(-?\d+,-?\d+),(-?\d+,-?\d+)\])");
        line.replace(box, R"([(^[\1]),(^[\2])])");
        for (auto place = point.match(line); place.hasMatch(); place = point.match(line)) {
            QStringList places;
            for (int own = 0; place.captured(1) == "@" && own < cells_; ++own) places << '[' + inCell(place, own) + ']';
            line.replace(place.capturedStart(), place.capturedLength(),
                         '[' + (places.empty() ? inCell(place, cell) : places.join(',')) + ']');
        }
        const QString reach = QString::number(side_ * kCellSpan);
        return line.replace("([", "")
            .replace("])", "")
            .replace("ALL", "[-64,-64," + reach + ',' + reach + ']')
            .replace("REACH", reach)
            .replace("SIDE", QString::number(side_))
            .replace("CELL", QString::number(cell + 1))
            .replace('\'', '"');
    }

    int cells_;
    int side_;
    Topology level_;
    AssetsPtr assets_;
};

struct Case {
    QString name;
    /// The last is timed.
    QStringList lines;
};

std::vector<Case> readCases() {
    std::vector<Case> cases;
    for (const QString& line :
         QString::fromStdString(valueOf(readFile(sourcePath("tests/bench/growth/cases.txt")))).split('\n')) {
        if (line.isEmpty() || line.startsWith('#')) continue;
        if (!line.startsWith(' ')) cases.push_back({line.section(':', 0, 0)});
        const QString step = (line.startsWith(' ') ? line : line.section(':', 1)).trimmed();
        if (!step.isEmpty()) cases.back().lines << step;
    }
    return cases;
}

/// In milliseconds, the fastest of up to five that fit into half a second.
double costOf(const Case& own, Subject subject) {
    for (const QString& line : own.lines.first(own.lines.size() - 1)) subject.run(line);
    double fastest = std::numeric_limits<double>::infinity();
    const std::clock_t end = std::clock() + CLOCKS_PER_SEC / 2;
    for (int runs = 0; runs < 5 && std::clock() < end; ++runs) {
        Subject copy = subject;
        const std::clock_t start = std::clock();
        const double share = copy.run(own.lines.last(), kCellsTimed);
        fastest = std::min(fastest, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / share);
    }
    return fastest;
}

int measureGrowth(const QStringList& wanted) {
    const std::vector<Case> cases = readCases();
    for (const std::string_view operation : operationNames()) {
        const QString named = "'op':'" + QString::fromUtf8(operation.data(), std::ssize(operation)) + "'";
        if (std::ranges::none_of(cases, [&](const Case& own) { return own.lines.last().contains(named); }))
            throw std::runtime_error("no case times " + std::string(operation));
    }
    std::array subjects{Subject(kMany / 100), Subject(kMany / 10), Subject(kMany)};
    for (Subject& subject : subjects) {
        for (const QString& line : cases[0].lines) subject.run(line);
    }
    int failures = 0;
    QStringList steep;
    std::cout << std::fixed << std::setprecision(1) << "| Work | Times, in ms | Ratio |\n| --- | --- | --- |\n";
    for (const Case& own : std::span(cases).subspan(1)) {
        if (!wanted.empty() && !wanted.contains(own.name)) continue;
        try {
            const bool isSlow = own.name.endsWith("(300)");
            const double few = costOf(own, subjects.at(isSlow ? 0 : 1));
            const double many = costOf(own, subjects.at(isSlow ? 1 : 2));
            std::cout << "| " << own.name.toStdString() << " | " << many << " and " << few << " | " << many / few
                      << "× |" << std::endl;
            if (many > kMostGrowth * few) steep << own.name;
        } catch (const std::runtime_error& error) {
            std::cerr << own.name.toStdString() << " failed: " << error.what() << '\n';
            ++failures;
        }
    }
    std::cout << "More than " << kMostGrowth << "×: " << (steep.empty() ? "none" : steep.join("; ").toStdString())
              << '\n';
    return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace merlon

int main(int argc, char** argv) {
    try {
        const QCoreApplication application(argc, argv);
        return merlon::measureGrowth(QCoreApplication::arguments().mid(1));
    } catch (const std::exception& error) {
        std::cerr << "growth: " << error.what() << '\n';
        return 2;
    }
}
