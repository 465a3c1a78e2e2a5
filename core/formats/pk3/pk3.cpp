#include "core/formats/pk3/pk3.h"

#include <zip.h>

#include <mutex>

#include "core/base/text.h"
#include "core/formats/registry.h"

namespace merlon {
namespace {

class Zip {
public:
    explicit Zip(std::string bytes) : bytes_(std::move(bytes)) {}

    Status open() {
        zip_error_t error;
        zip_error_init(&error);
        zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, &error);
        if (source) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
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
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), index, 0),
                                                                      zip_fclose);
        if (!file) return Error{zip_strerror(zip_.get())};
        std::string bytes(facts.size, '\0');
        if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
            return Error{"it is damaged in its archive"};
        return bytes;
    }

private:
    std::string bytes_;
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
    std::mutex mutex_;
};

}  // namespace

Result<Archive> readPk3(std::string bytes) {
    const auto zip = std::make_shared<Zip>(std::move(bytes));
    if (const Status opened = zip->open(); !opened) return opened.error();
    const std::vector<std::string> paths = zip->paths();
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

}  // namespace merlon
