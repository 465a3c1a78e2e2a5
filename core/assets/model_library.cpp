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
    // Atlases know a texture by its address, so this one must outlive any mesh.
    static const auto chequer = std::make_shared<const Texture>(Texture::placeholder("its model cannot be read"));
    ModelMesh mesh(modelOf(corners, sides, chequer), {.unit = 1, .zUp = true});
    mesh.problem = problem;
    return mesh;
}

}  // namespace

ModelLibrary::ModelResult ModelLibrary::modelFor(const ModelLook& look) const {
    std::unique_lock lock(mutex_);
    if (!look.isScripted() && models_.contains(look.file)) return models_.at(look.file);
    lock.unlock();
    std::vector<std::string> tried;
    const bool isNamed = !look.file.empty() || !look.source.empty();
    Result<Model> read = readers_.model && isNamed ? readers_.model(look, tried) : Error{"no file is named"};
    if (read) read->files = tried;
    const ModelResult model = read ? ModelResult(std::make_shared<const Model>(*std::move(read))) : read.error();
    lock.lock();
    files_.insert(tried.begin(), tried.end());
    return look.isScripted() ? model : models_.try_emplace(look.file, model).first->second;
}

void ModelLibrary::keep(const ModelMeshPtr& mesh, bool isScripted) const {
    if (!isScripted) return fileMeshes_.push_back(mesh);
    // Some hundreds of small props, or a few of the largest.
    constexpr std::size_t kBudget = 1'000'000;
    constexpr std::size_t kLeastCost = 4096;
    const auto costOf = [&](const ModelMeshPtr& own) { return std::max(kLeastCost, own->model->vertices.size()); };
    scriptVertices_ += costOf(scriptMeshes_.emplace_back(mesh));
    if (scriptVertices_ <= kBudget) return;
    // Going down to half at once leaves the sweep below to be paid for seldom.
    for (; scriptVertices_ > kBudget / 2 && scriptMeshes_.size() > 1; scriptMeshes_.pop_front())
        scriptVertices_ -= costOf(scriptMeshes_.front());
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.expired(); });
}

ModelMeshPtr ModelLibrary::mesh(const ModelLook& look) const {
    std::unique_lock lock(mutex_);
    if (const auto known = meshes_.find(look); known != meshes_.end()) {
        if (ModelMeshPtr held = known->second.lock()) return held;
    }
    lock.unlock();
    const ModelResult model = modelFor(look);
    const auto made =
        std::make_shared<ModelMesh>(model ? ModelMesh(*model, look) : placeholderFor(model.error().message));
    made->index();
    lock.lock();
    // Another thread may have made it meanwhile.
    if (ModelMeshPtr other = meshes_[look].lock()) return other;
    meshes_[look] = made;
    keep(made, look.isScripted());
    return made;
}

const Texture& ModelLibrary::picture(const std::string& path) const {
    std::unique_lock lock(mutex_);
    if (const auto known = pictures_.find(path); known != pictures_.end()) return known->second;
    lock.unlock();
    Result<Image> image = readers_.picture ? readers_.picture(path) : Error{"no file can be read"};
    Texture texture =
        image ? Texture(*std::move(image)).from({{.file = path}}) : Texture::placeholder(image.error().message);
    lock.lock();
    files_.insert(path);
    return pictures_.try_emplace(path, std::move(texture)).first->second;
}

std::vector<std::string> ModelLibrary::files() const {
    const std::scoped_lock lock(mutex_);
    return {files_.begin(), files_.end()};
}

const ModelMeshPtr& ModelLibrary::marker() {
    static const ModelMeshPtr gem = [] {
        const std::vector<Float3> corners{{0.85F, 0, 0.7F}, {0, 0.5F, 0.7F}, {-0.35F, 0, 0.7F},
                                          {0, -0.5F, 0.7F}, {0, 0, 1},       {0, 0, 0}};
        ModelMesh mesh(
            modelOf(corners, {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5}, nullptr),
            {.unit = 1, .zUp = true});
        mesh.index();
        return std::make_shared<const ModelMesh>(std::move(mesh));
    }();
    return gem;
}

}  // namespace merlon
