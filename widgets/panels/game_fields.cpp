#include "widgets/panels/game_fields.h"

#include <QAction>

#include "core/edit/build/properties.h"
#include "core/edit/objects/objects.h"
#include "core/game/wall_forms.h"
#include "core/level/tags.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/argument_fields.h"
#include "widgets/panels/pickers.h"

namespace merlon {
namespace {

bool hasHexenActions(const Session& session) { return session.document().level().origin->hasHexenActions(); }

/// Arguments that mean what they did keep their values, and the others start with their usual ones.
void carryArguments(ActionArguments& args, const std::vector<ArgumentType>& from, const std::vector<ArgumentType>& to) {
    const ActionArguments old = std::exchange(args, {});
    for (std::size_t i = 0; i < to.size(); ++i) {
        const auto same = std::find_if(from.begin(), from.end(), [&](const ArgumentType& type) {
            return type.name == to[i].name && type.kind == to[i].kind;
        });
        args.at(i) = same == from.end() ? to[i].fallback : old.at(same - from.begin());
    }
}

void pickAction(Action& action, int picked, const Session& session) {
    const Numbering& numbering = numberingOf(session);
    const auto argumentsOfAction = [&](int special) {
        const ActionTypePtr type = numbering.action(special);
        return type ? type->args : std::vector<ArgumentType>();
    };
    if (hasHexenActions(session) && picked != action.special)
        carryArguments(action.args, argumentsOfAction(action.special), argumentsOfAction(picked));
    action.special = picked;
}

/// A button in the field that gives the selected walls and sectors, or else things, a tag that nothing has.
void addFreeTagButton(Session& session, NumberField* field, bool forThings) {
    QAction* action = field->addAction(icon("free-tag"), QLineEdit::TrailingPosition);
    action->setObjectName(field->objectName() + "-free");
    action->setToolTip(forThings ? Text::tr("A free tag")
                                 : Text::tr("A free tag, for the selected walls and sectors alike"));
    QObject::connect(action, &QAction::triggered, field, [&workspace = session.workspace(), forThings] {
        workspace.tools.apply(
            Text::tr("Give a free tag").toStdString(), [&](const Topology& before) -> Result<Topology> {
                const int tag = freeTag(usedTags(before.level()));
                if (forThings)
                    return changeObjects(before, workspace.document.selection().objects(), [&](Object& object) {
                        if (object.thing) object.thing->tag = tag;
                    });
                const Origin& origin = *before.level().origin;
                const Topology aimed = changeWalls(before, workspace.document.selection().walls(), [&](Wall& wall) {
                    (workspace.document.selection().sectors().empty() ? setTag : setAim)(wall, tag, origin);
                });
                return changeSectors(aimed, workspace.document.selection().sectors(),
                                     [&](Sector& sector) { sector.tag = tag; });
            });
    });
}

std::vector<FlagType> offeredOf(std::vector<FlagType> flags, const Session& session) {
    const std::vector<std::string>& only = session.definitions().game.offeredFlags;
    std::erase_if(flags, [&](const FlagType& flag) {
        return !flag.suits(*session.document().level().origin) ||
               (!only.empty() && std::find(only.begin(), only.end(), flag.keys[0]) == only.end());
    });
    return flags;
}

template <class Record>
void addKeyFlag(Form<Record>& form, const FlagType& flag) {
    form.flag(
        qs(flag.keys[0]), qs(flag.name), [key = flag.keys[0]](const Record& r) { return r.extras.flag(key); },
        [keys = flag.keys](Record& r, bool on) {
            for (const std::string& key : keys) r.extras.setFlag(key, on);
        });
}

/// A flag is some of the record's `bits` where those have its names, and else among its further keys.
template <class Record, class Bits>
void addFlagBoxes(Form<Record>& form, const QString& id, const std::vector<FlagType>& flags,
                  std::span<const std::string_view> bitNames, Bits bits) {
    form.endRow();
    for (const FlagType& flag : offeredOf(flags, form.session())) {
        Flags mask = 0;
        for (std::size_t bit = 0; bit < bitNames.size(); ++bit) {
            if (std::count(flag.keys.begin(), flag.keys.end(), bitNames[bit]) > 0) mask |= 1U << bit;
        }
        if (mask == 0) {
            addKeyFlag(form, flag);
            continue;
        }
        form.flag(
            id + "-flag-" + QString::number(mask), qs(flag.name),
            [=](const Record& r) { return (bits(r) & mask) == mask; },
            [=](Record& r, bool on) { bits(r) = on ? bits(r) | mask : bits(r) & ~mask; });
    }
}

}  // namespace

void addGameFields(Form<Sector>& form) {
    Session& session = form.session();
    const auto effect = [](auto& s) -> auto& { return s.special; };
    form.endRow();
    form.number("effect", Text::tr("Effect"), 1, effect);
    NumberField* tag = form.number(
        "sector-tag", Text::tr("Sector tag"), 1, [](auto& s) -> auto& { return s.tag; });
    addFreeTagButton(session, tag, /*forThings=*/false);
    addPicker(form, "effect", Text::tr("Effect"), effectCatalogue(session), effect,
              [&session](Sector& s, int picked) { s.special = numberingOf(session).withEffect(s.special, picked); });
    addEffectFields(form);
}

void addGameFields(Form<Wall>& form) {
    const auto special = [](auto& w) -> auto& { return w.action.special; };
    Session& session = form.session();
    form.number("action", Text::tr("Action"), 1, special);
    NumberField* tag = form.number(
        "wall-tag", Text::tr("Wall tag"), 1, [](const Wall& w) { return w.tag; },
        [&session](Wall& w, double number) {
            setTag(w, static_cast<int>(number), *session.document().level().origin);
        });
    addFreeTagButton(session, tag, /*forThings=*/false);
    addPicker(form, "action", Text::tr("Action"), actionCatalogue(session), special,
              [&session](Wall& w, int picked) { pickAction(w.action, picked, session); });
    hasHexenActions(session) ? addArgumentFields(form) : addGeneralisedFields(form);
}

void addGameFields(Form<Object>& form) {
    Session& session = form.session();
    if (session.holds(Feature::ThingHeights)) {
        NumberField* tag = form.number(
            "thing-tag", Text::tr("Thing tag"), 1, [](auto& o) -> auto& { return o.thing->tag; });
        addFreeTagButton(session, tag, /*forThings=*/true);
    }
    if (!hasHexenActions(session)) return;
    addPicker(
        form, "thing-action", Text::tr("Action"), actionCatalogue(session),
        [](const Object& o) { return o.thing->action.special; },
        [&session](Object& o, int picked) { pickAction(o.thing->action, picked, session); });
    addArgumentFields(form);
}

void addTypeField(Form<Object>& form) {
    const auto type = [](auto& o) -> auto& { return o.thing->type; };
    const Session& session = form.session();
    addPicker(form, "type", Text::tr("Type"), thingCatalogue(session), type, [&session](Object& o, int picked) {
        const Definitions& definitions = session.definitions();
        if (hasHexenActions(session) && o.thing->action.special == 0 && picked != o.thing->type)
            carryArguments(o.thing->action.args, definitions.thing(o.thing->type).args, definitions.thing(picked).args);
        o.thing->type = picked;
    });
    form.number("type", Text::tr("Type"), 1, type);
}

void addGameFlags(Form<Wall>& form) {
    addFlagBoxes(
        form, "wall", form.session().definitions().wallFlags, kWallFlagNames, [](auto& w) -> auto& { return w.flags; });
}

void addGameFlags(Form<Object>& form) {
    addFlagBoxes(
        form, "thing", form.session().definitions().thingFlags, kThingFlagNames,
        [](auto& o) -> auto& { return o.thing->flags; });
}

void addGameFlags(Form<Sector>& form) {
    for (const FlagType& flag : offeredOf(form.session().definitions().sectorFlags, form.session()))
        addKeyFlag(form, flag);
}

}  // namespace merlon
