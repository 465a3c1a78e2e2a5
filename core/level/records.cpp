#include "core/level/records.h"

namespace merlon {

void Flat::moveTo(double newHeight) {
    if (slope) slope = slope->raised(newHeight - height);
    height = newHeight;
}

bool Flat::isSky() const {
    static const Name doom("F_SKY1");
    static const Name hexen("F_SKY");
    return texture.upper() == doom || texture.upper() == hexen;
}

}  // namespace merlon
