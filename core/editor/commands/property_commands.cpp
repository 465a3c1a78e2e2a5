#include "core/editor/commands/property_commands.h"

#include "core/base/words.h"

namespace merlon {

std::optional<Item> modelOf(const Workspace& workspace) {
    const std::optional<Item>& hover = workspace.document.hover();
    if (hover && !hover->vertex()) return hover;
    for (const Item& item : workspace.document.selection()) {
        if (!item.vertex()) return item;
    }
    return std::nullopt;
}

void copyPropertiesOfModel(Workspace& workspace) {
    const std::optional<Item> model = modelOf(workspace);
    if (!model) return workspace.say(tr("Point at the sector, wall or thing whose properties are to be copied."));
    workspace.settings.setCopiedProperties(
        copyProperties(workspace.document.committed().level(), *model, workspace.view.facts()).value(), *model);
    workspace.say(tr("Properties copied. Point at another, or select some, and paste them."));
}

Selection pasteTargetsOf(const Workspace& workspace) {
    const std::optional<CopiedProperties>& copied = workspace.settings.copiedProperties();
    if (!copied) return {};
    std::vector<Item> items;
    for (const Item& item : workspace.document.selection()) {
        if (item.kind() == copied->kind()) items.push_back(item);
    }
    const std::optional<Item>& hover = workspace.document.hover();
    const bool isOnlyTheSource = items.size() == 1 && items[0].whole() == workspace.settings.copiedFrom();
    if ((items.empty() || isOnlyTheSource) && hover && hover->kind() == copied->kind()) return {*hover};
    return Selection(items);
}

Proposal proposePropertyPaste(const Workspace& workspace, const Selection& targets,
                              const std::optional<ChosenProperties>& chosen) {
    const std::optional<CopiedProperties>& copied = workspace.settings.copiedProperties();
    if (!copied) return {.excuse = tr("Copy the properties of a sector, a wall or a thing first.")};
    if (targets.empty()) return {.excuse = tr("Point at another of the kind that was copied, or select some.")};
    const Topology& level = workspace.document.committed();
    const GameFacts facts = workspace.view.facts();
    return {.label = tr("Paste properties"),
            .edit = pasteProperties(
                level, *copied, chosen.value_or(allProperties(copied->kind(), level.level(), facts)), targets, facts),
            .excuse = tr("Those properties are the same already.")};
}

void selectSimilar(Workspace& workspace, const std::optional<Item>& model,
                   const std::optional<ChosenProperties>& chosen) {
    const Topology& level = workspace.document.committed();
    if (!model || !model->existsIn(level.level()))
        return workspace.say(tr("Point at a sector, a wall or a thing to select its like."));
    std::vector<Item> items = similarTo(level, copyProperties(level.level(), *model, workspace.view.facts()).value(),
                                        chosen.value_or(tellingProperties(model->kind())));
    std::erase_if(items, [&](const Item& item) { return workspace.view.scene().hides(item); });
    workspace.document.select(Selection(items));
    workspace.say(tr("Selected: %1", items.size()));
}

}  // namespace merlon
