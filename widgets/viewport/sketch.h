#pragma once

#include <Qt3DRender/QRenderTargetSelector>

#include "widgets/viewport/render_parts.h"

namespace merlon {

/// A smaller picture to draw into, and the enlarging of it to fill the window.
class Sketch {
public:
    /// Adds two branches to the frame graph: `node`, and the enlarging.
    Sketch(Qt3DCore::QEntity* root, Qt3DRender::QFrameGraphNode* parent);

    /// What is drawn below it goes to the sketch, or at full size straight to the window.
    [[nodiscard]] Qt3DRender::QFrameGraphNode* node() const { return selector_; }
    void setSizes(QSize sketch, QSize window);

private:
    Qt3DRender::QRenderTargetSelector* selector_;
    Qt3DRender::QRenderTarget* target_;
    Uniforms uniforms_;
    Pass pass_;
    Drawable screen_;
};

}  // namespace merlon
