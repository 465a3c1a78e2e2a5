#pragma once

#include <QAbstractListModel>
#include <functional>

namespace merlon {

/// A list that asks a function for each row in sight, so that it costs the same however long it is.
class Rows : public QAbstractListModel {
public:
    Rows(QObject* parent, std::function<QVariant(int row, int role)> describe)
        : QAbstractListModel(parent), describe_(std::move(describe)) {}

    void reset(std::size_t count) {
        beginResetModel();
        count_ = static_cast<int>(count);
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        return describe_(index.row(), role);
    }

private:
    std::function<QVariant(int, int)> describe_;
    int count_ = 0;
};

}  // namespace merlon
