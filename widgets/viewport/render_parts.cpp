#include "widgets/viewport/render_parts.h"

#include <QFile>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureImageDataGenerator>

namespace merlon {
namespace {

using namespace Qt3DRender;
using Qt3DCore::QAttribute;

QByteArray shaderSource(const QString& name) {
    QByteArray source;
    for (const QString& part : {QString("common.glsl"), name}) {
        QFile file(":/shaders/" + part);
        if (file.open(QIODevice::ReadOnly)) source += file.readAll();
    }
    return source;
}

QRenderPass* makeRenderPass(QShaderProgram* program, QDepthTest::DepthFunction passes, QCullFace::CullingMode culls) {
    auto* pass = new QRenderPass;
    auto* depth = new QDepthTest;
    auto* cull = new QCullFace;
    depth->setDepthFunction(passes);
    cull->setMode(culls);
    pass->setShaderProgram(program);
    pass->addRenderState(depth);
    pass->addRenderState(cull);
    return pass;
}

QRenderPass* makeOverlayPass(QShaderProgram* program, bool hidden) {
    QRenderPass* pass =
        makeRenderPass(program, hidden ? QDepthTest::Greater : QDepthTest::LessOrEqual, QCullFace::NoCulling);
    auto* blend = new QBlendEquationArguments;
    blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    blend->setSourceAlpha(QBlendEquationArguments::Zero);
    blend->setDestinationAlpha(QBlendEquationArguments::One);
    pass->addRenderState(blend);
    pass->addRenderState(new QBlendEquation);
    pass->addRenderState(new QNoDepthMask);
    pass->addParameter(new QParameter("hidden", hidden ? 1.0F : 0.0F));
    return pass;
}

/// Hands Qt3D a copy of the pixels when it is ready to upload them.
class PixelSource : public QTextureImageDataGenerator {
public:
    explicit PixelSource(const Image& image)
        : size_(image.width, image.height),
          bytes_(reinterpret_cast<const char*>(image.pixels.data()),
                 std::ssize(image.pixels) * qsizetype{sizeof(Colour)}) {}

    QTextureImageDataPtr operator()() override {
        auto data = QTextureImageDataPtr::create();
        data->setTarget(QOpenGLTexture::Target2D);
        data->setWidth(size_.width());
        data->setHeight(size_.height());
        data->setDepth(1);
        data->setFaces(1);
        data->setLayers(1);
        data->setMipLevels(1);
        data->setFormat(QOpenGLTexture::RGBA8_UNorm);
        data->setPixelFormat(QOpenGLTexture::BGRA);
        data->setPixelType(QOpenGLTexture::UInt8);
        data->setData(bytes_, sizeof(Colour), false);
        return data;
    }
    bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
    QT3D_FUNCTOR(PixelSource)

private:
    QSize size_;
    QByteArray bytes_;
};

class PixelImage : public QAbstractTextureImage {
public:
    explicit PixelImage(const Image& image) : source_(new PixelSource(image)) {}

protected:
    [[nodiscard]] QTextureImageDataGeneratorPtr dataGenerator() const override { return source_; }

private:
    QTextureImageDataGeneratorPtr source_;
};

}  // namespace

Uniforms::Uniforms(Qt3DCore::QNode* root, const QStringList& names) {
    for (const QString& name : names) parameters_[name] = new QParameter(name, 0.0F, root);
}

Pass::Pass(Qt3DCore::QEntity* root, const Uniforms& uniforms, const QString& shaders, Kind kind)
    : root_(root), layer_(new QLayer(root)), material_(new QMaterial(root)) {
    auto* program = new QShaderProgram(material_);
    program->setVertexShaderCode(shaderSource(shaders + ".vert"));
    program->setFragmentShaderCode(shaderSource(shaders + ".frag"));
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    if (kind == Kind::Opaque) {
        technique->addRenderPass(makeRenderPass(program, QDepthTest::LessOrEqual, QCullFace::Back));
    } else {
        for (const bool hidden : {true, false}) technique->addRenderPass(makeOverlayPass(program, hidden));
    }
    auto* effect = new QEffect;
    effect->addTechnique(technique);
    material_->setEffect(effect);
    for (QParameter* parameter : uniforms.all()) material_->addParameter(parameter);
}

Qt3DCore::QEntity* Pass::newEntity() const {
    auto* entity = new Qt3DCore::QEntity(root_);
    entity->addComponent(layer_);
    entity->addComponent(material_);
    return entity;
}

Drawable::Drawable(const Pass& pass, std::initializer_list<int> floatsPerAttribute)
    : entity_(pass.newEntity()),
      renderer_(new QGeometryRenderer),
      vertices_(new Qt3DCore::QBuffer(renderer_)),
      indices_(new Qt3DCore::QBuffer(renderer_)) {
    auto* geometry = new Qt3DCore::QGeometry(renderer_);
    const uint stride = sizeof(float) * std::accumulate(floatsPerAttribute.begin(), floatsPerAttribute.end(), 0);
    uint offset = 0;
    for (const int floats : floatsPerAttribute) {
        const QString name = "a" + QString::number(geometry->attributes().size());
        geometry->addAttribute(new QAttribute(vertices_, name, QAttribute::Float, floats, 0, offset, stride));
        offset += sizeof(float) * floats;
    }
    auto* order = new QAttribute(indices_, QAttribute::UnsignedInt, 1, 0);
    order->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(order);
    renderer_->setGeometry(geometry);
    // Culling is ours. Given any bounds, Qt3D spends no time on working them out.
    renderer_->setMinPoint({-1, -1, -1});
    renderer_->setMaxPoint({1, 1, 1});
    geometry->setBoundingVolumePositionAttribute(geometry->attributes()[0]);
    entity_->addComponent(renderer_);
    entity_->setEnabled(false);
}

void Drawable::setBytes(std::span<const std::byte> vertices, std::size_t count,
                        std::span<const std::uint32_t> indices) {
    empty_ = indices.empty();
    show(true);
    if (empty_) return;
    vertices_->setData(QByteArray(reinterpret_cast<const char*>(vertices.data()), std::ssize(vertices)));
    indices_->setData(
        QByteArray(reinterpret_cast<const char*>(indices.data()), static_cast<qsizetype>(indices.size_bytes())));
    for (QAttribute* attribute : renderer_->geometry()->attributes()) {
        attribute->setCount(attribute->attributeType() == QAttribute::IndexAttribute ? indices.size() : count);
    }
    renderer_->setVertexCount(static_cast<int>(indices.size()));
}

// To Qt3D a count of 0 means all of them, so an empty drawable is switched off instead.
void Drawable::show(bool shown) { entity_->setEnabled(shown && !empty_); }

QAbstractTexture* makeAtlasTexture(const Image& image, Qt3DCore::QNode* root) {
    auto* texture = new QTexture2D(root);
    texture->setFormat(QAbstractTexture::RGBA8_UNorm);
    texture->setSize(image.width, image.height);
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(QAbstractTexture::NearestMipMapNearest);
    texture->setMagnificationFilter(QAbstractTexture::Nearest);
    texture->addTextureImage(new PixelImage(image));
    return texture;
}

}  // namespace merlon
