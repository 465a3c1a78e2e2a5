#include "widgets/panels/sections.h"

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/move.h"
#include "core/edit/objects/objects.h"
#include "core/edit/terrain/outdoors.h"
#include "core/edit/texture/texturing.h"
#include "core/render/overlay.h"
#include "core/topology/surfaces.h"
#include "widgets/panels/described_fields.h"
#include "widgets/panels/game_fields.h"
#include "widgets/panels/walls_tile.h"

namespace merlon {
namespace {

template <class IdType, class Record>
std::vector<const Record*> recordsOf(const Table<IdType, Record>& table, const std::vector<IdType>& ids) {
    std::vector<const Record*> records;
    records.reserve(ids.size());
    for (const IdType id : ids) records.push_back(&table[id]);
    return records;
}

template <class IdType>
QString headingOf(const std::vector<IdType>& ids, const QString& one, const QString& many) {
    return ids.size() == 1 ? one.arg(ids[0].value) : many.arg(ids.size());
}

/// Slabs have a section of their own.
std::vector<SectorId> sectorsAmong(const Level& level, const Selection& selection) {
    std::vector<SectorId> sectors = selection.sectors();
    std::erase_if(sectors, [&](SectorId id) { return level.isSlab(id); });
    return sectors;
}

std::vector<WallSide> sidesOf(const Selection& selection, Facing facing) {
    std::vector<WallSide> sides;
    for (const WallId wall : selection.walls()) sides.push_back({wall, facing});
    return sides;
}

template <class Record>
void addPlace(Form<Record>& form, const QString& id, const QString& label) {
    for (const auto axis : {&Point::x, &Point::y}) {
        const QString name = axis == &Point::x ? "X" : "Y";
        form.number(
            id + "-" + name.toLower(), label.arg(name), 1,
            [=](const Record& r) { return parseNumber(coordinateText(r.at.*axis)).value_or(0); },
            [=](Record& r, double value) { r.at.*axis = toFixed(value); });
    }
}

/// They show only where there is terrain, or something that was made for it.
void addOutdoorFields(Form<Sector>& form, const QList<QWidget*>& roofTiles) {
    Workspace& workspace = form.session().workspace();
    auto* onTerrain = new FlagBox(Text::tr("On terrain"), [&workspace](bool on) {
        workspace.tools.apply(Text::tr("Change floor").toStdString(), [&](const Topology& level) {
            return setOnTerrain(level, workspace.document.selection().sectors(), on);
        });
    });
    onTerrain->setObjectName("on-terrain");
    onTerrain->setToolTip(Text::tr("The floor is the terrain, raised by the floor's height"));
    form.addFlag(onTerrain);
    const QList<QWidget*> outdoor = addDescribedFields(form, FieldGroup::Outdoors, Controls::Values) << onTerrain;
    form.watch([=, &workspace](const std::vector<const Sector*>& sectors) {
        const Level& level = workspace.document.level();
        const bool roofed = std::any_of(sectors.begin(), sectors.end(), [](const Sector* s) { return s->roof > 0; });
        onTerrain->showValues(std::count_if(sectors.begin(), sectors.end(),
                                            [&](const Sector* s) { return level.terrains.contains(s->terrain); }),
                              sectors.size());
        for (QWidget* widget : outdoor) widget->setVisible(roofed || !level.terrains.empty());
        for (QWidget* tile : roofTiles) tile->setVisible(roofed);
    });
}

void addSideSector(Form<Side>& form, Facing facing, const FieldOwner& owner) {
    Workspace& workspace = form.session().workspace();
    const auto change = [&workspace, facing](const NumberChange& meaning) {
        workspace.tools.apply(Text::tr("Change a side's sector").toStdString(), [&](const Topology& before) {
            Result<Topology> after = before;
            std::map<SectorId, std::vector<WallSide>> moves;
            for (const WallSide side : sidesOf(workspace.document.selection(), facing)) {
                const SectorId old = before.level().sectorOn(side);
                if (old)
                    moves[SectorId(static_cast<std::uint32_t>(std::clamp(meaning(old.value), 0.0, 1e9)))].push_back(
                        side);
            }
            for (const auto& [sector, sides] : moves) after = after ? setSidesSector(*after, sides, sector) : after;
            return after;
        });
    };
    auto* field = new NumberField(1, change, [&workspace](const QString& why) { workspace.say(why.toStdString()); });
    field->setObjectName(owner.prefix + "sector");
    field->setToolTip(
        Text::tr("The number of the sector that this side names. Any but the one that it faces is a trick."));
    form.addField(owner.label.arg(Text::tr("sector")), field);
    form.watch([field](const std::vector<const Side*>& sides) {
        const auto [first, other] = twoValuesOf(sides, [](const Side& side) { return side.sector.value; });
        field->showValues({QString::number(first), QString::number(other)});
    });
}

void addStoryFields(Form<Wall>& form) {
    for (const auto& [key, label, tip] :
         {std::tuple("needs", Text::tr("Wall needs"), Text::tr("An item without which its action does nothing")),
          {"message", Text::tr("Wall says"), Text::tr("What the player is told on using or crossing it")},
          {"opens", Text::tr("Wall opens"), Text::tr("The name of an object with a motion, or the tag of a door")}}) {
        const auto set = [key = key](Wall& w, const QString& text) {
            text.isEmpty() ? w.extras.erase(key) : w.extras.set(key, text.toStdString());
        };
        form.text(
                QString("wall-") + key, label, [key = key](const Wall& w) { return qs(w.extras.text(key)); }, set)
            ->setToolTip(tip);
    }
}

}  // namespace

Section* sectorSection(Session& session) {
    auto* form = new Form<Sector>(
        session, {[](const Level& level, const Selection& chosen) {
                      return recordsOf(level.sectors, sectorsAmong(level, chosen));
                  },
                  [](const Topology& level, const Selection& chosen, const Form<Sector>::Change& change) {
                      return changeSectors(level, sectorsAmong(level.level(), chosen), change);
                  },
                  [](const Level& level, const Selection& chosen) {
                      return headingOf(sectorsAmong(level, chosen), Text::tr("Sector %1"), Text::tr("%1 sectors"));
                  }});
    addDescribedFields(*form, FieldGroup::Heights, Controls::Values);
    form->number(
        "headroom", Text::tr("Headroom"), 8, [](const Sector& s) { return s.ceiling.height - s.floor.height; },
        [](Sector& s, double room) { s.ceiling.moveTo(s.floor.height + room); });
    addDescribedFields(*form, FieldGroup::Main, Controls::Values);
    form->addHeading(Text::tr("Textures"));
    addDescribedFields(*form, FieldGroup::Main, Controls::Textures);
    addWallsTile(*form);
    const QList<QWidget*> roofTiles = addDescribedFields(*form, FieldGroup::Outdoors, Controls::Textures);
    form->flag(
        "sky", Text::tr("Open sky"), [](const Sector& s) { return s.ceiling.isSky(); },
        [&session](Sector& s, bool on) {
            s.ceiling.texture = on ? Name("F_SKY1") : session.document().level().settings->ceilingTexture;
        });
    addOutdoorFields(*form, roofTiles);
    form->addHeading(Text::tr("Effect and tag"));
    addGameFields(*form);
    addGameFlags(*form);
    addKeyTable(*form, "sector");
    return form;
}

Section* wallSection(Session& session) {
    auto* form = new Form<Wall>(
        session, {[](const Level& level, const Selection& chosen) { return recordsOf(level.walls, chosen.walls()); },
                  [](const Topology& level, const Selection& chosen, const Form<Wall>::Change& change) {
                      return changeWalls(level, chosen.walls(), change);
                  },
                  [](const Level& level, const Selection& chosen) {
                      double length = 0;
                      for (const WallId wall : chosen.walls()) length += level.segment(wall).length();
                      return headingOf(chosen.walls(), Text::tr("Wall %1"), Text::tr("%1 walls")) +
                             Text::tr(", %1 long").arg(qs(figure(length)));
                  }});
    addGameFields(*form);
    form->addHeading(Text::tr("Flags"));
    addGameFlags(*form);
    if (session.holds(Feature::Terrain)) addDescribedFields(*form, FieldGroup::Outdoors, Controls::Values);
    addDescribedFields(*form, FieldGroup::Main, Controls::Values);
    if (session.holds(Feature::Story)) addStoryFields(*form);
    addKeyTable(*form, "wall");
    return form;
}

Section* sideSection(Session& session, Facing facing) {
    const auto records = [facing](const Level& level, const Selection& chosen) {
        std::vector<const Side*> sides;
        for (const WallSide side : sidesOf(chosen, facing)) {
            if (level.side(side)) sides.push_back(level.side(side));
        }
        return sides;
    };
    const auto change = [facing, &session](const Topology& level, const Selection& chosen,
                                           const Form<Side>::Change& each) {
        const Topology after = changeSides(level, sidesOf(chosen, facing), each);
        std::vector<Item> repainted;
        for (const WallSide side : sidesOf(chosen, facing)) {
            for (const Item& surface :
                 level.level().side(side) ? surfacesOf(after.level(), side) : std::vector<Item>()) {
                if (textureOn(after.level(), surface) != textureOn(level.level(), surface))
                    repainted.push_back(surface);
            }
        }
        return withSwitchesWhole(after, repainted, session.workspace().view.facts());
    };
    const auto heading = [facing](const Level&, const Selection& chosen) {
        const bool picked = std::any_of(chosen.begin(), chosen.end(),
                                        [&](const Item& i) { return i.tier() && i.side().facing == facing; });
        return (facing == Facing::Front ? Text::tr("Front side") : Text::tr("Back side")) +
               (picked ? Text::tr(" (selected)") : QString());
    };
    auto* form = new Form<Side>(session, {records, change, heading});
    const QString id = facing == Facing::Front ? "front" : "back";
    const QString label = facing == Facing::Front ? Text::tr("Front %1") : Text::tr("Back %1");
    for (const Controls which : {Controls::Textures, Controls::Values})
        addDescribedFields(*form, FieldGroup::Main, which, {id + "-", label});
    addSideSector(*form, facing, {id + "-", label});
    addKeyTable(*form, id);
    return form;
}

Section* placementSection(Session& session) {
    const auto picked = [](const Selection& chosen) {
        std::vector<Item> surfaces;
        std::copy_if(chosen.begin(), chosen.end(), std::back_inserter(surfaces),
                     [](const Item& item) { return item.isSurface(); });
        return surfaces;
    };
    // Placements are not records of the level, so they are kept here for the fields to look at.
    const auto records = [picked, &session, kept = std::vector<TexturePlacement>()](const Level& level,
                                                                                    const Selection& chosen) mutable {
        kept.clear();
        for (const Item& surface : picked(session.holds(Feature::TexturePlacement) ? chosen : Selection()))
            kept.push_back(placementOn(level, surface));
        std::vector<const TexturePlacement*> pointers;
        for (const TexturePlacement& placement : kept) pointers.push_back(&placement);
        return pointers;
    };
    const auto change = [picked](const Topology& level, const Selection& chosen,
                                 const Form<TexturePlacement>::Change& each) {
        return changePlacements(level, picked(chosen), each);
    };
    auto* form = new Form<TexturePlacement>(
        session, {records, change, [](const Level&, const Selection&) { return Text::tr("Texture placement"); }});
    for (const auto& [id, label, step, part] :
         {std::tuple("shift-x", Text::tr("Texture X"), 1.0, &TexturePlacement::offsetX),
          {"shift-y", Text::tr("Texture Y"), 1.0, &TexturePlacement::offsetY},
          {"scale-x", Text::tr("Repeat X"), 0.125, &TexturePlacement::scaleX},
          {"scale-y", Text::tr("Repeat Y"), 0.125, &TexturePlacement::scaleY},
          {"rotation", Text::tr("Rotation"), 15.0, &TexturePlacement::rotation}}) {
        NumberField* field = form->number(
            id, label, step, [part = part](auto& p) -> auto& { return p.*part; });
        if (part != &TexturePlacement::rotation) continue;
        form->watch([field, &session](const auto& /*placements*/) {
            for (QWidget* widget : {static_cast<QWidget*>(field), static_cast<QWidget*>(field->caption)}) {
                widget->setVisible(!session.document().selection().sectors().empty());
            }
        });
    }
    return form;
}

Section* vertexSection(Session& session) {
    const auto change = [](const Topology& topology, const Selection& chosen, const Form<Vertex>::Change& each) {
        Destinations destinations;
        Level level = topology.level();
        for (const VertexId id : chosen.vertices()) {
            Vertex vertex = topology.level().vertices[id];
            each(vertex);
            level.vertices.edit(id).extras = vertex.extras;
            destinations.emplace_back(id, rounded(vertex.at, topology.level().settings->lattice));
        }
        return moveVertices(topology.updated(std::move(level)), destinations);
    };
    auto* form = new Form<Vertex>(
        session,
        {[](const Level& level, const Selection& chosen) { return recordsOf(level.vertices, chosen.vertices()); },
         change,
         [](const Level&, const Selection& chosen) {
             return headingOf(chosen.vertices(), Text::tr("Vertex %1"), Text::tr("%1 vertices"));
         }});
    addPlace(*form, "vertex", Text::tr("Vertex %1"));
    addKeyTable(*form, "vertex");
    return form;
}

Section* objectSection(Session& session) {
    auto* form = new Form<Object>(
        session,
        {[](const Level& level, const Selection& chosen) { return recordsOf(level.objects, chosen.objects()); },
         [](const Topology& level, const Selection& chosen, const Form<Object>::Change& change) {
             return changeObjects(level, chosen.objects(), change);
         },
         [](const Level&, const Selection& chosen) {
             return headingOf(chosen.objects(), Text::tr("Object %1"), Text::tr("%1 objects"));
         }});
    addDescribedFields(*form, FieldGroup::Main, Controls::Values);
    addPlace(*form, "thing", "%1");
    if (!session.holds(Feature::Entities)) return form;
    form->number(
        "size", Text::tr("Scale"), 0.25, [](const Object& o) { return o.scale[2]; },
        [](Object& o, double scale) {
            for (double& factor : o.scale) factor *= scale / o.scale[2];
        });
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const QString letter("XYZ"[axis]);
        form->number(
            "size-" + letter.toLower(), Text::tr("Scale %1").arg(letter),
            0.25, [=](auto& o) -> auto& { return o.scale.at(axis); });
    }
    return form;
}

Section* thingSection(Session& session) {
    const auto things = [](const Level& level, const Selection& chosen) {
        std::vector<ObjectId> ids = chosen.objects();
        std::erase_if(ids, [&](ObjectId id) { return !level.objects[id].thing; });
        return ids;
    };
    auto* form = new Form<Object>(
        session,
        {[=](const Level& level, const Selection& chosen) { return recordsOf(level.objects, things(level, chosen)); },
         [=](const Topology& level, const Selection& chosen, const Form<Object>::Change& change) {
             return changeObjects(level, things(level.level(), chosen), change);
         },
         [](const Level&, const Selection&) { return Text::tr("Thing"); }});
    addTypeField(*form);
    addGameFields(*form);
    form->addHeading(Text::tr("Appears"));
    addGameFlags(*form);
    addKeyTable(*form, "thing");
    return form;
}

}  // namespace merlon
