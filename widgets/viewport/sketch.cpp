#include "widgets/viewport/sketch.h"

#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QTexture>

namespace merlon {

Sketch::Sketch(Qt3DCore::QEntity* root, Qt3DRender::QFrameGraphNode* parent)
    : selector_(new Qt3DRender::QRenderTargetSelector(parent)),
      target_(new Qt3DRender::QRenderTarget(root)),
      uniforms_(root, {"sketch"}),
      pass_(root, uniforms_, "enlarge", "enlarge", Pass::Kind::Flat),
      screen_(pass_, {3}) {
    using Qt3DRender::QAbstractTexture;
    using Qt3DRender::QRenderTargetOutput;
    for (const auto& [point, format] : {std::pair(QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm),
                                        {QRenderTargetOutput::Depth, QAbstractTexture::D24}}) {
        auto* output = new QRenderTargetOutput;
        auto* texture = new Qt3DRender::QTexture2D;
        texture->setFormat(format);
        output->setAttachmentPoint(point);
        output->setTexture(texture);
        target_->addOutput(output);
    }
    uniforms_.set("sketch", QVariant::fromValue(target_->outputs()[0]->texture()));
    screen_.set(DrawList<Float3>{{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, {0, 1, 2}});
    // After a `QBlitFramebuffer`, Qt3D 6.4 never shows another frame.
    (new Qt3DRender::QLayerFilter(parent))->addLayer(pass_.layer());
}

void Sketch::setSizes(QSize sketch, QSize window) {
    selector_->setTarget(sketch == window ? nullptr : target_);
    screen_.show(sketch != window);
    if (sketch == window) return;
    for (const Qt3DRender::QRenderTargetOutput* output : target_->outputs())
        output->texture()->setSize(sketch.width(), sketch.height());
}

}  // namespace merlon
