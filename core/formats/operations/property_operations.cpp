#include "core/edit/properties.h"
#include "core/formats/operations/call.h"

namespace merlon {
namespace {

void readAction(Fields& in, Action& action) {
    in.read("special", action.special);
    if (const auto args = in.find("args")) {
        action.args = {};
        std::size_t i = 0;
        for (const Field& arg : args->list(0, action.args.size())) action.args.at(i++) = arg.whole();
    }
}

Result<Topology> setSector(const Call& call) {
    Fields& in = call.in;
    return changeSectors(call.topology, call.sectors(in["at"]), [&](Sector& sector) {
        if (const auto height = in.find("floor")) sector.floor.moveTo(height->number());
        if (const auto height = in.find("ceiling")) sector.ceiling.moveTo(height->number());
        in.read("floor-texture", sector.floor.texture);
        in.read("ceiling-texture", sector.ceiling.texture);
        in.read("light", sector.light);
        in.read("special", sector.special);
        in.read("tag", sector.tag);
    });
}

Result<Topology> setWall(const Call& call) {
    Fields& in = call.in;
    const Topology textured = changeSides(call.topology, call.sides(in["at"]), [&](Side& side) {
        in.read("upper", side.upper);
        in.read("middle", side.middle);
        in.read("lower", side.lower);
        in.read("offset-x", side.offsetX);
        in.read("offset-y", side.offsetY);
    });
    return changeWalls(textured, call.walls(in["at"]), [&](Wall& wall) {
        readAction(in, wall.action);
        if (const auto tag = in.find("tag")) setTag(wall, tag->whole(), *call.level().origin);
        for (std::size_t bit = 0; bit < kWallFlagNames.size(); ++bit) {
            if (const auto flag = in.find(kWallFlagNames.at(bit))) wall.set(1U << bit, flag->flag());
        }
    });
}

Result<Topology> setObject(const Call& call) {
    Fields& in = call.in;
    return changeObjects(call.topology, call.objects(in["at"]), [&](Object& object) {
        in.read("thing", object.thing.type);
        in.read("angle", object.angle);
        in.read("height", object.height);
        in.read("tag", object.thing.tag);
        readAction(in, object.thing.action);
        if (const auto flags = in.find("flags")) object.thing.flags = flags->bits(kThingFlagNames);
    });
}

}  // namespace

OperationTable propertyOperations() {
    return {{"set-sector", setSector}, {"set-wall", setWall}, {"set-object", setObject}};
}

}  // namespace merlon
