#pragma once

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QShaderProgram>
#include <optional>

#include "widgets/viewport/draw_list.h"

// Handles on the Qt3D nodes that the renderer is built from. The scene's root owns the nodes.
namespace merlon {

/// The values that all shaders share.
class Uniforms {
public:
    Uniforms(Qt3DCore::QNode* root, const QStringList& names);

    void set(const QString& name, const QVariant& value) { parameters_[name]->setValue(value); }
    [[nodiscard]] QList<Qt3DRender::QParameter*> all() const { return parameters_.values(); }

private:
    QMap<QString, Qt3DRender::QParameter*> parameters_;
};

/// What a fragment shader has code for. A software renderer pays for all that it has, used or not.
struct ShaderParts {
    bool bakedLight = false;
    bool palette = false;
    bool smoothing = false;
    bool lamps = false;

    bool operator==(const ShaderParts&) const = default;
};

/// One pair of shaders from resources/shaders, and the layer of everything drawn with them.
class Pass {
public:
    enum class Kind : std::uint8_t {
        Opaque,
        /// Blended over what is opaque.
        Translucent,
        /// Blended over the level, and faintly through it.
        Overlay,
        /// Over whatever is there.
        Flat,
    };

    Pass(Qt3DCore::QEntity* root, const Uniforms& uniforms, const QString& vertex, const QString& fragment, Kind kind);

    /// Drawn with the other, and with more uniforms of its own.
    Pass(const Pass& other, const Uniforms& own);

    [[nodiscard]] Qt3DRender::QLayer* layer() const { return layer_; }
    [[nodiscard]] Qt3DCore::QEntity* newEntity() const;
    /// It begins with none. Each change compiles the shader again.
    void setParts(const ShaderParts& parts);

private:
    Qt3DCore::QEntity* root_;
    Qt3DRender::QLayer* layer_;
    Qt3DRender::QMaterial* material_;
    Qt3DRender::QShaderProgram* program_ = nullptr;
    QString fragment_;
};

/// Triangles in one buffer. Vertices are runs of floats, which the shaders call a0, a1 and so on.
class Drawable {
public:
    /// With instance attributes, called i0, i1 and so on, it is drawn once for each instance.
    Drawable(const Pass& pass, std::initializer_list<int> floatsPerAttribute,
             std::initializer_list<int> floatsPerInstance = {});

    template <class Vertex>
    void set(const DrawList<Vertex>& list) {
        setBytes(std::as_bytes(std::span(list.vertices)), list.vertices.size(), list.indices);
    }
    void setInstances(std::span<const Instance> instances);
    void show(bool shown);
    /// Takes it out of the scene; it must not be used again. Qt3D visits every entity in each frame, shown or not.
    void discard() { delete entity_; }

private:
    void setBytes(std::span<const std::byte> vertices, std::size_t count, std::span<const std::uint32_t> indices);

    Qt3DCore::QEntity* entity_;
    Qt3DRender::QGeometryRenderer* renderer_;
    Qt3DCore::QBuffer* vertices_;
    Qt3DCore::QBuffer* indices_;
    Qt3DCore::QBuffer* instances_ = nullptr;
    bool empty_ = true;
};

/// Surfaces of which some may be translucent. Those are drawn in a later pass, by a drawable of their own that is made
/// only when there are any.
class Surfaces {
public:
    /// The passes must outlive it.
    Surfaces(const Pass& opaque, const Pass& translucent, bool isInstanced);

    void set(const DrawList<SurfaceVertex>& list);
    void setInstances(std::span<const Instance> instances);
    void show(bool shown);
    void discard();

private:
    [[nodiscard]] Drawable newDrawable(const Pass& pass) const;

    const Pass* laterPass_;
    bool isInstanced_;
    Drawable opaque_;
    std::optional<Drawable> translucent_;
    std::vector<Instance> instances_;
};

}  // namespace merlon
