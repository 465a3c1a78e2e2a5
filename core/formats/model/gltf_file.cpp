#include "core/formats/model/gltf_file.h"

#include <nlohmann/json.hpp>
#include <set>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/json/fields.h"

namespace merlon {
namespace {

void checkRequiredExtensions(const Json& root) {
    static const std::set<std::string> supported{"KHR_texture_transform", "KHR_mesh_quantization", "EXT_texture_webp",
                                                 "EXT_mesh_gpu_instancing", "KHR_lights_punctual"};
    if (!root.is_object() || !root.contains("extensionsRequired")) return;
    for (const JsonField& extension : JsonField(root["extensionsRequired"], "extensionsRequired").list()) {
        const std::string name = extension.text();
        if (name.ends_with("_compression"))
            throw Refusal("it is compressed with " + name + "; export it without compression");
        // A model's own lamps and shine give way to the level's light, with or without an extension.
        if (!supported.contains(name) && !name.starts_with("KHR_materials_"))
            throw Refusal("it requires the extension " + name + ", which Merlon lacks; export it without that");
    }
}

/// tinygltf takes a plus in a file's name for a space, and knows no WebP in a data URI. Returns whether any was mended.
bool mendUris(Json& root) {
    constexpr std::string_view kWebp = "data:image/webp;";
    bool mended = false;
    for (const char* list : {"buffers", "images"}) {
        if (!root.is_object() || !root.contains(list) || !root[list].is_array()) continue;
        for (Json& entry : root[list]) {
            if (!entry.is_object() || !entry.contains("uri") || !entry["uri"].is_string()) continue;
            auto& uri = entry["uri"].get_ref<std::string&>();
            const std::size_t length = uri.size();
            if (uri.starts_with(kWebp)) uri.replace(0, kWebp.size(), "data:application/octet-stream;");
            for (std::size_t at = 0; !uri.starts_with("data:") && (at = uri.find('+', at)) != std::string::npos;)
                uri.replace(at, 1, "%2B");
            mended |= uri.size() != length;
        }
    }
    return mended;
}

/// The GLB with other JSON in its first chunk.
std::string withJsonChunk(std::string_view glb, std::string json) {
    const std::string_view rest = glb.substr(20 + ByteReader(glb, 12).u32());
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string out(glb.substr(0, 8));
    appendBytes<std::uint32_t>(out, 20 + json.size() + rest.size());
    appendBytes<std::uint32_t>(out, json.size());
    return out.append("JSON").append(json).append(rest);
}

tinygltf::FsCallbacks callbacksFor(ModelFiles& files) {
    tinygltf::FsCallbacks callbacks{};
    callbacks.user_data = &files;
    callbacks.FileExists = [](const std::string&, void*) { return true; };
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* error, const std::string& path,
                                 void* context) {
        const Result<std::string> bytes = static_cast<const ModelFiles*>(context)->read(path);
        if (bytes) out->assign(bytes->begin(), bytes->end());
        if (!bytes && error) *error = bytes.error().message;
        return bool(bytes);
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    return callbacks;
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, const ModelFiles& files) {
    const bool binary = bytes.starts_with("glTF");
    std::string text =
        binary ? std::string(ByteReader(bytes, 20).take(ByteReader(bytes, 12).u32())) : decodedText(bytes);
    // This also refuses JSON that is nested too deep for tinygltf's recursion.
    Json root = parseJson(text);
    checkRequiredExtensions(root);
    if (mendUris(root)) {
        text = binary ? withJsonChunk(bytes, root.dump()) : root.dump();
        bytes = text;
    }
    ModelFiles context = files;
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacksFor(context));
    // A picture in a buffer comes with a range that has not been checked, and is read later.
    const auto keep = [](tinygltf::Image* image, int index, std::string*, std::string*, int, int,
                         const unsigned char* data, int size, void* kept) {
        if (image->bufferView < 0) (*static_cast<std::map<int, std::string>*>(kept))[index].assign(data, data + size);
        return true;
    };
    loader.SetImageLoader(keep, &pictures);
    std::string error;
    std::string unheeded;
    try {
        const bool loaded =
            binary ? loader.LoadBinaryFromMemory(&model, &error, &unheeded,
                                                 reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size())
                   : loader.LoadASCIIFromString(&model, &error, &unheeded, text.data(), text.size(), "");
        if (!loaded) throw std::runtime_error(error.substr(0, error.find('\n')));
    } catch (const std::exception& failure) {
        throw Refusal(std::string("not valid glTF: ") + failure.what());
    }
}

}  // namespace merlon
