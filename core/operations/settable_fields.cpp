#include "core/operations/settable_fields.h"

#include <nlohmann/json.hpp>

#include "core/level/tags.h"

namespace merlon {

int tagFrom(const Call& call, const JsonField& json) {
    return json.json() == "free" ? freeTag(usedTags(call.level())) : json.whole();
}

}  // namespace merlon
