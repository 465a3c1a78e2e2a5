#pragma once

#include <map>
#include <mutex>
#include <set>

#include "core/assets/model_mesh.h"

namespace merlon {

/// The models and pictures that objects name by their paths, each read when first used. Safe on any thread.
/// What it gives lives as long as it does.
class ModelLibrary {
public:
    struct Readers {
        /// Its error says what is wrong but not with which file. It adds every path that it tries to `files`.
        std::function<Result<Model>(const ModelLook& look, std::vector<std::string>& files)> model;
        std::function<Result<Image>(const std::string& path)> picture;
    };

    void setReaders(Readers readers) { readers_ = std::move(readers); }

    /// A chequered box when the file cannot be read.
    [[nodiscard]] const ModelMesh& mesh(const ModelLook& look) const;
    [[nodiscard]] const Texture& picture(const std::string& path) const;
    /// All that it has read or tried to.
    [[nodiscard]] std::vector<std::string> files() const;

    /// The stand-in for an object that has nothing to show: a gem 1 high and 1 across, with a point at its front.
    [[nodiscard]] static const ModelMesh& marker();

private:
    Readers readers_;
    mutable std::mutex mutex_;
    mutable std::map<std::tuple<std::string, std::string, Parameters>, Result<std::shared_ptr<const Model>>> models_;
    mutable std::map<ModelLook, ModelMesh> meshes_;
    mutable std::map<std::string, Texture> pictures_;
    mutable std::set<std::string> files_;
};

}  // namespace merlon
