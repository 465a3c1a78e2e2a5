#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <iostream>

#include "app/cli/commands.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/storage/games.h"

namespace {

using merlon::cli::Arguments;

constexpr int kRefused = 2;

CLI::App* addCommand(CLI::App& app, const std::string& name, const std::string& purpose, Arguments& arguments) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_option("--map", arguments.open.map, "Which map of a WAD or PK3; the first by default")
        ->type_name("NAME");
    command
        ->add_option("--game", arguments.open.game,
                     "The game that the level is for, or is translated for: " + merlon::listed(merlon::gameNames(), 30))
        ->type_name("NAME");
    command->add_option("--acc", arguments.acc, "The program that compiles a map's ACS before the level is written")
        ->type_name("PROGRAM");
    command->add_option("--resources", arguments.open.resources, "A WAD, PK3 or folder of textures; later ones win")
        ->type_name("PATH")
        ->allow_extra_args(false);
    command
        ->add_option("--trust", arguments.open.trusted, "A folder or file that an export may embed, wherever it lies")
        ->type_name("PATH")
        ->check(CLI::ExistingPath)
        ->allow_extra_args(false);
    const auto setFormat = [&arguments](const std::string& text) {
        const auto& names = merlon::kMapFormatNames;
        const auto* found = std::find(names.begin(), names.end(), merlon::lowerCase(text));
        if (found == names.end()) throw CLI::ValidationError("--format", text + " is not doom, hexen or udmf");
        arguments.format = static_cast<merlon::MapFormat>(found - names.begin());
    };
    command
        ->add_option_function<std::string>("--format", setFormat,
                                           "The map format of a written WAD; the level's own by default")
        ->type_name("doom|hexen|udmf");
    command->add_option("--as", arguments.outputMap, "The name of the map in a written WAD; the level's own by default")
        ->type_name("NAME");
    command->add_flag("--no-nodes", arguments.noNodes, "Write a WAD without running the node builder");
    command->add_flag("--only-map", arguments.onlyMap, "Leave the other maps of a WAD out of the new WAD");
    const auto setScale = [&arguments](const std::string& text) {
        arguments.open.unitsPerMetre = merlon::parseNumber(text).value_or(0);
        if (arguments.open.unitsPerMetre >= 1e-6 && arguments.open.unitsPerMetre <= 1e6) return;
        throw CLI::ValidationError("--units-per-metre", text + " is not a number from 0.000001 to 1000000");
    };
    command
        ->add_option_function<std::string>("--units-per-metre", setScale,
                                           "Map units in a metre of glTF or OBJ; 32 by default")
        ->type_name("N");
    const auto setError = [&arguments](const std::string& text) {
        arguments.terrainError = merlon::parseNumber(text).value_or(-1);
        if (arguments.terrainError < 0 || arguments.terrainError > merlon::kHeightRange)
            throw CLI::ValidationError("--terrain-error", text + " is not a number from 0 to 1000000");
    };
    command
        ->add_option_function<std::string>("--terrain-error", setError,
                                           "The largest vertical error of exported terrain, in map units; 2 by default")
        ->type_name("E");
    command->add_flag("--collision", arguments.collision,
                      "Name a glTF's nodes so that Godot gives them collision shapes");
    return command;
}

/// Exactly that many numbers, parted by the separator.
std::vector<double> numbersIn(const std::string& option, const std::string& text, char separator, std::size_t count,
                              const std::string& form) {
    std::vector<double> numbers;
    for (const std::string& part : CLI::detail::split(merlon::lowerCase(text), separator))
        numbers.push_back(merlon::parseNumber(merlon::trimmed(part)).value_or(1e99));
    if (numbers.size() == count &&
        std::all_of(numbers.begin(), numbers.end(), [](double number) { return std::abs(number) < 1e9; }))
        return numbers;
    throw CLI::ValidationError(option, text + " is not " + form);
}

CLI::App* addRender(CLI::App& app, Arguments& arguments) {
    merlon::PictureOptions& picture = arguments.picture;
    CLI::App* render =
        addCommand(app, "render", "Draw a level without a display, by default from its player start", arguments);
    render->add_option("IN", arguments.input, "A .merlon or .wad file, or a model")->required();
    render->add_option("-o,--output", arguments.output, "A .png, or for the plan an .svg")
        ->required()
        ->type_name("OUT");
    CLI::Option* plan = render->add_flag("--plan", arguments.plan, "From above");
    const auto setCamera = [&picture](const std::string& text) {
        const std::vector<double> n = numbersIn("--camera", text, ',', 5, "X,Y,Z,YAW,PITCH");
        picture.camera = {{n[0], n[1], n[2]}, n[3], std::clamp(n[4], -90.0, 90.0)};
    };
    render->add_option_function<std::string>("--camera", setCamera, "From there; angles in degrees")
        ->type_name("X,Y,Z,YAW,PITCH")
        ->excludes(plan);
    const auto setSize = [&picture](const std::string& text) {
        const std::vector<double> n = numbersIn("--size", text, 'x', 2, "WxH");
        for (const double side : n) {
            if (side < 1 || side > merlon::Image::kLargestSide || side != std::floor(side))
                throw CLI::ValidationError("--size", text + " is not from 1x1 to 8192x8192");
        }
        picture.width = static_cast<int>(n[0]);
        picture.height = static_cast<int>(n[1]);
    };
    render->add_option_function<std::string>("--size", setSize, "In pixels; 1280x720 by default")->type_name("WxH");
    using Shading = merlon::Rasteriser::Shading;
    const std::map<std::string, Shading> shadings{
        {"flat", Shading::Flat}, {"gouraud", Shading::Gouraud}, {"pixel", Shading::Pixel}};
    render
        ->add_option_function<std::string>(
            "--shading",
            [&picture, shadings](const std::string& text) { picture.shading = shadings.at(merlon::lowerCase(text)); },
            "Where light is worked out; pixel by default")
        ->check(CLI::IsMember(shadings, CLI::ignore_case));
    return render;
}

CLI::App* addWalk(CLI::App& app, Arguments& arguments) {
    CLI::App* walk =
        addCommand(app, "walk", "Walk the player towards each target in turn, until there or stuck", arguments);
    const auto pointIn = [](const std::string& option, const std::string& text) {
        const std::vector<double> n = numbersIn(option, text, ',', 2, "X,Y");
        const std::optional<merlon::Point> point = merlon::checkedPoint(n[0], n[1]);
        if (!point) throw CLI::ValidationError(option, text + " " + merlon::outOfRangeText());
        return *point;
    };
    walk->add_option("IN", arguments.input, "A .merlon or .wad file")->required();
    const auto setStart = [=, &arguments](const std::string& text) {
        const bool hasHeight = std::count(text.begin(), text.end(), ',') == 2;
        arguments.from = pointIn("--from", hasHeight ? text.substr(0, text.rfind(',')) : text);
        if (!hasHeight) return;
        arguments.fromHeight = merlon::parseNumber(merlon::trimmed(text.substr(text.rfind(',') + 1)));
        if (!arguments.fromHeight || std::abs(*arguments.fromHeight) > merlon::kHeightRange)
            throw CLI::ValidationError("--from", text + " does not end in a height from -1000000 to 1000000");
    };
    walk->add_option_function<std::string>("--from", setStart, "Where to start; a height says on which storey")
        ->required()
        ->type_name("X,Y[,Z]");
    const auto setTargets = [=, &arguments](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) arguments.targets.push_back(pointIn("--to", text));
    };
    walk->add_option_function<std::vector<std::string>>("--to", setTargets, "A target; repeatable")
        ->required()
        ->allow_extra_args(false)
        ->type_name("X,Y");
    walk->add_flag("--use", arguments.uses, "Use the doors, lifts and switches that are in the way");
    walk->add_flag("--json", arguments.json, "Print JSON");
    return walk;
}

CLI::App* addPlay(CLI::App& app, Arguments& arguments) {
    CLI::App* play = addCommand(app, "play", "Play a level by a script of steps, and report what happens", arguments);
    play->add_option("IN", arguments.input, "A .merlon or .wad file")->required();
    play->add_option("--steps", arguments.steps, "JSON Lines, or - for standard input")->required()->type_name("FILE");
    play->add_option("--skill", arguments.play.skill, "From 1 to 5; 3 by default")->check(CLI::Range(1, 5));
    play->add_flag_callback(
        "--no-monsters", [&arguments] { arguments.play.hasMonsters = false; }, "Leave the monsters out");
    return play;
}

int run(int argc, char** argv) {
    Arguments arguments;
    CLI::App app("Inspects, checks, converts and edits Merlon levels and Doom maps.", "merlon-cli");
    // Otherwise a path that starts with a slash would be an option there.
    app.allow_windows_style_options(/*value=*/false);
    app.set_version_flag("--version", MERLON_VERSION);
    app.require_subcommand(1);

    CLI::App* info = addCommand(app, "info", "Print a level's counts and bounds", arguments);
    info->add_option("FILE", arguments.input, "A .merlon or .wad file")->required();
    info->add_flag("--json", arguments.json, "Print JSON");

    CLI::App* check = addCommand(app, "check", "List a level's problems; exits with 1 when any is an error", arguments);
    check->add_option("FILE", arguments.input, "A .merlon or .wad file")->required();
    check->add_flag("--json", arguments.json, "Print JSON");

    CLI::App* convert = addCommand(app, "convert", "Write a level in another format", arguments);
    convert->add_option("IN", arguments.input, "A .merlon or .wad file, or a model")->required();
    convert
        ->add_option("OUT", arguments.output,
                     "A .merlon, .wad, .glb, .tscn, .obj or .stl file, or a .png of the terrain's heights")
        ->required();

    convert->add_flag("--watch", arguments.watch, "Convert again whenever IN is saved, until interrupted");

    CLI::App* edit = addCommand(app, "edit", "Apply operations to a level", arguments);
    edit->add_option("IN", arguments.input, "A .merlon or .wad file; without it the level starts empty");
    edit->add_option("--ops", arguments.operations, "JSON Lines, or - for standard input")
        ->required()
        ->type_name("FILE");
    edit->add_option("-o,--output", arguments.output, "A .merlon, .wad, .glb, .tscn, .obj or .stl file")
        ->required()
        ->type_name("OUT");

    CLI::App* render = addRender(app, arguments);
    CLI::App* walk = addWalk(app, arguments);
    CLI::App* play = addPlay(app, arguments);

    CLI::App* package = addCommand(app, "package", "Make a game of levels, played in the order given", arguments);
    package->add_option("LEVEL", arguments.levels, "A .merlon or .wad file, or a project for all its levels")
        ->required();
    package->add_option("-o,--output", arguments.output, "An .html, a .zip or a .merlonpak")
        ->required()
        ->type_name("OUT");
    package->add_option("--title", arguments.title, "The first file's name by default")->type_name("TEXT");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kRefused;
    }
    // Where it cannot choose what is read, --map names what is written.
    if (arguments.outputMap.empty()) arguments.outputMap = arguments.open.map;
    arguments.open.format = arguments.format;
    auto* command = merlon::cli::edit;
    for (const auto& [subcommand, run] : {std::pair(info, &merlon::cli::info),
                                          {check, merlon::cli::check},
                                          {package, merlon::cli::package},
                                          {walk, merlon::cli::walk},
                                          {play, merlon::cli::play},
                                          {render, merlon::cli::render},
                                          {convert, merlon::cli::convert}}) {
        if (*subcommand) command = run;
    }
    const merlon::Result<int> status = command(arguments);
    if (!status) std::cerr << "merlon-cli: " << status.error().message << '\n';
    return status ? *status : kRefused;
}

}  // namespace

int main(int argc, char** argv) {
    merlon::prepareProcess();
    // Qt finds its picture decoders through the application. It gets no arguments: they are all ours.
    int one = 1;
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(one, argv);
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "merlon-cli: " << error.what() << '\n';
        return kRefused;
    }
}
