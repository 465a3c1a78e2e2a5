#include "core/base/text.h"
#include "core/checks/problems.h"
#include "core/operations/call.h"

namespace merlon {
namespace {

/// Fixes the problems of a kind, or of any; with a point, only the nearest.
Result<Topology> fix(const Call& call) {
    const Topology& before = call.topology;
    const Assets& assets = call.assets;
    const auto kind = call.valueOr<std::string>("kind", "");
    const auto at = call.in.find("at");
    const std::optional<Point> near = at ? std::optional(at->point()) : std::nullopt;
    const auto& names = Problem::kKindNames;
    if (!kind.empty() && std::find(names.begin(), names.end(), lowerCase(kind)) == names.end()) {
        return Error{R"("kind" must be one of )" + listed({names.begin(), names.end()}, names.size()) + ", not " +
                     kind};
    }
    // One fix can bring another problem to light, as mended walls do their sectors.
    constexpr int kMostPasses = 8;
    Result<Topology> after = before;
    for (int pass = 0; pass < kMostPasses && after; ++pass) {
        std::vector<Problem> problems = findProblems(*after, assets);
        std::erase_if(problems, [&](const Problem& problem) {
            return problem.fix.empty() || (!kind.empty() && problem.kindName() != lowerCase(kind));
        });
        if (problems.empty()) break;
        if (near) {
            const auto nearer = [&](const Problem& a, const Problem& b) {
                return distance(a.at, *near) < distance(b.at, *near);
            };
            return fixProblems(before, assets, {*std::min_element(problems.begin(), problems.end(), nearer)});
        }
        after = fixProblems(*after, assets, problems);
    }
    return after;
}

}  // namespace

OperationTable problemOperations() { return {{"fix", fix}}; }

}  // namespace merlon
