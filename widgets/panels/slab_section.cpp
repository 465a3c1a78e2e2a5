#include "core/edit/build/properties.h"
#include "core/edit/slabs/slabs.h"
#include "widgets/panels/described_fields.h"
#include "widgets/panels/sections.h"

namespace merlon {
namespace {

std::vector<SectorId> slabsAmong(const Level& level, const Selection& selection) {
    std::vector<SectorId> slabs = selection.sectors();
    std::erase_if(slabs, [&](SectorId id) { return !level.isSlab(id); });
    return slabs;
}

/// Those of the `Slab` in each record, by their descriptors.
void addOwnFields(Form<Sector>& form, Controls which) {
    for (const FieldDescriptor<Slab>& field : fieldsOf<Slab>()) {
        const QString id = "slab-" + qs(std::string(field.key));
        const auto add = [&]<class Type>(const Member<Slab, Type>& member) -> QWidget* {
            const auto get = [member](const Sector& s) { return member.of(s.slab.value()); };
            const auto set = [member](Sector& s, Type value) { member.in(s.slab.value()) = value; };
            if constexpr (std::is_same_v<Type, double>) {
                return form.number(id, qs(field.label), field.step, get, [set, &field](Sector& s, double typed) {
                    set(s, std::clamp(typed, field.least, field.most));
                });
            } else if constexpr (std::is_same_v<Type, bool>) {
                return form.flag(id, qs(field.label), get, set);
            } else if constexpr (std::is_same_v<Type, Name>) {
                return form.texture(id, qs(field.label), TextureUse::Wall, get, set);
            } else {
                return nullptr;
            }
        };
        if ((field.kind == FieldKind::WallTexture) != (which == Controls::Textures)) continue;
        if (QWidget* control = std::visit(add, field.member)) control->setToolTip(qs(field.tip));
    }
}

}  // namespace

Section* slabSection(Session& session) {
    const auto records = [](const Level& level, const Selection& chosen) {
        std::vector<const Sector*> slabs;
        for (const SectorId id : slabsAmong(level, chosen)) slabs.push_back(&level.sectors[id]);
        return slabs;
    };
    const auto change = [](const Topology& level, const Selection& chosen, const Form<Sector>::Change& each) {
        return changeSectors(level, slabsAmong(level.level(), chosen), each);
    };
    const auto heading = [](const Level& level, const Selection& chosen) {
        const std::vector<SectorId> slabs = slabsAmong(level, chosen);
        return slabs.size() == 1 ? Text::tr("Slab %1").arg(slabs[0].value) : Text::tr("%1 slabs").arg(slabs.size());
    };
    auto* form = new Form<Sector>(session, {records, change, heading});
    for (const auto& [id, label, kind] : {std::tuple("slab-top", Text::tr("Top"), FlatKind::Ceiling),
                                          {"slab-bottom", Text::tr("Underside"), FlatKind::Floor}}) {
        form->number(
            id, label, 8, [kind = kind](const Sector& s) { return s.flat(kind).height; },
            [kind = kind](Sector& s, double height) { s.flat(kind).moveTo(height); });
    }
    form->choice(
        "slab-kind", Text::tr("Kind"), {Text::tr("Solid"), Text::tr("Water"), Text::tr("Glass"), Text::tr("Mist")},
        [](const Sector& s) { return static_cast<int>(s.slab.value().kind); },
        [&session](Sector& s, int kind) {
            setSlabKind(s, static_cast<Slab::Kind>(kind), session.document().level(), session.workspace().view.facts());
        });
    addOwnFields(*form, Controls::Values);
    form->number(
        "slab-light", Text::tr("Light below"), 16, [](const Sector& s) { return s.light; },
        [](Sector& s, double light) {
            s.light = static_cast<int>(std::clamp(light, 0.0, 255.0));
            s.slab.value().shades = true;
        });
    form->number(
        "slab-tag", Text::tr("Slab tag"), 1, [](auto& s) -> auto& { return s.tag; });
    form->addHeading(Text::tr("Textures"));
    for (const auto& [id, label, kind] : {std::tuple("slab-top-texture", Text::tr("On top"), FlatKind::Ceiling),
                                          {"slab-bottom-texture", Text::tr("Beneath"), FlatKind::Floor}}) {
        form->texture(
            id, label, TextureUse::Flat, [kind = kind](const Sector& s) { return s.flat(kind).texture; },
            [kind = kind](Sector& s, Name name) { s.flat(kind).texture = name; });
    }
    addOwnFields(*form, Controls::Textures);
    return form;
}

}  // namespace merlon
