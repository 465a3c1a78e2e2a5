#include "widgets/panels/pickers.h"

#include <QApplication>
#include <algorithm>

#include "core/editor/tools/thing_tool.h"
#include "widgets/framework/pictures.h"

namespace merlon {
namespace {

constexpr QSize kLongListSize(600, 440);

std::vector<Chooser::Entry> sortedByCategory(std::vector<Chooser::Entry> entries) {
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.aside < b.aside; });
    return entries;
}

}  // namespace

const Numbering& numberingOf(const Session& session) {
    return session.definitions().numbering(*session.document().level().origin);
}

Catalogue actionCatalogue(const Session& session) {
    const auto entries = [&session] {
        std::vector<Chooser::Entry> all{{"0", Text::tr("No action")}};
        for (const auto& [number, type] : numberingOf(session).actions) {
            const QString engineName = type->engineName.empty() ? QString() : " · " + qs(type->engineName);
            all.push_back(
                {QString::number(number), qs(session.definitions().labelOf(*type)) + engineName, qs(type->category)});
        }
        for (const GeneralisedKind& kind : numberingOf(session).generalised) {
            all.push_back({QString::number(kind.first), Text::tr("%1, made to measure").arg(qs(kind.name)),
                           Text::tr("Generalised")});
        }
        return sortedByCategory(std::move(all));
    };
    return {entries, [&session](int number) {
                const ActionTypePtr type = numberingOf(session).action(number);
                if (number == 0) return Text::tr("No action");
                return type ? qs(session.definitions().labelOf(*type)) : QString();
            }};
}

Catalogue effectCatalogue(const Session& session) {
    const auto entries = [&session] {
        std::vector<Chooser::Entry> all{{"0", Text::tr("No effect")}};
        for (const auto& [number, type] : numberingOf(session).effects)
            all.push_back({QString::number(number), qs(type.name)});
        for (const auto& [bits, type] : numberingOf(session).effectBits)
            all.push_back({QString::number(bits), qs(type.name), Text::tr("Adds to another")});
        return all;
    };
    return {entries, [&session](int number) {
                return number == 0 ? Text::tr("No effect") : qs(numberingOf(session).effect(number));
            }};
}

Catalogue thingCatalogue(const Session& session) {
    const auto entries = [&session] {
        std::vector<Chooser::Entry> all;
        const bool namesClasses =
            session.definitions().game.reads.contains("zscript") && !session.definitions().game.isMerlons();
        for (const auto& [number, type] : session.definitions().things) {
            if (session.definitions().game.isMerlons() && type.isStart() && type.role != ThingType::Role::Start)
                continue;
            const bool hasOtherName = namesClasses && !type.className.empty() && type.className != type.name;
            all.push_back({QString::number(number), qs(hasOtherName ? type.name + " · " + type.className : type.name),
                           qs(type.category), [number = number, assets = session.workspace().view.scene().assets()] {
                               return thingPicture(number, *assets, Chooser::kPictureSide, qApp->devicePixelRatio());
                           }});
        }
        return sortedByCategory(std::move(all));
    };
    return {entries, [&session](int number) { return qs(session.definitions().thing(number).name); }};
}

PickerButton::PickerButton(const QString& id) {
    setObjectName(id);
    setStyleSheet("text-align: left; padding: 3px 6px;");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFocusPolicy(Qt::NoFocus);
}

void PickerButton::showName(const QString& name) {
    setText("▾ " + QString(name).replace('&', "&&"));
    setToolTip(name.toHtmlEscaped());
}

void PickerButton::offer(std::vector<Chooser::Entry> entries, std::optional<int> current,
                         std::function<void(int)> picked) {
    const auto marked = std::find_if(entries.begin(), entries.end(),
                                     [&](const Chooser::Entry& entry) { return entry.code.toInt() == current; });
    const QSize size = entries.size() > 16 ? kLongListSize : QSize(320, 280);
    const QRect place(mapToGlobal(rect().bottomRight()) - QPoint(size.width(), 0), size);
    new Chooser(this, place, entries, static_cast<int>(marked - entries.begin()),
                [entries, picked = std::move(picked)](int index) { picked(entries[index].code.toInt()); });
}

void chooseThingToPlace(Session& session, QWidget& parent, QPoint place) {
    const std::vector<Chooser::Entry> entries = thingCatalogue(session).entries();
    const auto marked = std::find_if(entries.begin(), entries.end(),
                                     [type = nextThing(session.workspace()).thingType()](const Chooser::Entry& entry) {
                                         return entry.code.toInt() == type;
                                     });
    new Chooser(&parent, {place, kLongListSize}, entries, static_cast<int>(marked - entries.begin()),
                [&session, entries](int index) { takeThingTool(session.workspace(), entries[index].code.toInt()); });
}

}  // namespace merlon
