#include "tests/support/storeys.h"

#include "core/compile/scripted_walk.h"
#include "core/topology/slabs.h"

namespace merlon {

Topology ravine(const std::vector<std::string>& operations) {
    return edited(edited({}, {drawBox(0, 0, 384, 128), drawBox(128, 0, 256, 128),
                              "{'op':'set-sector','at':[192,64],'floor':-128}"}),
                  operations);
}

Topology house(const std::vector<std::string>& operations) {
    return edited(edited({}, {drawBox(-512, -512, 1024, 1024),
                              "{'op':'set-sector','at':[9,9],'ceiling':1024,'ceiling-texture':'F_SKY1'}",
                              drawBox(0, 0, 384, 384), "{'op':'make-house','at':[192,192]}"}),
                  operations);
}

Heights openAt(const Topology& topology, double x, double y) {
    Heights heights;
    const Point point = pointAt(x, y);
    if (!topology.sectorAt(point)) return heights;
    for (const Span& span : spansAt(topology, topology.sectorAt(point), point))
        heights.emplace_back(span.floor, span.ceiling);
    return heights;
}

Vector3 endOfWalk(const Topology& topology, const Vector3& from, const std::vector<Point>& targets) {
    return must(walkThrough(topology, *starterAssets(), planPoint(from), targets, /*uses=*/true, from.z())).feet;
}

}  // namespace merlon
