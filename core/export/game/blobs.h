#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/formats/json/fields.h"

namespace merlon {

/// Triangles whose vertices are each the same number of whole numbers.
struct WholeMesh {
    std::size_t columns = 0;
    std::vector<std::int32_t> values;
    std::vector<std::uint32_t> indices;

    [[nodiscard]] std::size_t vertexCount() const { return values.size() / columns; }
    /// Joins equal vertices, and puts all in the order that packs best.
    void weld();
};

/// The body of a game file. Each call adds to it, counts the bytes under a kind, and returns the JSON that finds them.
class Blobs {
public:
    /// Equal bytes are kept once.
    Json plain(const std::string& kind, const std::string& bytes);
    Json deflated(const std::string& kind, std::string_view bytes);
    Json mesh(const std::string& kind, const WholeMesh& mesh);

    struct Mark {
        std::size_t count;
        std::map<std::string, std::size_t> sizes;
    };
    [[nodiscard]] Mark mark() const { return {blobs_.size(), sizes_}; }
    /// Forgets what has been added since.
    void goBackTo(const Mark& mark) {
        blobs_.resize(mark.count);
        sizes_ = mark.sizes;
        std::erase_if(placesBySize_, [&](const auto& entry) { return entry.second >= mark.count; });
    }

    /// Moves the body to the end of the file.
    void appendTo(std::string& file) &&;
    [[nodiscard]] const std::map<std::string, std::size_t>& sizes() const { return sizes_; }

private:
    struct Blob {
        std::size_t offset = 0;
        std::string bytes;
    };
    [[nodiscard]] std::size_t length() const {
        return blobs_.empty() ? 0 : blobs_.back().offset + blobs_.back().bytes.size();
    }

    /// Apart, since one string would need its memory twice over whenever it grew.
    std::vector<Blob> blobs_;
    std::multimap<std::size_t, std::size_t> placesBySize_;
    std::map<std::string, std::size_t> sizes_;
};

/// A JSON list of numbers, each as a float would hold it to seven digits.
[[nodiscard]] Json jsonNumbers(const std::vector<double>& numbers);

}  // namespace merlon
