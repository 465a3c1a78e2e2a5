#include <charconv>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/formats/model/model_readers.h"
#include "core/formats/refusal.h"
#include "core/geometry/fill.h"
#include "core/geometry/pose.h"
#include "core/geometry/predicates.h"

namespace merlon {
namespace {

/// Calls `take(keyword, rest)` for each statement, and puts the line's number before any refusal.
template <class Take>
void eachStatement(std::string_view bytes, const Take& take) {
    const std::string text = decodedText(bytes);
    std::string joined;
    int number = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.size(), text.find_first_of("\r\n", at));
        joined += trimmed(std::string_view(text).substr(at, end - at));
        at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
        ++number;
        if (joined.ends_with('\\') && joined[0] != '#' && at < text.size()) {
            joined.back() = ' ';
            continue;
        }
        std::string_view rest = joined;
        const std::string keyword = lowerCase(takeWord(rest));
        try {
            take(keyword, trimmed(rest));
        } catch (const Refusal& refusal) {
            throw Refusal("line " + std::to_string(number) + ": " + refusal.what());
        }
        joined.clear();
    }
}

Float3 tripleFrom(std::string_view& rest) {
    return {numberFrom(takeWord(rest)), numberFrom(takeWord(rest)), numberFrom(takeWord(rest))};
}

/// Exporters write "nan", "inf" or Windows's "-1.#IND00" for what they have worked out of a collapsed face.
bool hasNoNumber(std::string_view rest) {
    const std::string lower = lowerCase(rest);
    return lower.find("nan") != std::string::npos || lower.find("in") != std::string::npos;
}

/// Without a comment, whose mark may also stand inside one of those words of Windows's.
std::string_view uncommented(std::string_view rest) {
    std::size_t mark = rest.find('#');
    while (mark != std::string_view::npos && rest.substr(0, mark).ends_with("1.")) mark = rest.find('#', mark + 1);
    return trimmed(rest.substr(0, mark));
}

Colour colourOfShares(const Float3& shares) {
    const auto byte = [](float share) {
        return static_cast<unsigned>(std::lround(std::clamp(share, 0.0F, 1.0F) * 255));
    };
    return rgb(byte(shares[0]), byte(shares[1]), byte(shares[2]));
}

std::string unquoted(std::string_view name) {
    return std::string(name.size() > 1 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2)
                                                                                    : name);
}

struct ObjMaterial {
    Colour colour = rgb(204, 204, 204);
    std::string picture;
    Float3 scale{1, 1, 1};
    Float3 offset{};
    bool clamps = false;
    float opacity = 1;

    /// One number is a grey. A colour that is given as a spectrum or in CIE XYZ is passed over.
    void readColour(std::string_view rest) {
        const std::string first = lowerCase(takeWord(rest));
        if (first == "spectral" || first == "xyz") return;
        const float red = numberFrom(first);
        colour =
            colourOfShares(trimmed(rest).empty() ? Float3{red, red, red}
                                                 : Float3{red, numberFrom(takeWord(rest)), numberFrom(takeWord(rest))});
    }

    /// Exporters that confuse opacity with transparency write 0 for what is opaque.
    void readOpacity(std::string_view rest) {
        const double share = parseNumber(rest).value_or(1);
        opacity = share > 0 && share < 1 ? static_cast<float>(share) : 1;
    }

    /// The options come first, and the rest of the line is the file's name, spaces and all.
    void readMap(std::string_view rest) {
        while (rest.starts_with('-')) {
            const std::string option = lowerCase(takeWord(rest));
            if (option == "-clamp") clamps = lowerCase(trimmed(rest)).starts_with("on");
            const int most = [&]() -> int {
                if (option == "-s" || option == "-o" || option == "-t") return 3;
                return option == "-mm" ? 2 : 1;
            }();
            for (int i = 0; i < most; ++i) {
                std::string_view ahead = rest;
                const std::optional<double> number = parseNumber(takeWord(ahead));
                if ((i > 0 && !number) || trimmed(ahead).empty()) break;
                if (option == "-s" || option == "-o")
                    (option == "-s" ? scale : offset).at(i) =
                        static_cast<float>(std::clamp(number.value_or(0), -1e6, 1e6));
                rest = ahead;
            }
            rest = trimmed(rest);
        }
        picture = unquoted(rest);
    }
};

/// Three places in the polygon for each of its triangles. One that is not flat or crosses itself becomes a fan.
std::vector<std::uint32_t> trianglesOf(const std::vector<Vector3>& polygon, const Vector3& normal) {
    std::vector<std::uint32_t> fan;
    for (std::uint32_t i = 2; i < polygon.size(); ++i) fan.insert(fan.end(), {0, i - 1, i});
    const auto facesFront = [&](std::size_t i) {
        return crossed(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]).dot(normal) > 0;
    };
    std::size_t good = 2;
    while (good < polygon.size() && facesFront(good)) ++good;
    if (good == polygon.size() || polygon.size() == 3) return fan;

    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    double size = 1e-30;
    for (const Vector3& corner : polygon) size = std::max(size, (corner - polygon[0]).norm());
    std::vector<Point> outline;
    std::unordered_map<Point, std::uint32_t> places;
    for (std::uint32_t i = polygon.size(); i-- > 0;) {
        const Vector3 local = (polygon[i] - polygon[0]) / size * 65536;
        const Point point = pointAt(local[(axis + 1) % 3], local[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1));
        if (outline.empty() || outline.back() != point) outline.push_back(point);
        places[point] = i;
    }
    if (outline.size() > 1 && outline.front() == outline.back()) outline.pop_back();
    if (outline.size() < 3) return fan;
    const Fill filled = fill(std::array{Outline(outline)});
    std::vector<std::uint32_t> corners;
    for (const std::uint32_t corner : filled.corners) {
        if (!places.contains(filled.points[corner])) return fan;
        corners.push_back(places[filled.points[corner]]);
    }
    return corners.empty() ? fan : corners;
}

class ObjReader {
public:
    explicit ObjReader(const ModelFiles& files) : files_(files) {}

    Model read(std::string_view bytes) {
        eachStatement(bytes, [this](const std::string& keyword, std::string_view rest) { take(keyword, rest); });
        for (const auto& [key, faces] : runs_) addPart(key.first, key.second, faces);
        std::vector<const std::string*> groups;
        for (const auto& [key, run] : runGroups_) groups.insert(groups.end(), run.begin(), run.end());
        for (std::uint32_t i = 0; i < groups.size(); ++i) {
            if (i == 0 || groups[i] != groups[i - 1]) model_.groups.push_back({*groups[i], 3 * i});
            model_.groups.back().indexCount += 3;
        }
        if (const Result<std::string> skeleton = files_.rigName.empty() ? Error() : files_.read(files_.rigName)) {
            Result<Rig> rig = readRig(*skeleton, model_, groups);
            rig ? void(model_.rig = *std::move(rig))
                : model_.warnings.push_back(rig.error().in(files_.rigName).message);
            warnOfIdleBones();
        }
        return std::move(model_);
    }

private:
    /// Indices from 0; -1 for none.
    struct Corner {
        int position;
        int coordinates;
        int normal;
        /// Its smoothing group, when it has no normal.
        int group;
        auto operator<=>(const Corner&) const = default;
    };

    void take(const std::string& keyword, std::string_view rest) {
        if (keyword == "f" || keyword.starts_with('v')) rest = uncommented(rest);
        if (keyword == "v") {
            ModelVertex& vertex = positions_.emplace_back(ModelVertex{tripleFrom(rest)});
            std::string_view ahead = rest;
            if (!takeWord(ahead).empty() && !takeWord(ahead).empty() && !takeWord(ahead).empty())
                vertex.colour = colourOfShares(tripleFrom(rest));
        } else if (keyword == "vn") {
            normals_.push_back(hasNoNumber(rest) ? Float3{} : tripleFrom(rest));
        } else if (keyword == "vt" && hasNoNumber(rest)) {
            coordinates_.emplace_back(0, 0);
        } else if (keyword == "vt") {
            const float u = numberFrom(takeWord(rest));
            coordinates_.emplace_back(u, trimmed(rest).empty() ? 0 : numberFrom(takeWord(rest)));
        } else if (keyword == "f") {
            addFace(rest);
        } else if (keyword == "s") {
            group_ =
                lowerCase(rest) == "on" ? 1 : static_cast<int>(std::clamp(parseNumber(rest).value_or(0), 0.0, 1e9));
        } else if (keyword == "g" || keyword == "o") {
            groupName_ = &*groupNames_.insert(lowerCase(unquoted(rest))).first;
        } else if (keyword == "usemtl") {
            material_ = lowerCase(unquoted(rest));
        } else if (keyword == "mtllib") {
            addLibraries(rest);
        }
    }

    static int indexFrom(std::string_view word, std::size_t count, const std::string& what) {
        int number = 0;
        if (std::from_chars(word.begin(), word.end(), number).ptr != word.end() || word.empty())
            throw Refusal('"' + std::string(word.substr(0, 40)) + "\" is not an index");
        const std::int64_t index = number < 0 ? static_cast<std::int64_t>(count) + number : number - 1;
        if (index < 0 || index >= static_cast<std::int64_t>(count))
            throw Refusal("a face uses " + what + " " + std::string(word) + ", but there are " + std::to_string(count));
        return static_cast<int>(index);
    }

    void addFace(std::string_view rest) {
        std::vector<Corner> corners;
        std::vector<Vector3> polygon;
        for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
            std::array<std::string_view, 3> parts;
            for (std::string_view& part : parts) {
                part = word.substr(0, word.find('/'));
                word.remove_prefix(std::min(word.size(), part.size() + 1));
            }
            const int normal =
                parts[2].empty() || normals_.empty() ? -1 : indexFrom(parts[2], normals_.size(), "normal");
            corners.push_back({indexFrom(parts[0], positions_.size(), "vertex"),
                               parts[1].empty() || coordinates_.empty()
                                   ? -1
                                   : indexFrom(parts[1], coordinates_.size(), "texture coordinate"),
                               normal, normal < 0 ? group_ : 0});
            polygon.push_back(vectorOf(positions_[corners.back().position].position));
        }
        // Some exporters write a loose edge or vertex as a face.
        if (corners.size() < 3) return;
        Vector3 normal = Vector3::Zero();
        for (std::size_t i = 2; i < polygon.size(); ++i)
            normal += crossed(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
        for (const Corner& corner : corners) {
            if (corner.group != 0)
                smoothed_.try_emplace({corner.position, corner.group}, Vector3::Zero()).first->second +=
                    normal.normalized();
        }
        std::vector<Corner>& run = runs_[{material_, corners[0].coordinates >= 0}];
        for (const std::uint32_t place : trianglesOf(polygon, normal)) run.push_back(corners[place]);
        runGroups_[{material_, corners[0].coordinates >= 0}].resize(run.size() / 3, groupName_);
        checkTriangleCount(triangles_ += corners.size() - 2);
    }

    /// One that moves nothing is likely to be misspelt.
    void warnOfIdleBones() {
        std::vector<bool> used(model_.rig.nodes.size());
        for (const Rig::Influence& influence : model_.rig.influences) used[influence.joints[0]] = true;
        for (std::size_t i = used.size(); i-- > 0;) {
            const Rig::Node& bone = model_.rig.nodes[i];
            if (used[i] && bone.parent >= 0) used[bone.parent] = true;
            if (!used[i])
                model_.warnings.push_back(files_.rigName + ": the bone \"" + bone.name +
                                          "\" has no group with vertices of its own");
        }
    }

    /// The line is one name with spaces in it, or else several names.
    void addLibraries(std::string_view rest) {
        const std::string whole = unquoted(rest);
        if (addLibrary(whole)) return;
        bool any = false;
        for (std::string_view name = takeWord(rest); !name.empty(); name = takeWord(rest))
            any |= addLibrary(unquoted(name));
        if (!any) model_.warnings.push_back("its materials " + whole + " cannot be read");
    }

    bool addLibrary(const std::string& name) {
        const Result<std::string> bytes = files_.read(name);
        if (!bytes) return false;
        const std::string folder = name.substr(0, name.find_last_of("/\\") + 1);
        ObjMaterial* material = nullptr;
        eachStatement(*bytes, [&](const std::string& keyword, std::string_view rest) {
            if (keyword == "newmtl") material = &materials_[lowerCase(unquoted(rest))];
            if (!material) return;
            // One bad colour must not cost the materials after it their textures.
            try {
                if (keyword == "kd") material->readColour(uncommented(rest));
            } catch (const Refusal& refusal) {
                model_.warnings.push_back(name + ": Kd: " + refusal.what());
            }
            if (keyword == "d") material->readOpacity(uncommented(rest));
            if (keyword != "map_kd") return;
            material->readMap(rest);
            if (!material->picture.empty() && material->picture[0] != '/') material->picture.insert(0, folder);
        });
        return true;
    }

    void addPart(const std::string& name, bool hasCoordinates, const std::vector<Corner>& corners) {
        const ObjMaterial& material = materials_[name];
        ModelPart part{.name = name,
                       .hasCoordinates = hasCoordinates,
                       .masked = true,
                       .firstIndex = static_cast<std::uint32_t>(model_.indices.size()),
                       .indexCount = static_cast<std::uint32_t>(corners.size())};
        part.opacity = material.opacity;
        const Wrap wrap = material.clamps ? Wrap::Clamp : Wrap::Repeat;
        if (!material.picture.empty()) part.texture = files_.texture(material.picture, model_, {.wrap = {wrap, wrap}});
        std::map<Corner, std::uint32_t> places;
        for (const Corner& corner : corners) {
            const auto [place, isNew] = places.try_emplace(corner, model_.vertices.size());
            model_.indices.push_back(place->second);
            if (!isNew) continue;
            ModelVertex& vertex = model_.vertices.emplace_back(positions_[corner.position]);
            if (!part.texture && vertex.colour == rgb(255, 255, 255)) vertex.colour = material.colour;
            if (corner.normal >= 0) vertex.normal = normals_[corner.normal];
            if (corner.group != 0) vertex.normal = floatsOf(smoothed_.at({corner.position, corner.group}));
            if (corner.coordinates < 0) continue;
            vertex.u = coordinates_[corner.coordinates].first * material.scale[0] + material.offset[0];
            vertex.v = 1 - (coordinates_[corner.coordinates].second * material.scale[1] + material.offset[1]);
        }
        model_.parts.push_back(std::move(part));
    }

    const ModelFiles& files_;
    Model model_;
    std::vector<ModelVertex> positions_;
    std::vector<Float3> normals_;
    std::vector<std::pair<float, float>> coordinates_;
    std::map<std::string, ObjMaterial> materials_;
    std::string material_;
    int group_ = 0;
    std::size_t triangles_ = 0;
    /// The corners of the triangles of each material, with texture coordinates and without.
    std::map<std::pair<std::string, bool>, std::vector<Corner>> runs_;
    /// The group of each of those triangles.
    std::map<std::pair<std::string, bool>, std::vector<const std::string*>> runGroups_;
    std::set<std::string> groupNames_{""};
    const std::string* groupName_ = &*groupNames_.begin();
    /// The sum of the faces' normals at each vertex in each smoothing group.
    std::map<std::pair<int, int>, Vector3> smoothed_;
};

}  // namespace

Result<Model> readObj(std::string_view bytes, const ModelFiles& files) {
    return refusalsAsErrors([&] { return ObjReader(files).read(bytes); });
}

}  // namespace merlon
