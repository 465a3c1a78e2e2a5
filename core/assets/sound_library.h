#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "core/base/result.h"

namespace merlon {

struct Sound {
    /// A whole WAV or Ogg Vorbis file, which both SDL and browsers decode. Empty when there is a problem.
    std::string bytes;
    std::string problem;
    /// The file on disk that it is, or is in.
    std::string file;
};

/// Sounds by their names in the resources, or by their paths. Each is read when first used. Safe on any thread.
class SoundLibrary {
public:
    struct Source {
        std::function<Result<std::string>()> read;
        std::string file;
    };
    /// By name, in lower case.
    using Listing = std::map<std::string, Source>;

    /// Nothing is listed until a name is asked for.
    void setSources(std::function<Listing()> list,
                    std::function<Result<std::string>(const std::string& path)> readFile) {
        list_ = std::move(list);
        readFile_ = std::move(readFile);
    }

    /// A path has an extension, and a name has none. It lives as long as the library.
    [[nodiscard]] const Sound& get(const std::string& name) const;
    [[nodiscard]] const Listing& listing() const;
    /// The paths that it has read or tried to.
    [[nodiscard]] std::vector<std::string> files() const;

private:
    std::function<Listing()> list_;
    std::function<Result<std::string>(const std::string&)> readFile_;
    mutable std::once_flag listed_;
    mutable Listing listing_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Sound> sounds_;
};

}  // namespace merlon
