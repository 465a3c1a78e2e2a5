#include "widgets/panels/object_rows.h"

#include <unordered_set>

namespace merlon {

std::vector<ObjectRows::Line> ObjectRows::linesFor(const Objects& objects, const QString& sought) const {
    std::vector<Line> lines;
    std::unordered_set<ObjectId> listed;
    for (const auto& [id, object] : objects) {
        if (sought.isEmpty()) {
            lines.emplace_back(object.parent, id);
        } else if (nameOf_(id, object).contains(sought, Qt::CaseInsensitive)) {
            for (ObjectId up = id; up && listed.insert(up).second; up = objects[up].parent)
                lines.emplace_back(objects[up].parent, up);
        }
    }
    std::sort(lines.begin(), lines.end());
    return lines;
}

void ObjectRows::show(const Level& level, const QString& sought) {
    std::vector<Line> lines = linesFor(level.objects, sought);
    const bool isRearranged = lines != lines_;
    if (isRearranged) beginResetModel();
    objects_ = level.objects;
    lines_ = std::move(lines);
    if (isRearranged) endResetModel();
}

ObjectId ObjectRows::objectAt(const QModelIndex& index) {
    return index.isValid() ? ObjectId(static_cast<std::uint32_t>(index.internalId())) : ObjectId();
}

std::vector<ObjectRows::Line>::const_iterator ObjectRows::childrenOf(ObjectId parent) const {
    return std::partition_point(lines_.begin(), lines_.end(), [&](const Line& line) { return line.first < parent; });
}

QModelIndex ObjectRows::indexOf(ObjectId object) const {
    if (!objects_.contains(object)) return {};
    const Line line(objects_[object].parent, object);
    const auto place = std::lower_bound(lines_.begin(), lines_.end(), line);
    if (place == lines_.end() || *place != line) return {};
    return createIndex(static_cast<int>(place - childrenOf(line.first)), kName, object.value);
}

QItemSelection ObjectRows::rowsOf(const std::vector<ObjectId>& objects) const {
    std::vector<Line> wanted;
    for (const ObjectId id : objects) {
        if (indexOf(id).isValid()) wanted.emplace_back(objects_[id].parent, id);
    }
    std::sort(wanted.begin(), wanted.end());
    QItemSelection rows;
    for (auto first = wanted.begin(); first != wanted.end();) {
        auto last = first;
        auto line = std::lower_bound(lines_.begin(), lines_.end(), *first);
        while (last + 1 != wanted.end() && last[1].first == first->first && last[1] == *++line) ++last;
        rows.push_back({indexOf(first->second), indexOf(last->second).siblingAtColumn(kLocked)});
        first = last + 1;
    }
    return rows;
}

QModelIndex ObjectRows::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, column, childrenOf(objectAt(parent))[row].second.value);
}

QModelIndex ObjectRows::parent(const QModelIndex& child) const {
    const Object* object = objects_.find(objectAt(child));
    return object ? indexOf(object->parent) : QModelIndex();
}

int ObjectRows::rowCount(const QModelIndex& parent) const {
    if (parent.column() > 0) return 0;
    const ObjectId object = objectAt(parent);
    const auto first = childrenOf(object);
    const auto isChild = [&](const Line& line) { return line.first == object; };
    return static_cast<int>(std::partition_point(first, lines_.end(), isChild) - first);
}

QVariant ObjectRows::data(const QModelIndex& index, int role) const {
    const Object* object = objects_.find(objectAt(index));
    if (!object) return {};
    if (index.column() == kName) return role == Qt::DisplayRole ? nameOf_(objectAt(index), *object) : QVariant();
    if (role != Qt::CheckStateRole) return {};
    return (index.column() == kHidden ? object->hidden : object->locked) ? Qt::Checked : Qt::Unchecked;
}

QVariant ObjectRows::headerData(int column, Qt::Orientation /*orientation*/, int role) const {
    return role == Qt::DisplayRole ? QStringList{tr("Object"), tr("Hide"), tr("Lock")}.value(column) : QVariant();
}

Qt::ItemFlags ObjectRows::flags(const QModelIndex& index) const {
    if (!index.isValid()) return Qt::ItemIsDropEnabled;
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable | Qt::ItemIsDragEnabled |
           Qt::ItemIsDropEnabled;
}

bool ObjectRows::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole) return false;
    onTicked(objectAt(index), static_cast<Column>(index.column()), value.toInt() == Qt::Checked);
    return true;
}

}  // namespace merlon
