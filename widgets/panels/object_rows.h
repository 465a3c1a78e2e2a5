#pragma once

#include <QAbstractItemModel>
#include <QItemSelection>
#include <functional>

#include "core/level/level.h"
#include "widgets/framework/strings.h"

namespace merlon {

/// A level's objects as a tree, each under its parent. It keeps only their places, and describes those in sight.
class ObjectRows : public QAbstractItemModel {
    MERLON_TRANSLATES(ObjectRows)

public:
    enum Column : std::uint8_t { kName, kHidden, kLocked, kColumns };

    using NameOf = std::function<QString(ObjectId, const Object&)>;

    ObjectRows(QObject* parent, NameOf nameOf) : QAbstractItemModel(parent), nameOf_(std::move(nameOf)) {}

    /// Called when the user has ticked or cleared a box. The box changes only with the level.
    std::function<void(ObjectId, Column, bool on)> onTicked;

    /// Lists the objects whose names hold the text, with their ancestors. The model is reset only if those are others
    /// than before, or have other parents.
    void show(const Level& level, const QString& sought);

    /// None for the root.
    [[nodiscard]] static ObjectId objectAt(const QModelIndex& index);
    /// Neighbouring rows make one range, since a view is slow with many.
    [[nodiscard]] QItemSelection rowsOf(const std::vector<ObjectId>& objects) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] Qt::DropActions supportedDropActions() const override { return Qt::CopyAction | Qt::MoveAction; }
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    using Objects = decltype(Level::objects);
    /// The parent, and then the object.
    using Line = std::pair<ObjectId, ObjectId>;

    [[nodiscard]] std::vector<Line> linesFor(const Objects& objects, const QString& sought) const;
    /// Where in `lines_` the object's children begin.
    [[nodiscard]] std::vector<Line>::const_iterator childrenOf(ObjectId parent) const;
    /// Invalid for one that is not listed.
    [[nodiscard]] QModelIndex indexOf(ObjectId object) const;

    NameOf nameOf_;
    Objects objects_;
    /// Sorted, so that siblings lie together.
    std::vector<Line> lines_;
};

}  // namespace merlon
