#pragma once

#include <QPushButton>
#include <functional>
#include <vector>

#include "widgets/framework/chooser.h"
#include "widgets/panels/form.h"

namespace merlon {

/// The numbers that a field can take, by name.
struct Catalogue {
    /// The code of each is its number.
    std::function<std::vector<Chooser::Entry>()> entries;
    /// Empty for a number that means nothing.
    std::function<QString(int)> describe;
};

/// With their engine names, and one entry for each kind of generalised action.
[[nodiscard]] Catalogue actionCatalogue(const Session& session);
[[nodiscard]] Catalogue effectCatalogue(const Session& session);
[[nodiscard]] Catalogue thingCatalogue(const Session& session);

/// Opens the list of things at that place on the screen, and takes the thing tool in hand with the one that is picked.
void chooseThingToPlace(Session& session, QWidget& parent, QPoint place);

/// The one that the open level uses.
[[nodiscard]] const Numbering& numberingOf(const Session& session);

/// A button that says what a field's number means, and opens a list of others.
class PickerButton : public QPushButton {
public:
    explicit PickerButton(const QString& id);
    void showName(const QString& name);
    /// Opens a searchable list at that number, and calls `picked` with the one that the user takes.
    void offer(std::vector<Chooser::Entry> entries, std::optional<int> current, std::function<void(int)> picked);
};

/// The number that all the records have; nothing when they differ.
template <class Record, class Get>
[[nodiscard]] std::optional<int> sharedNumber(const std::vector<const Record*>& records, const Get& get) {
    const int first = get(*records[0]);
    const auto agrees = [&](const Record* record) { return get(*record) == first; };
    return std::all_of(records.begin(), records.end(), agrees) ? std::optional(first) : std::nullopt;
}

/// A row with a button for the catalogue. `pick` takes a record and the number that has been picked for it.
template <class Record, class Get, class Pick>
void addPicker(Form<Record>& form, const QString& id, const QString& label, const Catalogue& catalogue, Get get,
               Pick pick) {
    auto* button = new PickerButton(id + "-picker");
    const auto current = std::make_shared<std::optional<int>>();
    form.addWide(button);
    form.watch([=](const std::vector<const Record*>& records) {
        *current = sharedNumber(records, get);
        const QString name = *current ? catalogue.describe(**current) : Text::tr("Mixed");
        button->showName(name.isEmpty() ? Text::tr("Unknown") : name);
    });
    QObject::connect(button, &QPushButton::clicked, button, [=, &form] {
        button->offer(catalogue.entries(), *current,
                      [=, &form](int picked) { form.apply(label, [&](Record& record) { pick(record, picked); }); });
    });
}

}  // namespace merlon
