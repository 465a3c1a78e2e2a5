#include <set>

#include "core/formats/udmf/udmf.h"

namespace merlon {

Status checkExtraKey(std::string_view key) {
    static const std::set<std::string_view> fields = [] {
        std::set<std::string_view> keys{"x",
                                        "y",
                                        "height",
                                        "angle",
                                        "type",
                                        "id",
                                        "special",
                                        "arg0",
                                        "arg1",
                                        "arg2",
                                        "arg3",
                                        "arg4",
                                        "v1",
                                        "v2",
                                        "sidefront",
                                        "sideback",
                                        "sector",
                                        "offsetx",
                                        "offsety",
                                        "texturetop",
                                        "texturemiddle",
                                        "texturebottom",
                                        "heightfloor",
                                        "heightceiling",
                                        "texturefloor",
                                        "textureceiling",
                                        "lightlevel"};
        keys.insert(kWallFlagNames.begin(), kWallFlagNames.end());
        keys.insert(kThingFlagNames.begin(), kThingFlagNames.end());
        return keys;
    }();
    const std::string quoted = "the key \"" + std::string(key) + "\" ";
    if (!isUdmfKey(key)) return Error{quoted + "may have only letters, digits and underscores"};
    if (fields.contains(key) || key.starts_with("floorplane_") || key.starts_with("ceilingplane_"))
        return Error{quoted + "has a field of its own"};
    return {};
}

}  // namespace merlon
