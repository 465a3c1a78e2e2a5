#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeView>

#include "core/edit/objects/objects.h"
#include "widgets/panels/object_rows.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

/// A tree that reports a drop and leaves the rearranging to the level.
class ObjectTree : public QTreeView {
public:
    std::function<void(ObjectId parent)> onDropped;

protected:
    void dropEvent(QDropEvent* event) override {
        const QModelIndex row = indexAt(event->position().toPoint());
        const ObjectId parent = ObjectRows::objectAt(dropIndicatorPosition() == OnItem ? row : row.parent());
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
        tree_->setModel(rows_);
        tree_->setUniformRowHeights(true);
        tree_->setIndentation(14);
        tree_->setFocusPolicy(Qt::NoFocus);
        tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        tree_->setDragDropMode(QAbstractItemView::DragDrop);
        tree_->header()->setStretchLastSection(false);
        tree_->header()->setSectionResizeMode(ObjectRows::kName, QHeaderView::Stretch);
        for (const int column : {ObjectRows::kHidden, ObjectRows::kLocked})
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
        rows_->onTicked = [this](ObjectId object, ObjectRows::Column column, bool on) { tick(object, column, on); };
        connect(rows_, &QAbstractItemModel::modelReset, tree_, &QTreeView::expandAll);
        connect(tree_, &QTreeView::doubleClicked, this,
                [this] { workspace().tools.reveal(workspace().document.selection()); });
        connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
            if (!isSelecting_) selectMarked();
        });
        observe(this, {&session.document().selectionChanged}, [this] {
            if (isVisible() && !isSelecting_) mark();
        });
    }

private:
    [[nodiscard]] QString nameOf(ObjectId id, const Object& object) const {
        if (!object.name.empty()) return qs(object.name.text());
        const Definitions& definitions = session().definitions();
        if (const std::string& type = definitions.thing(object.thingType()).name; !type.empty()) return qs(type);
        for (const Component& component : *object.components) {
            if (const auto known = definitions.components.find(component.type.text());
                known != definitions.components.end())
                return QString("%1 %2").arg(qs(known->second.name)).arg(id.value);
        }
        return tr("Object %1").arg(id.value);
    }

    void refresh() override {
        rows_->show(workspace().document.committed().level(), search_->text().trimmed());
        tree_->viewport()->update();
        mark();
    }

    void mark() {
        const QScopedValueRollback guard(isSelecting_, true);
        const QItemSelection rows = rows_->rowsOf(workspace().document.selection().objects());
        tree_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        if (!rows.isEmpty()) tree_->scrollTo(rows.back().topLeft());
    }

    void selectMarked() {
        const QScopedValueRollback guard(isSelecting_, true);
        std::vector<Item> items;
        for (const QModelIndex& cell : tree_->selectionModel()->selection().indexes()) {
            if (cell.column() == ObjectRows::kName) items.emplace_back(ObjectRows::objectAt(cell));
        }
        workspace().document.select(Selection(items));
    }

    void tick(ObjectId ticked, ObjectRows::Column column, bool on) {
        const Selection& selection = workspace().document.selection();
        const std::vector<ObjectId> objects = selection.involves(ticked) ? selection.objects() : std::vector{ticked};
        const bool hides = column == ObjectRows::kHidden;
        const QString label = hides ? (on ? tr("Hide") : tr("Show")) : (on ? tr("Lock") : tr("Unlock"));
        workspace().tools.apply(label.toStdString(), [&](const Topology& level) {
            return changeObjects(level, objects, [&](Object& object) { (hides ? object.hidden : object.locked) = on; });
        });
    }

    QLineEdit* search_ = new QLineEdit;
    ObjectTree* tree_ = new ObjectTree;
    ObjectRows* rows_ = new ObjectRows(this, [this](ObjectId id, const Object& object) { return nameOf(id, object); });
    /// While the tree and the document are being brought to agree on the selection.
    bool isSelecting_ = false;
};

}  // namespace

QWidget* outlinerPanel(Session& session) { return new OutlinerPanel(session); }

}  // namespace merlon
