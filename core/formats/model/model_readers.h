#pragma once

#include "core/assets/model.h"

namespace merlon {

// Model files. No error names the file itself, since the caller knows it.

/// How a reader gets at the files that a model names, by the name that it gives them.
struct ModelFiles {
    std::function<Result<std::string>(const std::string& name)> read;
    /// Decodes a picture. The extension is a hint, and may be empty.
    std::function<Result<std::shared_ptr<const Texture>>(std::string_view bytes, std::string_view extension,
                                                         const Sampling& sampling)>
        decode;

    /// The level's textures, for scripts; it may be null.
    const TextureLibrary* textures = nullptr;
    /// What the skeleton of an OBJ is called, if it has one.
    std::string rigName;

    /// A placeholder, with a warning, when it cannot be had.
    [[nodiscard]] std::shared_ptr<const Texture> texture(const std::string& name, Model& model,
                                                         const Sampling& sampling = {}) const;
    [[nodiscard]] std::shared_ptr<const Texture> texture(const std::string& name, const Result<std::string>& bytes,
                                                         Model& model, const Sampling& sampling = {}) const;
};

/// With its MTL files. Concave faces are filled properly, and smoothing groups give normals where the file has none.
[[nodiscard]] Result<Model> readObj(std::string_view bytes, const ModelFiles& files);
/// Text or binary, whatever its first word says.
[[nodiscard]] Result<Model> readStl(std::string_view bytes);
/// Text or binary, with its skins and animations.
[[nodiscard]] Result<Model> readGltf(std::string_view bytes, const ModelFiles& files);

/// Merlon Basic that returns a solid. A texture is one of the level's or, with a dot in its name, a file.
[[nodiscard]] Result<Model> readScript(std::string_view bytes, const Parameters& parameters, const ModelFiles& files);

/// Hangs a model on the skeleton in a .rig.json file. `groups` has, for each triangle, the names of its groups.
/// Vertices in one place go to one bone: of those that use them, the nearest to the root.
[[nodiscard]] Result<Rig> readRig(std::string_view bytes, const Model& model,
                                  const std::vector<const std::string*>& groups);

/// By the extension. A model without triangles is refused.
[[nodiscard]] Result<Model> readModel(std::string_view bytes, std::string_view extension, const ModelFiles& files);

/// Throws a `Refusal` when that many triangles are too many.
void checkTriangleCount(std::size_t count);
/// The next word of the line, which is shortened by it.
[[nodiscard]] std::string_view takeWord(std::string_view& line);
/// Reads a decimal comma too. Throws a `Refusal` for anything but a finite number.
[[nodiscard]] float numberFrom(std::string_view word);

}  // namespace merlon
