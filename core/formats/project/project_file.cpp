#include "core/formats/project/project_file.h"

#include "core/base/text.h"
#include "core/formats/json/fields.h"
#include "core/formats/json/json_line.h"
#include "core/formats/refusal.h"

namespace merlon {

Result<Project> readProjectFile(std::string_view bytes) {
    return refusalsAsErrors([&] {
        const Json root = parseJson(decodedText(bytes));
        JsonFields in(JsonField(root, "a project"));
        if (!in.find("format") || lowerCase(in["format"].text()) != "merlon-project")
            throw Refusal(R"(not a Merlon project: it lacks "format": "merlon-project")");
        if (in["version"].whole() > kProjectFileVersion)
            throw Refusal("the project was saved by a newer Merlon: its format version is " +
                          std::to_string(in["version"].whole()));
        const auto each = [&](std::string_view key) {
            return in.find(key) ? in[key].list() : std::vector<JsonField>();
        };

        Project project;
        in.read("game", project.game);
        project.game = lowerCase(trimmed(project.game));
        for (const JsonField& field : each("levels")) {
            JsonFields entry(field);
            project.levels.push_back(
                {entry["file"].text(), entry.find("map") ? upperCase(trimmed(entry["map"].text())) : ""});
            entry.finish();
        }
        for (const JsonField& path : each("resources")) project.resources.push_back(path.text());
        for (const JsonField& path : each("assets")) project.assets.push_back(path.text());
        in.read("prefabs", project.prefabs);
        in.read("player", project.player);
        in.read("title", project.title);
        in.read("output", project.output);
        in.read("picture", project.front.picture);
        in.read("introduction", project.front.introduction);
        in.read("credits", project.front.credits);
        in.finish();
        return project;
    });
}

std::string writeProjectFile(const Project& project) {
    std::string out = "{\n\"format\": \"merlon-project\",\n\"version\": " +
                      std::to_string(project.front == FrontPage() ? 1 : kProjectFileVersion);
    const auto put = [&](const std::string& key, const std::string& json) { out += ",\n\"" + key + "\": " + json; };
    const auto putList = [&](const std::string& key, const auto& items, const auto& line) {
        std::string lines;
        for (const auto& item : items) lines += (lines.empty() ? "[\n" : ",\n") + line(item);
        if (!lines.empty()) put(key, lines + "\n]");
    };
    for (const auto& [key, text] : {std::pair("title", &project.title),
                                    {"game", &project.game},
                                    {"prefabs", &project.prefabs},
                                    {"output", &project.output},
                                    {"picture", &project.front.picture},
                                    {"introduction", &project.front.introduction},
                                    {"credits", &project.front.credits}}) {
        if (!text->empty()) put(key, jsonText(*text));
    }
    if (!project.player.empty()) {
        const std::string line = JsonLine().extras("player", project.player).str();
        out += ",\n" + line.substr(1, line.size() - 2);
    }
    putList("resources", project.resources, jsonText);
    putList("assets", project.assets, jsonText);
    putList("levels", project.levels, [](const Project::Entry& level) {
        return JsonLine().text("file", level.file).text("map", level.map).str();
    });
    return out + "\n}\n";
}

}  // namespace merlon
