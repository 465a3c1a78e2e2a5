#include "widgets/viewport/render_parts.h"

#include <QFile>
#include <Qt3DCore/QGeometry>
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
#include <algorithm>
#include <cmath>

namespace merlon {
namespace {

using namespace Qt3DRender;
using Qt3DCore::QAttribute;

QByteArray shaderSource(const QString& name) {
    QByteArray source;
    for (const QString& part : {QString("common.glsl"), QString("shading.glsl"), name}) {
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

QRenderPass* blending(QRenderPass* pass) {
    auto* blend = new QBlendEquationArguments;
    blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    blend->setSourceAlpha(QBlendEquationArguments::Zero);
    blend->setDestinationAlpha(QBlendEquationArguments::One);
    pass->addRenderState(blend);
    pass->addRenderState(new QBlendEquation);
    pass->addRenderState(new QNoDepthMask);
    return pass;
}

QRenderPass* makeOverlayPass(QShaderProgram* program, bool hidden) {
    QRenderPass* pass =
        blending(makeRenderPass(program, hidden ? QDepthTest::Greater : QDepthTest::LessOrEqual, QCullFace::NoCulling));
    pass->addParameter(new QParameter("hidden", hidden ? 1.0F : 0.0F));
    return pass;
}

}  // namespace

Uniforms::Uniforms(Qt3DCore::QNode* root, const QStringList& names) {
    for (const QString& name : names) parameters_[name] = new QParameter(name, 0.0F, root);
}

Pass::Pass(Qt3DCore::QEntity* root, const Uniforms& uniforms, const QString& vertex, const QString& fragment, Kind kind)
    : root_(root), layer_(new QLayer(root)), material_(new QMaterial(root)), fragment_(fragment) {
    auto* program = program_ = new QShaderProgram(material_);
    program->setVertexShaderCode(shaderSource(vertex + ".vert"));
    setParts({});
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    if (kind == Kind::Opaque) {
        technique->addRenderPass(makeRenderPass(program, QDepthTest::LessOrEqual, QCullFace::Back));
    } else if (kind == Kind::Translucent) {
        technique->addRenderPass(blending(makeRenderPass(program, QDepthTest::LessOrEqual, QCullFace::Back)));
    } else if (kind == Kind::Flat) {
        technique->addRenderPass(makeRenderPass(program, QDepthTest::Always, QCullFace::NoCulling));
    } else {
        for (const bool hidden : {true, false}) technique->addRenderPass(makeOverlayPass(program, hidden));
    }
    auto* effect = new QEffect;
    effect->addTechnique(technique);
    material_->setEffect(effect);
    for (QParameter* parameter : uniforms.all()) material_->addParameter(parameter);
}

Pass::Pass(const Pass& other, const Uniforms& own)
    : root_(other.root_), layer_(other.layer_), material_(new QMaterial(root_)) {
    material_->setEffect(other.material_->effect());
    for (QParameter* parameter : other.material_->parameters() + own.all()) material_->addParameter(parameter);
}

void Pass::setParts(const ShaderParts& parts) {
    QByteArray defines;
    if (parts.bakedLight) defines += "#define BAKED_LIGHT\n";
    if (!parts.palette) defines += "#define NO_PALETTE\n";
    if (!parts.smoothing) defines += "#define NO_SMOOTHING\n";
    if (!parts.lamps) defines += "#define NO_LAMPS\n";
    QByteArray source = shaderSource(fragment_ + ".frag");
    // The first line must be the one with the version.
    program_->setFragmentShaderCode(source.insert(source.indexOf('\n') + 1, defines));
}

Qt3DCore::QEntity* Pass::newEntity() const {
    auto* entity = new Qt3DCore::QEntity(root_);
    entity->addComponent(layer_);
    entity->addComponent(material_);
    return entity;
}

Drawable::Drawable(const Pass& pass, std::initializer_list<int> floatsPerAttribute,
                   std::initializer_list<int> floatsPerInstance)
    : entity_(pass.newEntity()),
      renderer_(new QGeometryRenderer),
      vertices_(new Qt3DCore::QBuffer(renderer_)),
      indices_(new Qt3DCore::QBuffer(renderer_)) {
    auto* geometry = new Qt3DCore::QGeometry(renderer_);
    const auto addAttributes = [&](Qt3DCore::QBuffer* buffer, std::initializer_list<int> sizes, const QString& prefix,
                                   uint divisor) {
        const uint stride = sizeof(float) * std::accumulate(sizes.begin(), sizes.end(), 0);
        uint offset = 0;
        int number = 0;
        for (const int floats : sizes) {
            auto* attribute = new QAttribute(buffer, prefix + QString::number(number++), QAttribute::Float, floats, 0,
                                             offset, stride);
            attribute->setDivisor(divisor);
            geometry->addAttribute(attribute);
            offset += sizeof(float) * floats;
        }
    };
    addAttributes(vertices_, floatsPerAttribute, "a", 0);
    if (floatsPerInstance.size() > 0) instances_ = new Qt3DCore::QBuffer(renderer_);
    addAttributes(instances_, floatsPerInstance, "i", 1);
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
        if (attribute->divisor() == 0)
            attribute->setCount(attribute->attributeType() == QAttribute::IndexAttribute ? indices.size() : count);
    }
    renderer_->setVertexCount(static_cast<int>(indices.size()));
}

void Drawable::setInstances(std::span<const Instance> instances) {
    show(!instances.empty());
    if (instances.empty()) return;
    instances_->setData(
        QByteArray(reinterpret_cast<const char*>(instances.data()), static_cast<qsizetype>(instances.size_bytes())));
    for (QAttribute* attribute : renderer_->geometry()->attributes()) {
        if (attribute->divisor() != 0) attribute->setCount(instances.size());
    }
    renderer_->setInstanceCount(static_cast<int>(instances.size()));
}

// To Qt3D a count of 0 means all of them, so an empty drawable is switched off instead.
void Drawable::show(bool shown) { entity_->setEnabled(shown && !empty_); }

Surfaces::Surfaces(const Pass& opaque, const Pass& translucent, bool isInstanced)
    : laterPass_(&translucent), isInstanced_(isInstanced), opaque_(newDrawable(opaque)) {}

Drawable Surfaces::newDrawable(const Pass& pass) const {
    static constexpr std::initializer_list<int> kLayout{3, 2, 4, 4, 3, 4};
    return isInstanced_ ? Drawable(pass, kLayout, {4, 4, 4, 4, 4}) : Drawable(pass, kLayout);
}

void Surfaces::set(const DrawList<SurfaceVertex>& list) {
    const auto isClear = [](const SurfaceVertex& vertex) { return vertex.shade[3] != std::floor(vertex.shade[3]); };
    if (std::ranges::none_of(list.vertices, isClear)) {
        opaque_.set(list);
        if (translucent_) translucent_->set(DrawList<SurfaceVertex>());
        return;
    }
    DrawList<SurfaceVertex> solid{list.vertices};
    DrawList<SurfaceVertex> clear;
    for (const std::uint32_t index : list.indices) {
        if (!isClear(list.vertices[index])) {
            solid.indices.push_back(index);
            continue;
        }
        clear.indices.push_back(clear.vertices.size());
        clear.vertices.push_back(list.vertices[index]);
    }
    opaque_.set(solid);
    if (!translucent_) translucent_ = newDrawable(*laterPass_);
    translucent_->set(clear);
    if (isInstanced_) translucent_->setInstances(instances_);
}

void Surfaces::setInstances(std::span<const Instance> instances) {
    instances_.assign(instances.begin(), instances.end());
    opaque_.setInstances(instances);
    if (translucent_) translucent_->setInstances(instances);
}

void Surfaces::show(bool shown) {
    opaque_.show(shown);
    if (translucent_) translucent_->show(shown);
}

void Surfaces::discard() {
    opaque_.discard();
    if (translucent_) translucent_->discard();
}

}  // namespace merlon
