#include "widgets/dialogs/key_presets.h"

namespace merlon {

void applyPreset(Actions& actions, KeyPreset preset) {
    for (const auto& [spec, action] : actions.entries())
        actions.rebind(spec.id, QKeySequence::listFromString(spec.keys));
    if (preset != KeyPreset::DoomBuilder) return;
    // Where Ultimate Doom Builder's keys differ from ours.
    static const std::vector<std::pair<const char*, const char*>> differences{{"duplicate", "Ctrl+Alt+D"},
                                                                              {"draw", "Ctrl+D"},
                                                                              {"rectangle", "Ctrl+Shift+D"},
                                                                              {"ellipse", "Alt+Shift+D"},
                                                                              {"plan-centre", "Shift+Home"},
                                                                              {"space-centre", "Shift+Home"},
                                                                              {"cancel", "Esc; C"},
                                                                              {"solid", "M"},
                                                                              {"mirror-x", "Alt+M"},
                                                                              {"grid-coarser", "["},
                                                                              {"grid-finer", "]"},
                                                                              {"snap-grid", "Alt+G"},
                                                                              {"light-gradient", "G"},
                                                                              {"ceiling-gradient", "Shift+G"},
                                                                              {"camera-here", "Ctrl+W"},
                                                                              {"paste-texture", "Ctrl+V"},
                                                                              {"peg", "U; L"},
                                                                              {"fit", "Ctrl+Alt+A"},
                                                                              {"ramp", "Alt+R"},
                                                                              {"reset-texture", "Shift+R"},
                                                                              {"resources", "F2"},
                                                                              {"show-textures", "Shift+F2"},
                                                                              {"redo", "Ctrl+Y; Ctrl+Shift+Z"}};
    for (const auto& [id, keys] : differences) actions.rebind(id, QKeySequence::listFromString(keys));
}

}  // namespace merlon
