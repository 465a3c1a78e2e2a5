#include "core/formats/model/model_readers.h"

#include "core/base/text.h"
#include "core/formats/refusal.h"
#include "core/formats/registry.h"
#include "core/solids/modelling.h"

namespace merlon {

std::shared_ptr<const Texture> ModelFiles::texture(const std::string& name, Model& model,
                                                   const Sampling& sampling) const {
    return texture(name, read(name), model, sampling);
}

std::shared_ptr<const Texture> ModelFiles::texture(const std::string& name, const Result<std::string>& bytes,
                                                   Model& model, const Sampling& sampling) const {
    const auto decoded = bytes ? decode(*bytes, name.substr(name.rfind('.') + 1), sampling) : bytes.error();
    if (decoded) return *decoded;
    model.warnings.push_back(decoded.error().in("its texture " + name).message);
    return std::make_shared<Texture>(Texture::placeholder(decoded.error().message));
}

Result<Model> readScript(std::string_view bytes, const Parameters& parameters, const ModelFiles& files) {
    return solids::modelFrom(decodedText(bytes), parameters, [&](const std::string& name, Model& model) {
        // It lives as long as the assets, as the model does.
        if (files.textures && files.textures->contains(Name(name)))
            return std::shared_ptr<const Texture>(std::shared_ptr<void>(),
                                                  &files.textures->get(Name(name), TextureUse::Wall));
        if (name.find('.') == std::string::npos) return files.texture(name, Error{"no resource has it"}, model);
        const bool beside =
            name.find_first_of(":\\") == std::string::npos && name.find("..") == std::string::npos && name[0] != '/';
        return beside ? files.texture(name, model)
                      : files.texture(name, Error{"a script takes pictures only from its own folder"}, model);
    });
}

Result<Model> readModel(std::string_view bytes, std::string_view extension, const ModelFiles& files) {
    const Format format = formatOfExtension(extension);
    if (!isUsedAs(format, kModelFile)) return Error{"a model is " + extensionsInWords(kModelFile)};
    if (bytes.empty()) return Error{"the file is empty"};
    Result<Model> model = [&] {
        if (format == Format::Obj) return readObj(bytes, files);
        if (format == Format::Basic) return readScript(bytes, {}, files);
        return format == Format::Stl ? readStl(bytes) : readGltf(bytes, files);
    }();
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
