#include <Eigen/Geometry>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/base/text.h"
#include "core/formats/json/fields.h"
#include "core/formats/model/model_readers.h"
#include "core/formats/refusal.h"

namespace merlon {
namespace {

Eigen::Vector3f tripleIn(const JsonField& field) {
    const std::vector<JsonField> parts = field.list(3, 3);
    return Eigen::Vector3d(parts[0].number(), parts[1].number(), parts[2].number()).cast<float>();
}

class RigReader {
public:
    Rig read(JsonFields in, const Model& model, const std::vector<const std::string*>& groups) && {
        addBones(in["bones"].list(1, 256));
        for (const JsonField& field : in.find("animations") ? in["animations"].list(0, 256) : std::vector<JsonField>())
            addAnimation(JsonFields(field));
        in.finish();
        hang(model, groups);
        return std::move(rig_);
    }

private:
    /// Level by level from the roots, so that a lower number is never farther from them.
    void addBones(std::vector<JsonField> left) {
        while (!left.empty()) {
            const auto placed = static_cast<int>(rig_.nodes.size());
            std::string lost;
            for (const JsonField& field : std::exchange(left, {})) {
                JsonFields in(field);
                const auto parent = in.find("parent");
                const auto above = parent ? numbers_.find(lowerCase(trimmed(parent->text()))) : numbers_.end();
                if (parent && (above == numbers_.end() || above->second >= placed)) {
                    lost = parent->text();
                    left.push_back(field);
                } else {
                    addBone(in, parent ? above->second : -1);
                }
            }
            if (placed == std::ssize(rig_.nodes))
                throw Refusal("the parent \"" + lost + "\" is no bone, or hangs on its own child");
        }
    }

    void addBone(JsonFields& in, int parent) {
        const std::string name(trimmed(in["name"].text()));
        const auto number = static_cast<int>(rig_.nodes.size());
        if (!numbers_.try_emplace(lowerCase(name), number).second)
            throw Refusal("two bones are called \"" + name + '"');
        const Eigen::Vector3f at = pivots_.emplace_back(in.find("at") ? tripleIn(in["at"]) : Eigen::Vector3f::Zero());
        const Eigen::Vector3f shift = parent < 0 ? at : Eigen::Vector3f(at - pivots_[parent]);
        rig_.nodes.emplace_back(Rig::Node{name, parent}).parts[0] = {shift.x(), shift.y(), shift.z(), 0};
        rig_.joints.push_back({number, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x(), -at.y(), -at.z(), 1}});
        in.finish();
    }

    void addAnimation(JsonFields in) {
        Rig::Animation animation{in["name"].text()};
        std::map<std::pair<int, int>, std::map<float, Rig::Float4>> tracks;
        for (const JsonField& field : in["keys"].list(1, 100'000)) {
            JsonFields key(field);
            const auto bone = numbers_.find(lowerCase(trimmed(key["bone"].text())));
            if (bone == numbers_.end()) key["bone"].refuse("the name of a bone");
            const auto time = static_cast<float>(key["time"].number(3600));
            if (time < 0) key["time"].refuse("at least 0");
            animation.seconds = std::max(animation.seconds, time);
            if (const auto move = key.find("move")) {
                const Eigen::Vector3f to = tripleIn(*move) + Eigen::Vector3f(rig_.nodes[bone->second].parts[0].data());
                tracks[{bone->second, 0}][time] = {to.x(), to.y(), to.z(), 0};
            }
            if (key.find("turn") || !key.find("move")) {
                const Eigen::Vector3f angles = tripleIn(key["turn"]) * (std::numbers::pi_v<float> / 180);
                const auto about = [&](int axis) {
                    return Eigen::AngleAxisf(angles[axis], Eigen::Vector3f::Unit(axis));
                };
                const Eigen::Quaternionf turn = (about(2) * about(1) * about(0)).normalized();
                tracks[{bone->second, 1}][time] = {turn.x(), turn.y(), turn.z(), turn.w()};
            }
            key.finish();
        }
        in.finish();
        for (const auto& [target, keys] : tracks) {
            Rig::Channel& channel =
                animation.channels.emplace_back(Rig::Channel{target.first, target.second, /*stepped=*/false});
            for (const auto& [time, value] : keys) {
                channel.times.push_back(time);
                channel.values.push_back(value);
            }
        }
        rig_.animations.push_back(std::move(animation));
    }

    /// A group's line is one name with spaces in it, or several names, of which the last bone counts.
    [[nodiscard]] std::uint32_t boneOf(std::string_view line) const {
        if (const auto whole = numbers_.find(std::string(line)); whole != numbers_.end()) return whole->second;
        int bone = 0;
        for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line)) {
            if (const auto found = numbers_.find(std::string(word)); found != numbers_.end()) bone = found->second;
        }
        return bone;
    }

    void hang(const Model& model, const std::vector<const std::string*>& groups) {
        std::map<Float3, std::uint32_t> owners;
        for (std::size_t i = 0; i < model.indices.size(); ++i) {
            const std::uint32_t bone = boneOf(*groups[i / 3]);
            std::uint32_t& owner = owners.try_emplace(model.vertices[model.indices[i]].position, bone).first->second;
            owner = std::min(owner, bone);
        }
        for (const ModelVertex& vertex : model.vertices) rig_.influences.push_back({{owners[vertex.position]}});
    }

    Rig rig_{.isPlain = true};
    /// By name, in lower case.
    std::map<std::string, int> numbers_;
    std::vector<Eigen::Vector3f> pivots_;
};

}  // namespace

Result<Rig> readRig(std::string_view bytes, const Model& model, const std::vector<const std::string*>& groups) {
    return refusalsAsErrors([&] {
        const Json json = parseJson(decodedText(bytes));
        return RigReader().read(JsonFields(JsonField(json, "the file")), model, groups);
    });
}

}  // namespace merlon
