#pragma once

#include "widgets/panels/form.h"
#include "widgets/panels/key_table.h"

namespace merlon {

// The inspector's fields for what a game's numbers mean. They are made for the level's game and format as those are
// now.

/// Tag and effect.
void addGameFields(Form<Sector>& form);
/// Tag, action and arguments.
void addGameFields(Form<Wall>& form);
void addGameFields(Form<Object>& form);
void addTypeField(Form<Object>& form);
/// The flags that the game has in the level's format.
void addGameFlags(Form<Wall>& form);
void addGameFlags(Form<Object>& form);
void addGameFlags(Form<Sector>& form);

/// Only for a game that has further keys.
template <class Record>
void addKeyTable(Form<Record>& form, const QString& id) {
    if (!form.session().holds(Feature::Keys)) return;
    const auto change = [&form](const KeyTable::Change& each) {
        form.apply(QCoreApplication::translate("Inspector", "keys"), [&](Record& record) { each(record.extras); });
    };
    auto* table =
        new KeyTable(id, change, [&form](const Error& error) { form.session().workspace().say(error.message); });
    form.addWide(table);
    form.watch([table](const std::vector<const Record*>& records) {
        std::vector<const Extras*> all;
        for (const Record* record : records) all.push_back(&record->extras);
        table->showValues(all);
    });
}

}  // namespace merlon
