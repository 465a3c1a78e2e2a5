#include "core/formats/merlon/instance_records.h"

#include "core/base/text.h"
#include "core/formats/merlon/record_fields.h"
#include "core/formats/refusal.h"

namespace merlon {

JsonLine instanceLine(InstanceId id, const PrefabInstance& instance) {
    JsonLine line;
    line.id("id", id).text("file", instance.file).raw("at", jsonPoint(instance.place.shift));
    line.number("angle", instance.place.angle).flag("mirrored", instance.place.mirrored);
    if (instance.place.scale != 1) line.number("scale", instance.place.scale);
    line.text("stamp", instance.stamp).text("fingerprint", instance.fingerprint);
    std::vector<std::string> tags;
    for (const auto& [tag, own] : instance.identities.tags)
        tags.push_back(jsonList({std::to_string(tag.first), std::to_string(tag.second), std::to_string(own)}));
    std::vector<std::string> names;
    for (const auto& [name, own] : instance.identities.names)
        names.push_back(jsonList({jsonText(name), jsonText(own)}));
    if (!tags.empty()) line.raw("tags", jsonList(tags));
    if (!names.empty()) line.raw("names", jsonList(names));
    return line;
}

void addInstance(const JsonField& json, Level& level) {
    JsonFields in(json);
    const InstanceId id(idNumberFrom(in["id"]));
    if (level.instances.contains(id)) throw Refusal("instance " + std::to_string(id.value) + ": the id is used twice");
    PrefabInstance instance{.file = in["file"].text(), .place = {.shift = in["at"].point()}};
    in.read("angle", instance.place.angle);
    in.read("mirrored", instance.place.mirrored);
    in.read("scale", instance.place.scale);
    if (!(instance.place.scale > 0)) in["scale"].refuse("above 0");
    in.read("stamp", instance.stamp);
    in.read("fingerprint", instance.fingerprint);
    const auto each = [&](std::string_view key) { return in.find(key) ? in[key].list() : std::vector<JsonField>(); };
    for (const JsonField& entry : each("tags")) {
        const std::vector<JsonField> numbers = entry.list(3, 3);
        instance.identities.tags[{numbers[0].whole(), numbers[1].whole()}] = numbers[2].whole();
    }
    for (const JsonField& entry : each("names")) {
        const std::vector<JsonField> names = entry.list(2, 2);
        instance.identities.names[names[0].text()] = names[1].text();
    }
    in.finish();
    level.instances.put(id, std::move(instance));
}

}  // namespace merlon
