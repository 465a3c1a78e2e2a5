#include "widgets/panels/key_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableWidget>
#include <QTimer>
#include <QToolButton>

#include "core/formats/udmf/udmf.h"
#include "widgets/framework/theme.h"
#include "widgets/framework/waiting.h"

namespace merlon {
namespace {

QString textOf(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* text = std::get_if<std::string>(&value)) return '"' + qs(*text) + '"';
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return QString::number(*whole);
    const QString number = qs(std::get<double>(value));
    return number.contains('.') ? number : number + ".0";
}

}  // namespace

Value valueFrom(const QString& typed) {
    const QString text = typed.trimmed();
    if (text.size() > 1 && text.startsWith('"') && text.endsWith('"'))
        return text.mid(1, text.size() - 2).toStdString();
    if (text.toLower() == "true" || text.toLower() == "false") return text.toLower() == "true";
    bool isWhole = false;
    const std::int64_t whole = text.toLongLong(&isWhole, text.startsWith("0x") ? 16 : 10);
    if (isWhole) return whole;
    if (const auto number = parseNumber(QString(text).replace(',', '.').toStdString())) return *number;
    return text.toStdString();
}

KeyTable::KeyTable(const QString& id, std::function<void(const Change&)> change,
                   std::function<void(const Error&)> refuse)
    : change_(std::move(change)),
      refuse_(std::move(refuse)),
      heading_(new QToolButton),
      table_(new QTableWidget(1, 2)) {
    heading_->setObjectName(id + "-keys-heading");
    heading_->setToolButtonStyle(Qt::ToolButtonTextOnly);
    heading_->setFocusPolicy(Qt::NoFocus);
    heading_->setStyleSheet("color: palette(placeholder-text); padding: 1px 0;");
    table_->setObjectName(id + "-keys");
    table_->setToolTip(tr("UDMF keys. Fill in the last row to add one; empty a name to remove it."));
    table_->setHorizontalHeaderLabels({tr("Key"), tr("Value")});
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setFocusPolicy(Qt::NoFocus);
    table_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(heading_);
    layout->addWidget(table_);
    connect(heading_, &QToolButton::clicked, this, [this] {
        table_->setVisible(table_->isHidden());
        heading_->setText((table_->isHidden() ? "▸" : "▾") + heading_->text().mid(1));
    });
    connect(table_, &QTableWidget::itemClicked, table_, &QTableWidget::editItem);
    // The change refills the table, which must not happen while its editor is still closing.
    connect(table_, &QTableWidget::cellChanged, this, [this](int row) { soon(this, [this, row] { commit(row); }); });
}

void KeyTable::showValues(const std::vector<const Extras*>& records) {
    constexpr std::size_t kMostRows = 64;
    keys_.clear();
    for (const Extras* extras : records) {
        for (const Extra& extra : *extras) {
            if (keys_.size() < kMostRows && std::find(keys_.begin(), keys_.end(), extra.key.text()) == keys_.end())
                keys_.push_back(extra.key.text());
        }
    }
    heading_->setText((table_->isHidden() ? "▸ " : "▾ ") +
                      (keys_.empty() ? tr("Other keys") : tr("Other keys: %1").arg(keys_.size())));
    const QSignalBlocker quiet(table_);
    const int rows = static_cast<int>(keys_.size()) + 1;
    table_->setRowCount(rows);
    table_->setFixedHeight(std::min(rows, 10) * table_->verticalHeader()->defaultSectionSize() +
                           table_->horizontalHeader()->sizeHint().height() + 3);
    for (int row = 0; row < rows; ++row) {
        const std::string key = row + 1 < rows ? keys_[row] : "";
        const Value* first = records[0]->find(key);
        const bool same = first && std::all_of(records.begin(), records.end(), [&](const Extras* extras) {
                              return extras->find(key) && *extras->find(key) == *first;
                          });
        table_->setItem(row, 0, new QTableWidgetItem(qs(key)));
        const QString shown = [&]() -> QString {
            if (same) return textOf(*first);
            return key.empty() ? QString() : tr("mixed");
        }();
        table_->setItem(row, 1, new QTableWidgetItem(shown));
        if (!same && !key.empty()) table_->item(row, 1)->setForeground(theme().dimText);
    }
}

void KeyTable::commit(int row) {
    if (row >= table_->rowCount()) return;
    const std::string old = row < std::ssize(keys_) ? keys_[row] : "";
    const std::string key = lowerCase(table_->item(row, 0)->text().trimmed().toStdString());
    const QString typed = table_->item(row, 1)->text();
    if (const Status free = key.empty() || key == old ? Status() : checkExtraKey(key); !free) {
        const QSignalBlocker quiet(table_);
        table_->item(row, 0)->setText(qs(old));
        return refuse_(free.error());
    }
    if (old.empty() && (key.empty() || typed.isEmpty())) {
        if (!key.empty() && !table_->isPersistentEditorOpen(table_->item(row, 1)))
            table_->editItem(table_->item(row, 1));
        return;
    }
    change_([&](Extras& extras) {
        const Value* had = extras.find(old);
        if (key == old || old.empty()) return extras.set(key, valueFrom(typed));
        if (had && !key.empty()) extras.set(key, Value(*had));
        extras.erase(old);
    });
}

}  // namespace merlon
