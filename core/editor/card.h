#pragma once

#include <string>
#include <vector>

#include "core/editor/view_state.h"

namespace merlon {

/// What the user learns by pointing at something.
struct Card {
    struct Row {
        std::string label;
        std::string text;
    };

    struct Picture {
        std::string caption;
        Name name;
        /// Null for the sky. It lives as long as the assets.
        const Texture* texture;
    };

    std::string title;
    std::vector<Row> rows;
    std::vector<Picture> pictures;
};

/// The item must exist in the view's scene.
[[nodiscard]] Card cardOf(const ViewState& view, const Item& item);

/// What it is in one line, for a list. The item must exist in the level.
[[nodiscard]] std::string summaryOf(const Level& level, const Definitions& definitions, const Item& item);

}  // namespace merlon
