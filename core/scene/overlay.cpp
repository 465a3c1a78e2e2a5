#include "core/scene/overlay.h"

#include "core/base/text.h"

namespace merlon {

std::string figure(double number) { return numberText(std::round(number * 10) / 10); }

void Overlay::measure(const Segment& segment, bool withAngle) {
    if (segment.from == segment.to) return;
    labels.push_back({segment, figure(segment.length()) + (withAngle ? "  ∠ " + figure(segment.angle()) + "°" : "")});
}

void Overlay::trace(const std::vector<Point>& path, bool closed, double height, bool guide) {
    for (std::size_t i = 0; i + !closed < path.size(); ++i) {
        lines.push_back({{path[i], height}, {path[(i + 1) % path.size()], height}, guide});
    }
}

}  // namespace merlon
