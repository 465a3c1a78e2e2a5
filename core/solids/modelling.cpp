#include "core/solids/modelling.h"

#include "core/script/machine.h"

namespace merlon {
namespace solids {
namespace {

using script::Datum;
using Kind = Recipe::Kind;
using Arguments = std::span<const Datum>;

enum Modelling {
    kBox,
    kCylinder,
    kCone,
    kSphere,
    kExtrude,
    kUnion,
    kDifference,
    kIntersection,
    kMove,
    kRotate,
    kScale,
    kMirror,
    kColour,
    kTexture,
    kColor
};

Vector3 pointOf(const Datum& datum) { return Vector3(std::get<script::Numbers>(datum).data()); }

Matrix3 turnAbout(int axis, double degrees) {
    const int one = (axis + 1) % 3;
    const int other = (axis + 2) % 3;
    Matrix3 turn = Matrix3::Identity();
    turn(one, one) = turn(other, other) = script::cosine(degrees);
    turn(other, one) = script::sine(degrees);
    turn(one, other) = -turn(other, one);
    return turn;
}

/// Keeps the recipes of a script's solids. Nothing is carved until the script has ended.
class Workshop {
public:
    Result<Datum> call(std::size_t word, Arguments arguments) {
        const Result<std::uint32_t> made = [&]() -> Result<std::uint32_t> {
            if (word <= kExtrude) return primitive(word, arguments);
            if (word <= kIntersection) return boolean(word, arguments);
            return changed(word == kColor ? std::size_t{kColour} : word, arguments);
        }();
        if (!made) return made.error();
        if (recipes.size() > 100'000 || kept_ > 1'000'000)
            return Error{"the script makes more than the limit of 100,000 solids or 1,000,000 faces"};
        const Size& size = sizes_[*made];
        if (size.parts > 2000 || size.faces > 50'000 || size.steps > 100'000)
            return Error{"the solid has more than the limit of 2,000 parts, 50,000 faces or 100,000 steps"};
        return Datum(script::Handle{*made});
    }

    std::vector<Recipe> recipes;

private:
    /// With a solid counted as often as it is used.
    struct Size {
        std::size_t parts;
        std::size_t faces;
        std::size_t steps;
    };

    std::uint32_t add(Recipe recipe) {
        Size size{recipe.kind == Kind::Convex, recipe.convex.faces.size(), 1};
        const auto include = [&](const Size& other) {
            size = {size.parts + other.parts, size.faces + other.faces, size.steps + other.steps};
        };
        if (recipe.kind != Kind::Convex) include(sizes_[recipe.first]);
        if (recipe.kind > Kind::Convex && recipe.kind < Kind::Moved) include(sizes_[recipe.second]);
        kept_ += recipe.convex.faces.size();
        sizes_.push_back(size);
        recipes.push_back(std::move(recipe));
        return recipes.size() - 1;
    }

    Result<std::uint32_t> extruded(const script::Numbers& outline, double height) {
        if (outline.size() < 6 || outline.size() > 2000 || outline.size() % 2 != 0)
            return Error{"an outline has an x and a y for each of 3 to 1,000 corners"};
        if (std::any_of(outline.begin(), outline.end(), [](double along) { return std::abs(along) > kRange; }))
            return Error{"the outline reaches past the limit of 16,384 units from the origin"};
        std::optional<std::uint32_t> whole;
        for (Convex& prism : extrusion(outline, height)) {
            const std::uint32_t piece = add({.convex = std::move(prism)});
            whole = whole ? add({Kind::Union, *whole, piece}) : piece;
        }
        if (!whole) return Error{"the outline encloses nothing"};
        return *whole;
    }

    Result<std::uint32_t> primitive(std::size_t word, Arguments arguments) {
        const auto number = [&](std::size_t i) { return std::get<double>(arguments[i]); };
        if (word == kExtrude) return extruded(std::get<script::Numbers>(arguments[0]), number(1));
        const Vector3 from = pointOf(arguments[0]);
        if (word == kBox) return add({.convex = box(from, pointOf(arguments[1]))});
        const std::size_t last = [&]() -> std::size_t {
            if (word == kSphere) return 1;
            return word == kCylinder ? 2 : 3;
        }();
        const double sides = arguments.size() > last + 1 ? number(last + 1) : 16;
        const double radius = number(std::min<std::size_t>(last, 2));
        if (sides < 3 || sides > 64 || sides != std::floor(sides))
            return Error{"the sides are a whole number from 3 to 64"};
        if (radius < 0 || number(last) < 0 || radius + number(last) == 0) return Error{"a radius must be above 0"};
        if (word == kSphere) return add({.convex = sphere(from, radius, static_cast<int>(sides))});
        if (from == pointOf(arguments[1])) return Error{"its two ends are in one place"};
        return add({.convex = frustum(from, pointOf(arguments[1]), radius, number(last), static_cast<int>(sides))});
    }

    std::uint32_t boolean(std::size_t word, Arguments arguments) {
        const Kind kind = [&]() -> Kind {
            if (word == kUnion) return Kind::Union;
            return word == kDifference ? Kind::Difference : Kind::Intersection;
        }();
        std::uint32_t whole = std::get<script::Handle>(arguments[0]).number;
        for (const Datum& other : arguments.subspan(1))
            whole = add({kind, whole, std::get<script::Handle>(other).number});
        return whole;
    }

    Result<std::uint32_t> changed(std::size_t word, Arguments arguments) {
        Recipe recipe{word < kColour ? Kind::Moved : Kind::Painted, std::get<script::Handle>(arguments[0]).number};
        if (word >= kColour) {
            const auto& text = std::get<std::string>(arguments[1]);
            if (word == kColour && !(recipe.colour = parseColour(text)))
                return Error{"a colour is written as \"#rrggbb\""};
            if (word == kTexture && (text.empty() || text.size() > 255))
                return Error{"a texture's name has 1 to 255 characters"};
            if (word == kTexture) recipe.texture = text;
            return add(std::move(recipe));
        }
        const auto* one = std::get_if<double>(&arguments[1]);
        const auto* three = std::get_if<script::Numbers>(&arguments[1]);
        if (!one && (!three || three->size() != 3)) return Error{"argument 2 must be a number or a vector of three"};
        const Vector3 by = [&]() -> Vector3 {
            if (!one) return pointOf(arguments[1]);
            return word == kScale ? Vector3(*one, *one, *one) : Vector3(0, 0, *one);
        }();
        if (word == kScale && by.prod() == 0) return Error{"a solid cannot be scaled by 0"};
        if (word == kMirror && by.isZero(0)) return Error{"a mirror needs a direction"};
        if (word == kMove) recipe.shift = by;
        if (word == kRotate) recipe.axes = turnAbout(2, by.z()) * turnAbout(1, by.y()) * turnAbout(0, by.x());
        if (word == kScale) recipe.axes = by.asDiagonal();
        if (word == kMirror) recipe.axes -= 2 * by * by.transpose() / by.squaredNorm();
        return add(std::move(recipe));
    }

    std::vector<Size> sizes_;
    std::size_t kept_ = 0;
};

}  // namespace

script::Vocabulary modellingWords() {
    static constexpr std::array<script::Word, 15> kWords{{{"csgaabb", "pp"},
                                                          {"csgcylinder", "ppn|n"},
                                                          {"csgcone", "ppnn|n"},
                                                          {"csgsphere", "pn|n"},
                                                          {"csgextrude", "vn"},
                                                          {"csgunion", "s*"},
                                                          {"csgdiff", "s*"},
                                                          {"csgintersect", "s*"},
                                                          {"csgmove", "sp"},
                                                          {"csgrotate", "sa"},
                                                          {"csgscale", "sa"},
                                                          {"csgmirror", "sp"},
                                                          {"csgcolour", "st"},
                                                          {"csgtexture", "st"},
                                                          {"csgcolor", "st"}}};
    return kWords;
}

Result<Model> modelFrom(std::string_view source, const Parameters& parameters, const TextureFinder& findTexture) {
    const Result<script::Program> program = script::compile(source, modellingWords());
    if (!program) return program.error();
    Workshop workshop;
    Extras defaults;
    const auto parameter = [&](const std::string& name, Datum fallback) -> Result<Datum> {
        const auto* text = std::get_if<std::string>(&fallback);
        if (!text && !std::holds_alternative<double>(fallback))
            return Error{"a PARAM is a number or text, not " + script::kindOf(fallback)};
        if (std::any_of(name.begin(), name.end(), [](unsigned char c) { return c == '$' || c > 127; }))
            return Error{"a PARAM's name has only the letters a to z, digits and underscores"};
        if (!defaults.find(name)) defaults.set(name, text ? Value(*text) : Value(std::get<double>(fallback)));
        const auto given = parameters.find(name);
        if (given == parameters.end()) return fallback;
        if (const std::optional<double> number = numberIn(given->second); number && !text) return Datum(*number);
        return text && std::holds_alternative<std::string>(given->second) ? Datum(std::get<std::string>(given->second))
                                                                          : fallback;
    };
    script::Memory memory;
    script::Machine machine(
        *program, memory,
        {[&](std::size_t word, Arguments arguments) { return workshop.call(word, arguments); }, parameter});
    const Result<Datum> returned = machine.run();
    if (!returned) return returned.error();
    const auto* solid = std::get_if<script::Handle>(&*returned);
    if (!solid)
        return script::errorAt(machine.place(),
                               "the script must RETURN a solid, and gives " + script::kindOf(*returned));
    const Result<Boundary> boundary = boundaryOf(workshop.recipes, solid->number);
    if (!boundary) return script::errorAt(machine.place(), boundary.error().message);
    Model model = stitched(*boundary, findTexture);
    if (model.indices.empty()) return script::errorAt(machine.place(), "the solid is empty");
    model.parameters = std::move(defaults);
    return model;
}

}  // namespace solids

}  // namespace merlon
