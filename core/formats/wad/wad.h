#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/level/level.h"

namespace merlon {

/// A WAD file's directory over its bytes. Copies share the bytes.
class Wad {
public:
    struct Entry {
        /// In upper case.
        std::string name;
        std::string_view bytes;
    };
    /// A run of lumps that is one map, from the marker that names it.
    struct Map {
        std::string name;
        MapFormat format;
        std::size_t first;
        std::size_t count;
    };

    Wad() = default;
    [[nodiscard]] static bool looksLikeOne(std::string_view bytes) {
        return bytes.starts_with("IWAD") || bytes.starts_with("PWAD");
    }
    [[nodiscard]] static Result<Wad> parse(std::string bytes);

    /// A whole game, rather than a patch for one.
    [[nodiscard]] bool isGame() const { return bytes_ && bytes_->starts_with("IWAD"); }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    /// Keeps the entries' bytes alive.
    [[nodiscard]] const std::shared_ptr<const std::string>& storage() const { return bytes_; }
    /// The last lump of that name, as an engine would pick; null for none.
    [[nodiscard]] const Entry* find(std::string_view name) const;
    [[nodiscard]] std::vector<Map> maps() const;
    /// The last map of that name in any letter case, as an engine would pick; without a name, the first map.
    [[nodiscard]] Result<Map> findMap(std::string_view name) const;
    [[nodiscard]] std::span<const Entry> lumpsOf(const Map& map) const {
        return std::span(entries_).subspan(map.first, map.count);
    }

    /// With another name for the lump at that place.
    [[nodiscard]] Wad renamed(std::size_t place, const std::string& name) const {
        Wad copy = *this;
        copy.entries_.at(place).name = name;
        return copy;
    }
    /// Without that run of lumps.
    [[nodiscard]] Wad without(std::size_t first, std::size_t count) const;
    /// The bytes of this WAD with the map, whose first lump names it, in place of its namesake or else after the other
    /// lumps, and then with `last`.
    [[nodiscard]] std::string withMap(const std::vector<Lump>& map, const std::vector<Lump>& last = {}) const;

private:
    [[nodiscard]] std::string bytesOf(const std::vector<Entry>& lumps) const;

    std::shared_ptr<const std::string> bytes_;
    std::vector<Entry> entries_;
};

/// Whether a node builder makes lumps of that name.
[[nodiscard]] bool isNodeLump(std::string_view name);

}  // namespace merlon
