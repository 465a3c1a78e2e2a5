#include "core/formats/pk3/pk3.h"

#include <lzma.h>
#include <zip.h>

#include <cstdlib>
#include <cstring>
#include <mutex>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/registry.h"

namespace merlon {
namespace {

/// Debian's libzip is built without LZMA. In a zip the stream follows a version, and its settings with their length.
Result<std::string> unpackedLzma(std::string_view packed, std::size_t size) {
    constexpr std::size_t kHead = 4;
    constexpr std::size_t kSettings = 5;
    const Error damaged{"it is damaged in its archive"};
    const auto* data = reinterpret_cast<const std::uint8_t*>(packed.data());
    std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, nullptr}, {LZMA_VLI_UNKNOWN, nullptr}}};
    if (packed.size() < kHead + kSettings ||
        lzma_properties_decode(filters.data(), nullptr, data + kHead, kSettings) != LZMA_OK)
        return damaged;
    const std::unique_ptr<lzma_options_lzma, decltype(&std::free)> settings(
        static_cast<lzma_options_lzma*>(filters[0].options), std::free);
    // No dictionary needs to be larger than the file, whatever the file asks for.
    settings->dict_size = std::min<std::size_t>(settings->dict_size, std::max<std::size_t>(size, LZMA_DICT_SIZE_MIN));
    std::string bytes(size, '\0');
    lzma_stream stream = LZMA_STREAM_INIT;
    if (lzma_raw_decoder(&stream, filters.data()) != LZMA_OK) return damaged;
    stream.next_in = data + kHead + kSettings;
    stream.avail_in = packed.size() - kHead - kSettings;
    stream.next_out = reinterpret_cast<std::uint8_t*>(bytes.data());
    stream.avail_out = size;
    while (stream.avail_out > 0 && lzma_code(&stream, LZMA_RUN) == LZMA_OK) continue;
    const bool isWhole = stream.avail_out == 0;
    lzma_end(&stream);
    return isWhole ? Result<std::string>(std::move(bytes)) : damaged;
}

/// The one folder, with its slash, that a mod has been zipped up in; empty when the mod lies at the root.
std::string topFolderOf(const std::vector<std::string>& paths) {
    std::string top;
    bool holdsMod = false;
    for (const std::string& path : paths) {
        if (path.starts_with("__MACOSX/")) continue;
        if (top.empty()) top = path.substr(0, path.find('/') + 1);
        if (top.empty() || !path.starts_with(top)) return {};
        const std::string inner = path.substr(top.size());
        holdsMod |= Archive::isInPictureFolder(inner) || Archive::isModLump(inner) || !pk3MapNameOf(inner).empty();
    }
    return holdsMod && !Archive::isInPictureFolder(top) ? top : std::string();
}

class Zip {
public:
    explicit Zip(std::string bytes) : bytes_(std::move(bytes)) {}

    Status open(int flags = ZIP_RDONLY) {
        zip_error_t error;
        zip_error_init(&error);
        // When it writes, libzip 1.7 frees the old bytes even if they were only lent, so it is given a copy to keep.
        void* copy = flags == ZIP_RDONLY || bytes_.empty() ? nullptr : std::malloc(bytes_.size());
        if (copy) std::memcpy(copy, bytes_.data(), bytes_.size());
        const void* data = flags == ZIP_RDONLY ? bytes_.data() : copy;
        zip_source_t* source = zip_source_buffer_create(data, bytes_.size(), copy ? 1 : 0, &error);
        if (source) zip_.reset(zip_open_from_source(source, flags, &error));
        source_ = source;
        if (!zip_) zip_source_free(source);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        return zip_ ? Status() : Error{"the archive is damaged or truncated: " + cause};
    }

    [[nodiscard]] std::vector<std::string> paths() const {
        std::vector<std::string> all;
        for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
            const char* name = zip_get_name(zip_.get(), i, 0);
            all.emplace_back(name ? name : "");
            std::replace(all.back().begin(), all.back().end(), '\\', '/');
        }
        return all;
    }

    /// Unpacked, as the archive claims.
    [[nodiscard]] std::size_t sizeOf(std::size_t index) const {
        zip_stat_t facts;
        return zip_stat_index(zip_.get(), index, 0, &facts) == 0
                   ? std::min<zip_uint64_t>(facts.size, kLargestResourceFile + 1)
                   : 0;
    }

    Result<std::string> read(std::size_t index) {
        const std::lock_guard lock(mutex_);
        zip_stat_t facts;
        if (zip_stat_index(zip_.get(), index, 0, &facts) != 0) return Error{zip_strerror(zip_.get())};
        if (facts.size > kLargestResourceFile) {
            return Error{"it unpacks to more than the limit of " + std::to_string(kLargestResourceFile >> 20) + " MiB"};
        }
        const bool isLzma = facts.comp_method == ZIP_CM_LZMA;
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            zip_fopen_index(zip_.get(), index, isLzma ? ZIP_FL_COMPRESSED : 0), zip_fclose);
        if (!file) return Error{zip_strerror(zip_.get())};
        std::string bytes(isLzma ? std::min<std::size_t>(facts.comp_size, bytes_.size()) : facts.size, '\0');
        if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
            return Error{"it is damaged in its archive"};
        return isLzma ? unpackedLzma(bytes, facts.size) : bytes;
    }

    /// Replaces the file with that index, or adds one. The content must last until the archive is closed.
    Status put(std::optional<std::size_t> index, const std::string& path, std::string_view content) {
        zip_source_t* added = zip_source_buffer(zip_.get(), content.data(), content.size(), 0);
        if ((index ? zip_file_replace(zip_.get(), *index, added, 0)
                   : zip_file_add(zip_.get(), path.c_str(), added, ZIP_FL_ENC_UTF_8)) < 0) {
            zip_source_free(added);
            return Error{zip_strerror(zip_.get())};
        }
        // It would otherwise be packed as the old one was, which libzip may not be able to do.
        if (index) zip_set_file_compression(zip_.get(), *index, ZIP_CM_DEFLATE, 0);
        return {};
    }

    /// Gives the archive's new bytes.
    Result<std::string> close() {
        zip_source_keep(source_);
        const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> written(source_, zip_source_free);
        if (zip_close(zip_.get()) != 0) return Error{zip_strerror(zip_.get())};
        std::ignore = zip_.release();
        zip_stat_t facts;
        if (zip_source_stat(source_, &facts) != 0 || zip_source_open(source_) != 0) return Error{"it cannot be packed"};
        std::string bytes(facts.size, '\0');
        const bool isWhole = zip_source_read(source_, bytes.data(), bytes.size()) == std::ssize(bytes);
        zip_source_close(source_);
        return isWhole ? Result<std::string>(std::move(bytes)) : Error{"it cannot be packed"};
    }

private:
    std::string bytes_;
    /// Owned by the archive.
    zip_source_t* source_ = nullptr;
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
    std::mutex mutex_;
};

}  // namespace

Result<Archive> readPk3(std::string bytes) {
    const auto zip = std::make_shared<Zip>(std::move(bytes));
    if (const Status opened = zip->open(); !opened) return opened.error();
    std::vector<std::string> paths = zip->paths();
    const std::string top = topFolderOf(paths);
    for (std::string& path : paths) path.erase(0, path.starts_with(top) ? top.size() : 0);
    const bool loose = std::none_of(paths.begin(), paths.end(), Archive::isInPictureFolder);
    if (paths.size() > kMostResourceFiles)
        return Error{"the archive has more than the limit of " + counted(kMostResourceFiles, "file")};
    const auto isWad = [&](std::size_t i) {
        return paths[i].find('/') == std::string::npos && formatOf(paths[i]) == Format::Wad;
    };
    std::size_t wadBytes = 0;
    for (std::size_t i = 0; i < paths.size(); ++i) wadBytes += isWad(i) ? zip->sizeOf(i) : 0;
    if (wadBytes > kLargestResourceFile)
        return Error{"its WADs unpack to more than the limit of " + std::to_string(kLargestResourceFile >> 20) +
                     " MiB"};
    Archive archive;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!isWad(i)) {
            archive.add(paths[i], loose, [zip, i] { return zip->read(i); });
            continue;
        }
        Result<std::string> inner = zip->read(i);
        const Result<Wad> wad = inner ? Wad::parse(*std::move(inner)) : inner.error();
        if (!wad) return wad.error().in(paths[i]);
        archive.add(*wad);
    }
    return archive;
}

std::string pk3MapNameOf(const std::string& path) {
    constexpr std::string_view kFolder = "maps/";
    const bool isMap =
        lowerCase(path).starts_with(kFolder) && path.rfind('/') + 1 == kFolder.size() && formatOf(path) == Format::Wad;
    return isMap ? upperCase(path.substr(kFolder.size(), path.rfind('.') - kFolder.size())) : std::string();
}

Result<std::string> pk3WithMap(std::string bytes, const std::string& name, std::string_view wad,
                               const std::map<std::string, std::string>& more) {
    const bool isNew = bytes.empty();
    Zip zip(std::move(bytes));
    if (const Status opened = zip.open(isNew ? ZIP_TRUNCATE : 0); !opened) return opened.error();
    const std::vector<std::string> paths = zip.paths();
    const std::string top = topFolderOf(paths);
    std::optional<std::size_t> index;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (paths[i].starts_with(top) && pk3MapNameOf(paths[i].substr(top.size())) == name) index = i;
    }
    for (const auto& [path, content] : more) {
        const auto isSame = [wanted = lowerCase(top + path)](const std::string& own) {
            return lowerCase(own) == wanted;
        };
        if (std::any_of(paths.begin(), paths.end(), isSame)) continue;
        if (const Status added = zip.put(std::nullopt, top + path, content); !added) return added.error();
    }
    if (const Status added = zip.put(index, top + "maps/" + name + ".wad", wad); !added) return added.error();
    return zip.close();
}

}  // namespace merlon
