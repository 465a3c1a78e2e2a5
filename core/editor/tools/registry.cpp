#include <algorithm>
#include <stdexcept>

#include "core/editor/tool.h"

namespace merlon {

// Each is defined in the file of its name.
Tool selectTool();
Tool paintSelectTool();
Tool drawTool();
Tool rectangleTool();
Tool ellipseTool();
Tool gridTool();
Tool stairTool();
Tool curvedStairTool();
Tool thingTool();
Tool wireTool();
Tool pathTool();
std::vector<Tool> slabTools();
std::vector<Tool> openingTools();
Tool waterTool();
std::vector<Tool> terrainBrushTools();

const std::vector<Tool>& allTools() {
    static const std::vector<Tool> tools = [] {
        std::vector all{selectTool(), paintSelectTool(), drawTool(),  rectangleTool(), ellipseTool(), gridTool(),
                        stairTool(),  curvedStairTool(), thingTool(), wireTool(),      pathTool()};
        for (const std::vector<Tool>& more : {slabTools(), openingTools(), {waterTool()}, terrainBrushTools()})
            all.insert(all.end(), more.begin(), more.end());
        return all;
    }();
    return tools;
}

const Tool& toolNamed(std::string_view id) {
    const auto found =
        std::find_if(allTools().begin(), allTools().end(), [&](const Tool& tool) { return tool.id == id; });
    if (found == allTools().end()) throw std::out_of_range("there is no tool called " + std::string(id));
    return *found;
}

}  // namespace merlon
