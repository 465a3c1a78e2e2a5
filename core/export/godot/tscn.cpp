#include "core/export/godot/tscn.h"

#include <cmath>

#include "core/base/text.h"
#include "core/export/model/glb_parts.h"

namespace merlon::tscn {
namespace {

std::string linesOf(const Fields& fields) {
    std::string lines;
    for (const auto& [key, value] : fields) lines.append(key).append(" = ").append(value) += '\n';
    return lines + '\n';
}

std::string joined(const std::vector<std::string>& values) {
    std::string all;
    for (const std::string& value : values) all += (all.empty() ? "" : ", ") + value;
    return all;
}

std::string digitsOf(double number) { return numberText(std::round(number * 1e5) / 1e5 + 0.0); }

}  // namespace

std::string quoted(const std::string& text) {
    std::string out = "\"";
    for (const char c : gltfText(text)) {
        if (c == '"' || c == '\\') out += '\\';
        out += c;
    }
    return out + '"';
}

std::string real(double number) {
    const std::string digits = digitsOf(number);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string made(const std::string& type, std::initializer_list<double> numbers) {
    std::vector<std::string> values;
    for (const double number : numbers) values.push_back(digitsOf(number));
    return type + '(' + joined(values) + ')';
}

std::string array(const std::vector<std::string>& values) { return '[' + joined(values) + ']'; }

std::string texts(const std::vector<std::string>& all) {
    std::vector<std::string> values;
    values.reserve(all.size());
    for (const std::string& text : all) values.push_back(quoted(text));
    return array(values);
}

std::string pose(const sim::Transform& transform, double unitsPerMetre) {
    const auto& [x, y, z, shift] = transform;
    const sim::Vec at = shift * (1 / unitsPerMetre);
    // Row by row. Godot's x, y and z are the map's x, z and -y.
    return made("Transform3D", {x.x, z.x, -y.x, x.z, z.z, -y.z, -x.y, -z.y, y.y, at.x, at.z, -at.y});
}

std::string Writer::resource(const std::string& kind, const std::string& head, const Fields& fields,
                             std::string& section) {
    const auto [known, isNew] = ids_.try_emplace(head + linesOf(fields), ids_.size() + 1);
    const std::string id = quoted(std::to_string(known->second));
    if (isNew) section += '[' + head + " id=" + id + "]\n" + linesOf(fields);
    return kind + '(' + id + ')';
}

std::string Writer::external(const std::string& type, const std::string& path) {
    return resource("ExtResource", "ext_resource type=" + quoted(type) + " path=" + quoted(path), {}, externals_);
}

std::string Writer::internal(const std::string& type, const Fields& fields) {
    return resource("SubResource", "sub_resource type=" + quoted(type), fields, internals_);
}

void Writer::node(const std::string& name, const std::string& type, const std::string& parent, const Fields& fields) {
    nodes_ += "[node name=" + quoted(name) + " type=" + quoted(type) +
              (parent.empty() ? "" : " parent=" + quoted(parent)) + "]\n" + linesOf(fields);
}

void Writer::instance(const std::string& name, const std::string& scenePath) {
    nodes_ += "[node name=" + quoted(name) + " parent=\".\" instance=" + external("PackedScene", scenePath) + "]\n\n";
}

std::string Writer::text() const { return "[gd_scene format=3]\n\n" + externals_ + internals_ + nodes_; }

}  // namespace merlon::tscn
