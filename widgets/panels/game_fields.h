#pragma once

#include "widgets/panels/form.h"
#include "widgets/panels/key_table.h"

namespace merlon {

// The inspector's fields for what a game's numbers mean. Those that only Hexen's actions have show only with them.

/// Tag and effect.
void addGameFields(Form<Sector>& form);
/// Tag, action and arguments.
void addGameFields(Form<Wall>& form);
void addGameFields(Form<Object>& form);
void addTypeField(Form<Object>& form);
/// What sets a wall's action off.
void addTriggerFlags(Form<Wall>& form);

template <class Record>
void addKeyTable(Form<Record>& form, const QString& id) {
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
