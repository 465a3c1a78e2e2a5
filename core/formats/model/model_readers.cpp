#include "core/formats/model/model_readers.h"

#include "core/base/text.h"
#include "core/formats/refusal.h"

namespace merlon {

std::shared_ptr<const Texture> ModelFiles::texture(const std::string& name, Model& model) const {
    return texture(name, read(name), model);
}

std::shared_ptr<const Texture> ModelFiles::texture(const std::string& name, const Result<std::string>& bytes,
                                                   Model& model) const {
    const auto decoded = bytes ? decode(*bytes, name.substr(name.rfind('.') + 1)) : bytes.error();
    if (decoded) return *decoded;
    model.warnings.push_back(decoded.error().in("its texture " + name).message);
    return std::make_shared<Texture>(Texture::placeholder(decoded.error().message));
}

bool isModelExtension(std::string_view extension) {
    return extension == "obj" || extension == "stl" || extension == "gltf" || extension == "glb";
}

Result<Model> readModel(std::string_view bytes, std::string_view extension, const ModelFiles& files) {
    if (!isModelExtension(extension)) return Error{"a model is .obj, .stl, .gltf or .glb"};
    if (bytes.empty()) return Error{"the file is empty"};
    Result<Model> model = extension == "obj"   ? readObj(bytes, files)
                          : extension == "stl" ? readStl(bytes)
                                               : readGltf(bytes, files);
    if (model && model->indices.empty()) return Error{"the model has no faces"};
    return model;
}

void checkTriangleCount(std::size_t count) {
    if (count > Model::kMostTriangles)
        throw Refusal("the model has more than the limit of " + counted(Model::kMostTriangles, "triangle"));
}

std::string_view takeWord(std::string_view& line) {
    constexpr std::string_view kSpace(" \t\r\n\f\v\0\x1A", 8);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(kSpace)));
    const std::string_view word = line.substr(0, line.find_first_of(kSpace));
    line.remove_prefix(word.size());
    return word;
}

float numberFrom(std::string_view word) {
    std::optional<double> number = parseNumber(word);
    if (const std::size_t comma = word.find(','); !number && comma != std::string_view::npos)
        number = parseNumber(std::string(word).replace(comma, 1, "."));
    if (number && std::abs(*number) < 1e30) return static_cast<float>(*number);
    if (word.empty()) throw Refusal("a number is missing");
    throw Refusal('"' + std::string(word.substr(0, 40)) + (number ? "\" is too large" : "\" is not a number"));
}

}  // namespace merlon
