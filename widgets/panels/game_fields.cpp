#include "widgets/panels/game_fields.h"

#include <QPushButton>
#include <QToolButton>

#include "core/edit/build/properties.h"
#include "core/edit/objects/objects.h"
#include "core/level/tags.h"
#include "widgets/framework/chooser.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

using Entries = std::vector<Chooser::Entry>;

/// The numbers that a field can take, by name.
struct Catalogue {
    std::function<Entries()> entries;
    /// Empty for a number that means nothing.
    std::function<QString(int)> describe;
    /// The field's number once an entry has been picked.
    std::function<int(int old, int picked)> combine = [](int /*old*/, int picked) { return picked; };
};

bool isHexen(const Session& session) { return session.document().level().origin->hasHexenActions(); }
const Definitions& definitionsOf(const Session& session) { return session.workspace().view.assets().definitions; }

void sortByCategory(Entries& entries) {
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.aside < b.aside; });
}

Catalogue actionsOf(const Session& session) {
    return {[&session] {
                Entries entries{{"0", Text::tr("No action")}};
                for (const auto& [number, type] : definitionsOf(session).numbering(isHexen(session)).actions) {
                    entries.push_back({QString::number(number), qs(type.name), qs(type.category)});
                }
                sortByCategory(entries);
                return entries;
            },
            [&session](int number) {
                return number == 0
                           ? Text::tr("No action")
                           : qs(definitionsOf(session).action(number, isHexen(session)).value_or(ActionType()).name);
            }};
}

Catalogue effectsOf(const Session& session) {
    return {[&session] {
                Entries entries{{"0", Text::tr("No effect")}};
                const Definitions& definitions = definitionsOf(session);
                for (const auto& [number, name] : definitions.numbering(isHexen(session)).effects)
                    entries.push_back({QString::number(number), qs(name)});
                for (const int bits : {1, 2, 3, 4, 8, 16}) {
                    const int number = bits << (isHexen(session) ? 8 : 5);
                    entries.push_back({QString::number(number), qs(definitions.effect(number, isHexen(session))),
                                       Text::tr("Boom; adds to another")});
                }
                return entries;
            },
            [&session](int number) {
                return number == 0 ? Text::tr("No effect")
                                   : qs(definitionsOf(session).effect(number, isHexen(session)));
            },
            [&session](int old, int picked) { return withEffect(old, picked, isHexen(session)); }};
}

/// A button that names the number and opens a searchable list.
template <class Record, class Part>
QWidget* addPicker(Form<Record>& form, const QString& id, const QString& label, const Catalogue& catalogue, Part part) {
    auto* button = new QPushButton;
    button->setObjectName(id + "-picker");
    button->setStyleSheet("text-align: left; padding: 3px 6px;");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setFocusPolicy(Qt::NoFocus);
    form.addWide(button);
    form.watch([=](const std::vector<const Record*>& records) {
        const int number = part(*records[0]);
        const bool same =
            std::all_of(records.begin(), records.end(), [&](const Record* record) { return part(*record) == number; });
        const QString name = [&]() -> QString {
            if (!same) return Text::tr("Mixed");
            if (catalogue.describe(number).isEmpty()) return Text::tr("Unknown");
            return catalogue.describe(number);
        }();
        button->setText("▾ " + QString(name).replace('&', "&&"));
        button->setToolTip(name.toHtmlEscaped());
        button->setProperty("number", same ? QString::number(number) : QString());
    });
    QObject::connect(button, &QPushButton::clicked, button, [=, &form] {
        const Entries entries = catalogue.entries();
        const auto current = std::find_if(entries.begin(), entries.end(),
                                          [&](const auto& entry) { return entry.code == button->property("number"); });
        const QRect place(button->mapToGlobal(button->rect().bottomRight()) - QPoint(520, 0), QSize(520, 420));
        new Chooser(button, place, entries, static_cast<int>(current - entries.begin()), [=, &form](int index) {
            form.apply(label, [&](Record& record) {
                part(record) = catalogue.combine(part(record), entries[index].code.toInt());
            });
        });
    });
    return button;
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

template <class Record>
void showOnlyWithHexen(Form<Record>& form, const QList<QWidget*>& widgets, bool hexen = true) {
    form.watch([=, &form](const auto& /*records*/) {
        for (QWidget* widget : widgets) widget->setVisible(isHexen(form.session()) == hexen);
    });
}

template <class Record, class Part>
void addArguments(Form<Record>& form, const QString& id, Part part) {
    for (std::size_t i = 0; i < Action().args.size(); ++i) {
        NumberField* field = form.number(
            id + "-arg-" + QString::number(i + 1), Text::tr("Argument"),
            1, [=](auto& r) -> auto& { return part(r).args.at(i); });
        form.watch([=, &form](const std::vector<const Record*>& records) {
            const Action& action = part(*records[0]);
            const ActionType type =
                definitionsOf(form.session()).action(action.special, /*isHexen=*/true).value_or(ActionType());
            const QString name = i < type.args.size() ? qs(type.args[i]) : Text::tr("Arg %1").arg(i + 1);
            field->caption->setText(
                field->fontMetrics().elidedText(name, Qt::ElideRight, 9 * field->fontMetrics().averageCharWidth()));
            field->caption->setToolTip(name.toHtmlEscaped());
            const bool shown = isHexen(form.session()) && action != Action();
            field->setVisible(shown);
            field->caption->setVisible(shown);
        });
    }
}

}  // namespace

void addGameFields(Form<Sector>& form) {
    const auto effect = [](auto& s) -> auto& { return s.special; };
    form.endRow();
    form.number("effect", Text::tr("Effect"), 1, effect);
    addFreeTagButton(form.session(),
                     form.number(
                         "sector-tag", Text::tr("Tag"), 1, [](auto& s) -> auto& { return s.tag; }),
                     /*forThings=*/false);
    addPicker(form, "effect", Text::tr("Effect"), effectsOf(form.session()), effect);
}

void addGameFields(Form<Wall>& form) {
    const auto special = [](auto& w) -> auto& { return w.action.special; };
    Session& session = form.session();
    form.number("action", Text::tr("Action"), 1, special);
    NumberField* tag = form.number(
        "wall-tag", Text::tr("Tag"), 1, [](const Wall& w) { return w.tag; },
        [&session](Wall& w, double number) {
            setTag(w, static_cast<int>(number), *session.document().level().origin);
        });
    addFreeTagButton(session, tag, /*forThings=*/false);
    addPicker(form, "action", Text::tr("Action"), actionsOf(session), special);
    addArguments(
        form, "wall", [](auto& w) -> auto& { return w.action; });
}

void addGameFields(Form<Object>& form) {
    const auto special = [](auto& o) -> auto& { return o.thing->action.special; };
    NumberField* tag = form.number(
        "thing-tag", Text::tr("Tag"), 1, [](auto& o) -> auto& { return o.thing->tag; });
    addFreeTagButton(form.session(), tag, /*forThings=*/true);
    showOnlyWithHexen(form, {addPicker(form, "thing-action", Text::tr("Action"), actionsOf(form.session()), special)});
    addArguments(
        form, "thing", [](auto& o) -> auto& { return o.thing->action; });
}

void addTypeField(Form<Object>& form) {
    const auto type = [](auto& o) -> auto& { return o.thing->type; };
    const Session& session = form.session();
    const auto entries = [&session] {
        Entries all;
        for (const auto& [number, thing] : definitionsOf(session).things)
            all.push_back({QString::number(number), qs(thing.name), qs(thing.category)});
        sortByCategory(all);
        return all;
    };
    addPicker(form, "type", Text::tr("Type"),
              {entries, [&session](int number) { return qs(definitionsOf(session).thing(number).name); }}, type);
    form.number("type", Text::tr("Type"), 1, type);
}

void addTriggerFlags(Form<Wall>& form) {
    const auto flag = [&](const char* key, const QString& label) -> QWidget* {
        return form.flag(
            key, label, [=](const Wall& w) { return w.extras.flag(key); },
            [=](Wall& w, bool on) { w.extras.setFlag(key, on); });
    };
    showOnlyWithHexen(form,
                      {flag("playeruse", Text::tr("On use")), flag("playercross", Text::tr("On crossing")),
                       flag("playerpush", Text::tr("On bumping")), flag("impact", Text::tr("On a shot")),
                       flag("monstercross", Text::tr("Monster crosses")), flag("repeatspecial", Text::tr("Repeats"))});
    flag("passuse", Text::tr("Use passes on"));
}

}  // namespace merlon
