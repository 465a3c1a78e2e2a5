#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeWidget>
#include <set>

#include "core/edit/objects/objects.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

ObjectId objectOf(const QTreeWidgetItem* item) { return item ? ObjectId(item->type()) : ObjectId(); }

/// A tree that reports a drop and leaves the rearranging to the level.
class ObjectTree : public QTreeWidget {
public:
    std::function<void(ObjectId parent)> onDropped;

protected:
    void dropEvent(QDropEvent* event) override {
        const QTreeWidgetItem* item = itemAt(event->position().toPoint());
        const ObjectId parent = objectOf(item && dropIndicatorPosition() != OnItem ? item->parent() : item);
        event->setDropAction(Qt::IgnoreAction);
        event->accept();
        setState(NoState);
        onDropped(parent);
    }
};

class OutlinerPanel : public Panel {
    MERLON_TRANSLATES(OutlinerPanel)

public:
    explicit OutlinerPanel(Session& session) : Panel(session) {
        search_->setObjectName("outliner-search");
        search_->setPlaceholderText(tr("Search"));
        search_->setClearButtonEnabled(true);
        tree_->setObjectName("outliner-tree");
        tree_->setHeaderLabels({tr("Object"), tr("Hide"), tr("Lock")});
        tree_->setUniformRowHeights(true);
        tree_->setIndentation(14);
        tree_->setFocusPolicy(Qt::NoFocus);
        tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        tree_->setDragDropMode(QAbstractItemView::DragDrop);
        tree_->header()->setStretchLastSection(false);
        tree_->header()->setSectionResizeMode(kName, QHeaderView::Stretch);
        for (const int column : {kHidden, kLocked})
            tree_->setColumnWidth(column, tree_->header()->sectionSizeHint(column));
        column()->addWidget(search_);
        column()->addWidget(tree_);

        tree_->onDropped = [this](ObjectId parent) {
            const std::vector<ObjectId> children =
                topmostOf(workspace().document.committed().level(), workspace().document.selection().objects());
            workspace().tools.apply((parent ? tr("Attach") : tr("Detach")).toStdString(),
                                    [&](const Topology& level) { return merlon::setParent(level, children, parent); });
        };
        connect(search_, &QLineEdit::textChanged, this, [this] { refresh(); });
        connect(tree_, &QTreeWidget::itemChanged, this, &OutlinerPanel::commit);
        connect(tree_, &QTreeWidget::itemDoubleClicked, this,
                [this] { workspace().tools.reveal(workspace().document.selection()); });
        connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] {
            const QScopedValueRollback guard(selecting_, true);
            std::vector<Item> items;
            for (const QTreeWidgetItem* item : tree_->selectedItems()) items.emplace_back(objectOf(item));
            workspace().document.select(Selection(items));
        });
        observe(this, {&session.document().selectionChanged}, [this] {
            if (isVisible() && !selecting_) mark();
        });
    }

private:
    enum Column { kName, kHidden, kLocked };

    struct Line {
        ObjectId id;
        ObjectId parent;
        QString name;
        bool hidden;
        bool locked;
        bool operator==(const Line&) const = default;
    };

    /// Those that the search finds, with their ancestors.
    [[nodiscard]] std::vector<Line> lines() const {
        const Level& level = workspace().document.committed().level();
        std::vector<Line> all;
        std::set<ObjectId> wanted;
        for (const auto& [id, object] : level.objects) {
            const std::string& type = workspace().view.assets().definitions.thing(object.thingType()).name;
            const QString name = [&, id = id, &object = object]() -> QString {
                if (!object.name.empty()) return qs(object.name.text());
                return !type.empty() ? qs(type) : tr("Object %1").arg(id.value);
            }();
            all.push_back({id, object.parent, name, object.hidden, object.locked});
            if (!name.contains(search_->text().trimmed(), Qt::CaseInsensitive)) continue;
            for (ObjectId up = id; up && wanted.insert(up).second;) up = level.objects[up].parent;
        }
        std::erase_if(all, [&](const Line& line) { return !wanted.contains(line.id); });
        return all;
    }

    void refresh() override {
        if (std::vector<Line> now = lines(); now != lines_) {
            const QSignalBlocker quiet(tree_);
            lines_ = std::move(now);
            items_.clear();
            tree_->clear();
            for (const Line& line : lines_) {
                auto* item = items_[line.id] = new QTreeWidgetItem({line.name}, static_cast<int>(line.id.value));
                item->setCheckState(kHidden, line.hidden ? Qt::Checked : Qt::Unchecked);
                item->setCheckState(kLocked, line.locked ? Qt::Checked : Qt::Unchecked);
            }
            QList<QTreeWidgetItem*> roots;
            for (const Line& line : lines_)
                line.parent ? items_[line.parent]->addChild(items_[line.id]) : roots.push_back(items_[line.id]);
            tree_->addTopLevelItems(roots);
            tree_->expandAll();
        }
        mark();
    }

    void mark() {
        const QSignalBlocker quiet(tree_);
        QItemSelection rows;
        for (const ObjectId id : workspace().document.selection().objects()) {
            if (items_.contains(id))
                rows.push_back({tree_->indexFromItem(items_[id], kName), tree_->indexFromItem(items_[id], kLocked)});
        }
        tree_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        if (!rows.isEmpty()) tree_->scrollTo(rows.back().topLeft());
    }

    void commit(const QTreeWidgetItem* item, int column) {
        const bool on = item->checkState(column) == Qt::Checked;
        const std::vector<ObjectId> objects =
            item->isSelected() ? workspace().document.selection().objects() : std::vector{objectOf(item)};
        const QString label = column == kHidden ? (on ? tr("Hide") : tr("Show")) : (on ? tr("Lock") : tr("Unlock"));
        lines_.clear();
        workspace().tools.apply(label.toStdString(), [&](const Topology& level) {
            return changeObjects(level, objects,
                                 [&](Object& object) { (column == kHidden ? object.hidden : object.locked) = on; });
        });
    }

    QLineEdit* search_ = new QLineEdit;
    ObjectTree* tree_ = new ObjectTree;
    std::vector<Line> lines_;
    std::map<ObjectId, QTreeWidgetItem*> items_;
    bool selecting_ = false;
};

}  // namespace

QWidget* outlinerPanel(Session& session) { return new OutlinerPanel(session); }

}  // namespace merlon
