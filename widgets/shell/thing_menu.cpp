#include <QMenu>

#include "core/editor/commands/selection_commands.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/theme.h"
#include "widgets/shell/menus.h"

namespace merlon {
namespace {

void fillFilterMenu(QMenu& menu, Workspace& workspace) {
    using Mode = ThingFilter::Mode;
    using Skill = ThingFilter::Skill;
    const ThingFilter now = workspace.view.scene().thingFilter();
    const auto add = [&](const QString& text, std::optional<bool> isOn, const ThingFilter& next) {
        QAction* action =
            menu.addAction(QString(text).replace('&', "&&"), [&workspace, next] { filterThings(workspace, next); });
        action->setCheckable(isOn.has_value());
        action->setChecked(isOn.value_or(false));
    };
    menu.clear();
    add(Text::tr("Show All Things"), std::nullopt, {});
    menu.addSeparator();
    for (const Skill skill : {Skill::Any, Skill::Easy, Skill::Medium, Skill::Hard})
        add(qs(nameOf(skill)), now.skill == skill, {skill, now.mode, now.hiddenCategories});
    menu.addSeparator();
    for (const Mode mode : {Mode::Any, Mode::Single, Mode::Cooperative, Mode::Deathmatch})
        add(qs(nameOf(mode)), now.mode == mode, {now.skill, mode, now.hiddenCategories});
    menu.addSeparator();

    std::set<std::string> categories = now.hiddenCategories;
    for (const auto& [id, object] : workspace.document.level().objects) {
        if (object.thing) categories.insert(workspace.view.assets().definitions.thing(object.thing->type).category);
    }
    QMenu* only = menu.findChild<QMenu*>();
    if (!only) only = new QMenu(Text::tr("Only"), &menu);
    only->clear();
    for (const std::string& category : categories) {
        const QString name = category.empty() ? Text::tr("Unknown") : qs(category);
        ThingFilter next = now;
        if (next.hiddenCategories.erase(category) == 0) next.hiddenCategories.insert(category);
        add(name, !now.hiddenCategories.contains(category), next);
        (next.hiddenCategories = categories).erase(category);
        only->addAction(QString(name).replace('&', "&&"), [&workspace, next] { filterThings(workspace, next); });
    }
    if (!categories.empty()) menu.addMenu(only);
}

}  // namespace

QMenu* thingFilterMenu(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    auto* menu = new QMenu(Text::tr("Filter Things"), &editor.windows.planWindow());
    menu->setObjectName("thing-filter");
    menu->setIcon(icon("filter"));
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &workspace] { fillFilterMenu(*menu, workspace); });
    // Its button stays lit while anything is hidden.
    menu->menuAction()->setCheckable(true);
    observe(menu, {&workspace.view.thingFilterChanged}, [menu, &workspace] {
        menu->menuAction()->setChecked(workspace.view.scene().thingFilter() != ThingFilter());
    });
    return menu;
}

}  // namespace merlon
