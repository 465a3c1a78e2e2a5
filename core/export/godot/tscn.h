#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/sim/basics.h"

// The text of a Godot 4 scene.
namespace merlon::tscn {

/// Keys, each with its value as Godot writes it.
using Fields = std::vector<std::pair<std::string, std::string>>;

[[nodiscard]] std::string quoted(const std::string& text);
/// With a decimal point, so that Godot takes it for a float.
[[nodiscard]] std::string real(double number);
/// Such as `Color(1, 0.5, 0, 1)`.
[[nodiscard]] std::string made(const std::string& type, std::initializer_list<double> numbers);
[[nodiscard]] std::string array(const std::vector<std::string>& values);
[[nodiscard]] std::string texts(const std::vector<std::string>& all);
/// From the map's axes and units to Godot's.
[[nodiscard]] std::string pose(const sim::Transform& transform, double unitsPerMetre);

class Writer {
public:
    /// These two return the value by which a field names the resource. Equal ones are one.
    std::string external(const std::string& type, const std::string& path);
    std::string internal(const std::string& type, const Fields& fields);
    /// The root has no parent, and its children have ".".
    void node(const std::string& name, const std::string& type, const std::string& parent, const Fields& fields = {});
    void instance(const std::string& name, const std::string& scenePath);

    [[nodiscard]] std::string text() const;

private:
    std::string resource(const std::string& kind, const std::string& head, const Fields& fields, std::string& section);

    std::map<std::string, std::size_t> ids_;
    std::string externals_;
    std::string internals_;
    std::string nodes_;
};

}  // namespace merlon::tscn
