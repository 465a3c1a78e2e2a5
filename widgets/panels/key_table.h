#pragma once

#include <QWidget>

#include "core/base/extras.h"
#include "core/base/result.h"
#include "widgets/framework/strings.h"
class QTableWidget;
class QToolButton;

namespace merlon {

/// The keys of the selected records that have no field, as a table under a heading that folds it away.
/// The last row adds a key, and emptying a key's name removes it.
class KeyTable : public QWidget {
    MERLON_TRANSLATES(KeyTable)

public:
    using Change = std::function<void(Extras&)>;

    KeyTable(const QString& id, std::function<void(const Change&)> change, std::function<void(const Error&)> refuse);
    void showValues(const std::vector<const Extras*>& records);

private:
    void commit(int row);

    std::function<void(const Change&)> change_;
    std::function<void(const Error&)> refuse_;
    QToolButton* heading_;
    QTableWidget* table_;
    /// The key of each row but the last.
    std::vector<std::string> keys_;
};

/// What typing this as a key's value means: true or false, a number, or else text. Quotes make anything text.
[[nodiscard]] Value valueFrom(const QString& typed);

}  // namespace merlon
