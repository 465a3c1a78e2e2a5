#include "widgets/panels/argument_fields.h"

#include <QColorDialog>
#include <QLabel>

#include "widgets/panels/pickers.h"

namespace merlon {
namespace {

using ArgumentKind = ArgumentType::Kind;

template <class Record>
auto& actionIn(Record& record) {
    if constexpr (std::is_same_v<std::remove_const_t<Record>, Wall>) {
        return record.action;
    } else {
        return record.thing->action;
    }
}

template <class Record>
std::vector<ArgumentType> argumentsOf(const Record& record, const Definitions& definitions) {
    if (const ActionTypePtr type = definitions.hexen.action(actionIn(record).special)) return type->args;
    if constexpr (std::is_same_v<Record, Object>) {
        if (actionIn(record).special == 0) return definitions.thing(record.thing->type).args;
    }
    return {};
}

ArgumentType::Choices choicesOf(const ArgumentType& type, const GameConfig& game) {
    if (type.kind != ArgumentKind::Lock) return *type.choices;
    ArgumentType::Choices locks{{0, Text::tr("No lock").toStdString()}};
    for (const auto& [number, lock] : game.locks) locks.emplace_back(number, lock.name);
    return locks;
}

bool isSumOfChoices(const ArgumentType& type) {
    return type.kind == ArgumentKind::Bits || type.kind == ArgumentKind::WallFlags;
}

QString argumentInWords(const ArgumentType& type, int value, const GameConfig& game) {
    QStringList names;
    for (const auto& [number, name] : choicesOf(type, game)) {
        if (isSumOfChoices(type) ? number != 0 && (value & number) == number : number == value) names << qs(name);
    }
    if (!names.isEmpty()) return names.join(", ");
    if (type.isTime())
        return Text::tr("%1 seconds").arg(value / (type.kind == ArgumentKind::Tics ? 35.0 : 8.0), 0, 'g', 3);
    if (type.kind == ArgumentKind::Speed) return Text::tr("%1 units a second").arg(qRound(value * 35 / 8.0));
    return isSumOfChoices(type) && value == 0 ? Text::tr("None") : Text::tr("Other");
}

/// What a row of arguments shows now.
struct ShownArgument {
    ArgumentType type;
    ActionArguments args{};
};

template <class Record>
void pickArgument(Form<Record>& form, PickerButton& button, const ShownArgument shown, std::size_t i) {
    if (shown.type.kind == ArgumentKind::Red) {
        const QColor colour =
            QColorDialog::getColor(QColor::fromRgb(colourOfArguments(shown.args, i)), button.window());
        if (!colour.isValid()) return;
        return form.apply(Text::tr("Colour"), [&](Record& record) {
            std::ranges::copy(std::array{colour.red(), colour.green(), colour.blue()}, &actionIn(record).args.at(i));
        });
    }
    const int value = shown.args.at(i);
    std::vector<Chooser::Entry> entries;
    for (const auto& [number, name] : choicesOf(shown.type, form.session().definitions().game)) {
        const bool isSet = isSumOfChoices(shown.type) && (value & number) != 0;
        entries.push_back({QString::number(number), qs(name), isSet ? Text::tr("On") : QString()});
    }
    button.offer(entries, value, [&form, shown, value, i](int picked) {
        form.apply(qs(shown.type.name), [&](Record& record) {
            int& own = actionIn(record).args.at(i);
            const int toggled = (value & picked) != 0 ? own & ~picked : own | picked;
            own = isSumOfChoices(shown.type) ? toggled : picked;
        });
    });
}

template <class Record>
void addArgumentRow(Form<Record>& form, const QString& owner, std::size_t i) {
    const QString id = owner + "-arg-" + QString::number(i + 1);
    form.endRow();
    NumberField* field = form.number(
        id, Text::tr("Argument"), 1, [i](auto& r) -> auto& { return actionIn(r).args.at(i); });
    auto* button = new PickerButton(id + "-picker");
    form.addFlag(button);
    const auto shown = std::make_shared<ShownArgument>();
    form.watch([=, &form](const std::vector<const Record*>& records) {
        const Definitions& definitions = form.session().definitions();
        const std::vector<ArgumentType> types = argumentsOf(*records[0], definitions);
        const Action& action = actionIn(*records[0]);
        const bool isNamed = i < types.size() && !types[i].name.empty();
        const bool isUnknown = action.special != 0 && !definitions.hexen.action(action.special);
        const std::optional<int> value = sharedNumber(records, [i](const Record& r) { return actionIn(r).args.at(i); });
        *shown = {isNamed ? types[i] : ArgumentType(), action.args};

        const QString name = isNamed ? qs(types[i].name) : Text::tr("Arg %1").arg(i + 1);
        const QFontMetrics metrics = field->fontMetrics();
        field->caption->setText(metrics.elidedText(name, Qt::ElideRight, 11 * metrics.averageCharWidth()));
        field->caption->setToolTip(name.toHtmlEscaped());
        field->setVisible(isNamed || isUnknown || value != 0);
        field->caption->setVisible(!field->isHidden());

        const bool isColour = shown->type.kind == ArgumentKind::Red && i + 2 < action.args.size();
        button->setVisible(isColour || !choicesOf(shown->type, definitions.game).empty());
        button->showName(value ? argumentInWords(shown->type, *value, definitions.game) : Text::tr("Mixed"));
        QPixmap swatch(isColour ? QSize(14, 14) : QSize());
        if (isColour) {
            const QColor colour = QColor::fromRgb(colourOfArguments(action.args, i));
            swatch.fill(colour);
            button->showName(colour.name());
        }
        button->setIcon(swatch);
    });
    QObject::connect(button, &QPushButton::clicked, button, [=, &form] { pickArgument(form, *button, *shown, i); });
}

void addGeneralisedRow(Form<Wall>& form, std::size_t i) {
    auto* button = new PickerButton("generalised-" + QString::number(i + 1));
    form.addWide(button);
    const auto shown = std::make_shared<std::pair<GeneralisedKind::Field, std::optional<int>>>();
    form.watch([=, &form](const std::vector<const Wall*>& walls) {
        const Numbering& numbering = numberingOf(form.session());
        const GeneralisedKind* kind = numbering.generalisedKindOf(walls[0]->action.special);
        const auto isAlike = [&](const Wall* wall) {
            return numbering.generalisedKindOf(wall->action.special) == kind;
        };
        button->setVisible(kind && i <= kind->fields.size() && std::all_of(walls.begin(), walls.end(), isAlike));
        if (button->isHidden()) return;
        const GeneralisedKind::Field& field = i == 0 ? GeneralisedKind::triggerField() : kind->fields[i - 1];
        *shown = {field, sharedNumber(walls, [&](const Wall& wall) { return wall.action.special & field.mask; })};
        QString name = Text::tr("Mixed");
        for (const GeneralisedKind::Option& option : field.options) {
            if (option.bits == shown->second) name = qs(option.name);
        }
        button->showName(qs(field.name) + ": " + name);
    });
    QObject::connect(button, &QPushButton::clicked, button, [=, &form] {
        std::vector<Chooser::Entry> entries;
        for (const GeneralisedKind::Option& option : shown->first.options)
            entries.push_back({QString::number(option.bits), qs(option.name)});
        button->offer(entries, shown->second, [&form, field = shown->first](int bits) {
            form.apply(qs(field.name),
                       [&](Wall& wall) { wall.action.special = (wall.action.special & ~field.mask) | bits; });
        });
    });
}

}  // namespace

void addArgumentFields(Form<Wall>& form) {
    for (std::size_t i = 0; i < ActionArguments().size(); ++i) addArgumentRow(form, "wall", i);
}

void addArgumentFields(Form<Object>& form) {
    for (std::size_t i = 0; i < ActionArguments().size(); ++i) addArgumentRow(form, "thing", i);
}

void addGeneralisedFields(Form<Wall>& form) {
    std::size_t most = 0;
    for (const GeneralisedKind& kind : numberingOf(form.session()).generalised)
        most = std::max(most, kind.fields.size() + 1);
    for (std::size_t i = 0; i < most; ++i) addGeneralisedRow(form, i);
}

void addEffectFields(Form<Sector>& form) {
    std::map<int, std::vector<Chooser::Entry>> optionsByMask;
    for (const auto& [bits, type] : numberingOf(form.session()).effectBits)
        optionsByMask[type.mask].push_back({QString::number(bits), qs(type.name)});
    for (auto& entry : optionsByMask) {
        const int mask = entry.first;
        std::vector<Chooser::Entry>& options = entry.second;
        const QString id = "effect-bits-" + QString::number(mask);
        const auto set = [mask](Sector& sector, int bits) { sector.special = (sector.special & ~mask) | bits; };
        if (options.size() == 1) {
            form.flag(
                id, options[0].text, [mask](const Sector& sector) { return (sector.special & mask) == mask; },
                [=](Sector& sector, bool on) { set(sector, on ? mask : 0); });
            continue;
        }
        // They are named like "Damage 5" and "Damage 10".
        const QString subject = options[0].text.section(' ', 0, 0);
        options.insert(options.begin(), {"0", Text::tr("%1: none added").arg(subject)});
        const auto describe = [options](int bits) {
            const auto found = std::ranges::find_if(
                options, [&](const Chooser::Entry& option) { return option.code.toInt() == bits; });
            return found == options.end() ? QString() : found->text;
        };
        addPicker(
            form, id, subject, {[options] { return options; }, describe},
            [mask](const Sector& sector) { return sector.special & mask; }, set);
    }
}

}  // namespace merlon
