#include "core/editor/tool_settings.h"

#include "core/terrain/sculpting.h"

namespace merlon {

void ToolSettings::setTerrainBrush(TerrainBrush brush) {
    brush.radius = std::clamp(brush.radius, 1.0, Dab::kWidest);
    change(terrainBrush_, brush);
}

void ToolSettings::setCurrentTexture(Name texture) {
    constexpr std::size_t kMostRemembered = 48;
    if (texture.empty()) return;
    std::erase(recentTextures_, texture.upper());
    recentTextures_.insert(recentTextures_.begin(), texture.upper());
    recentTextures_.resize(std::min(recentTextures_.size(), kMostRemembered));
    textureChanged.emit();
}

}  // namespace merlon
