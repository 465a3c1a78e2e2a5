#include "core/base/text.h"
#include "core/formats/mods/actors.h"
#include "core/formats/registry.h"

namespace merlon {

void readModelDefinitions(ModReader& reader, ModActors& actors) {
    reader.parseEach("MODELDEF", [&](Scanner& in) {
        in.expect("model");
        const std::string actor = in.keyword();
        in.expect("{");
        ThingModel model;
        std::string folder;
        while (in.depth() > 0) {
            const std::string key = lowerCase(in.take().text);
            if (key == "path") folder = in.name() + "/";
            if (key == "model" || key == "skin") {
                // The first of a thing's models stands for it.
                const bool isFirst = in.whole() == 0;
                const std::string path = plainModPath(folder + in.name());
                if (isFirst) (key == "model" ? model.file : model.skin) = path.substr(path.starts_with('/'));
            }
            if (key == "scale") model.scale = {in.number(), in.number(), in.number()};
            if (key == "offset") model.offset = {in.number(), in.number(), in.number()};
            if (key == "zoffset") model.offset[2] = in.number();
            if (key == "angleoffset") model.turn = in.number();
        }
        // Later blocks for a class are for its other frames.
        if (formatOf(model.file) == Format::Obj)
            actors.models.emplace(actor, std::make_shared<const ThingModel>(std::move(model)));
    });
}

}  // namespace merlon
