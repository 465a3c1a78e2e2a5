#include "core/assets/model_library.h"

namespace merlon {
namespace {

std::shared_ptr<const Model> modelOf(const std::vector<Float3>& corners, std::vector<std::uint32_t> indices,
                                     std::shared_ptr<const Texture> texture) {
    auto model = std::make_shared<Model>();
    for (const Float3& corner : corners) model->vertices.push_back({corner});
    model->parts = {{.texture = std::move(texture), .indexCount = static_cast<std::uint32_t>(indices.size())}};
    model->indices = std::move(indices);
    return model;
}

ModelMesh placeholderFor(const std::string& problem) {
    std::vector<Float3> corners;
    for (int corner = 0; corner < 8; ++corner)
        corners.push_back(floatsOf(cornerOf({{-16, -16, 0}, {16, 16, 32}}, corner)));
    const std::vector<std::uint32_t> sides{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                           2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    ModelMesh mesh(modelOf(corners, sides, std::make_shared<Texture>(Texture::placeholder(problem))),
                   {.unit = 1, .zUp = true});
    mesh.problem = problem;
    return mesh;
}

}  // namespace

const ModelMesh& ModelLibrary::mesh(const ModelLook& look) const {
    std::unique_lock lock(mutex_);
    if (const auto known = meshes_.find(look); known != meshes_.end()) return known->second;
    // Reading is done without the lock, so that a slow model on one thread does not hold up the others.
    const std::tuple key(look.file, look.source, look.parameters);
    if (!models_.contains(key)) {
        lock.unlock();
        std::vector<std::string> tried;
        Result<Model> read = readers_.model && !(look.file.empty() && look.source.empty()) ? readers_.model(look, tried)
                                                                                           : Error{"no file is named"};
        if (read) read->files = tried;
        lock.lock();
        files_.insert(tried.begin(), tried.end());
        models_.emplace(key, read ? Result(std::make_shared<const Model>(*std::move(read))) : read.error());
    }
    const auto model = models_.at(key);
    lock.unlock();
    ModelMesh made = model ? ModelMesh(*model, look) : placeholderFor(model.error().message);
    made.index();
    lock.lock();
    return meshes_.emplace(look, std::move(made)).first->second;
}

const Texture& ModelLibrary::picture(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    if (const auto known = pictures_.find(path); known != pictures_.end()) return known->second;
    files_.insert(path);
    Result<Image> image = readers_.picture ? readers_.picture(path) : Error{"no file can be read"};
    return pictures_
        .emplace(path, image ? Texture(*std::move(image)).from({{.file = path}})
                             : Texture::placeholder(image.error().message))
        .first->second;
}

std::vector<std::string> ModelLibrary::files() const {
    const std::scoped_lock lock(mutex_);
    return {files_.begin(), files_.end()};
}

const ModelMesh& ModelLibrary::marker() {
    static const ModelMesh gem = [] {
        const std::vector<Float3> corners{{0.85F, 0, 0.7F}, {0, 0.5F, 0.7F}, {-0.35F, 0, 0.7F},
                                          {0, -0.5F, 0.7F}, {0, 0, 1},       {0, 0, 0}};
        ModelMesh mesh(
            modelOf(corners, {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5}, nullptr),
            {.unit = 1, .zUp = true});
        mesh.index();
        return mesh;
    }();
    return gem;
}

}  // namespace merlon
