#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "core/assets/model_mesh.h"

namespace merlon {

using ModelMeshPtr = std::shared_ptr<const ModelMesh>;

/// The models and pictures that objects name by their paths, each read when first used. Safe on any thread.
/// Nothing is read or decoded under its lock, so a slow file on one thread does not hold up the others.
class ModelLibrary {
public:
    struct Readers {
        /// Its error says what is wrong but not with which file. It adds every path that it tries to `files`.
        std::function<Result<Model>(const ModelLook& look, std::vector<std::string>& files)> model;
        std::function<Result<Image>(const std::string& path)> picture;
    };

    void setReaders(Readers readers) { readers_ = std::move(readers); }

    /// A chequered box when the file cannot be read. One look gives one mesh for as long as anyone holds that.
    [[nodiscard]] ModelMeshPtr mesh(const ModelLook& look) const;
    /// It lives as long as the library.
    [[nodiscard]] const Texture& picture(const std::string& path) const;
    /// All that it has read or tried to.
    [[nodiscard]] std::vector<std::string> files() const;

    /// The stand-in for an object that has nothing to show: a gem 1 high and 1 across, with a point at its front.
    [[nodiscard]] static const ModelMeshPtr& marker();

private:
    using ModelResult = Result<std::shared_ptr<const Model>>;

    [[nodiscard]] ModelResult modelFor(const ModelLook& look) const;
    /// The lock must be held.
    void keep(const ModelMeshPtr& mesh, bool isScripted) const;

    Readers readers_;
    mutable std::mutex mutex_;
    /// By path. Scripts are not among them, since each edit to one makes another model.
    mutable std::map<std::string, ModelResult> models_;
    mutable std::map<ModelLook, std::weak_ptr<const ModelMesh>> meshes_;
    mutable std::vector<ModelMeshPtr> fileMeshes_;
    /// The latest, oldest first, within a budget of vertices.
    mutable std::deque<ModelMeshPtr> scriptMeshes_;
    mutable std::size_t scriptVertices_ = 0;
    mutable std::map<std::string, Texture> pictures_;
    mutable std::set<std::string> files_;
};

}  // namespace merlon
