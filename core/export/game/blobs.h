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
        std::size_t length;
        std::map<std::string, std::size_t> sizes;
    };
    [[nodiscard]] Mark mark() const { return {bytes_.size(), sizes_}; }
    /// Forgets what has been added since.
    void goBackTo(const Mark& mark) {
        bytes_.resize(mark.length);
        sizes_ = mark.sizes;
        std::erase_if(offsetsBySize_, [&](const auto& entry) { return entry.second >= mark.length; });
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] const std::map<std::string, std::size_t>& sizes() const { return sizes_; }

private:
    std::string bytes_;
    std::multimap<std::size_t, std::size_t> offsetsBySize_;
    std::map<std::string, std::size_t> sizes_;
};

/// A JSON list of numbers, each as a float would hold it to seven digits.
[[nodiscard]] Json jsonNumbers(const std::vector<double>& numbers);

}  // namespace merlon
