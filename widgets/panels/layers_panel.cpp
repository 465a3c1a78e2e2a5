#include <QHeaderView>
#include <QTreeWidget>

#include "core/edit/build/layering.h"
#include "core/topology/layers.h"
#include "widgets/framework/theme.h"
#include "widgets/framework/waiting.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

class LayersPanel : public Panel {
    MERLON_TRANSLATES(LayersPanel)

public:
    explicit LayersPanel(Session& session) : Panel(session) {
        list_->setObjectName("layer-list");
        list_->setHeaderLabels({tr("Layer"), tr("Hide"), tr("Lock")});
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        list_->header()->setSectionResizeMode(kName, QHeaderView::Stretch);
        column()->addWidget(list_);
        QHBoxLayout* row = addRow();
        addButton(row, "layer-new", tr("New"), [this] {
            moveSelectionTo(freshName());
        })->setToolTip(tr("A new layer, with the selection in it"));
        addButton(row, "layer-take", tr("Move In"), [this] {
            moveSelectionTo(current());
        })->setToolTip(tr("Move the selection into this layer"));
        addButton(row, "layer-select", tr("Select"), [this] {
            selectContents();
        })->setToolTip(tr("Select what is in this layer"));
        addButton(row, "layer-remove", tr("Remove"), [this] {
            rename(current(), {});
        })->setToolTip(tr("Its contents go to the main layer"));
        connect(list_, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* item, int column) {
            if (column == kName && !current().empty()) list_->editItem(item, kName);
        });
        connect(list_, &QTreeWidget::itemChanged, this, &LayersPanel::commit);
    }

private:
    enum Column { kName, kHidden, kLocked };

    [[nodiscard]] Name current() const {
        const int row = list_->currentIndex().row();
        return row >= 0 && row < std::ssize(layers_) ? layers_[row].name : Name();
    }

    [[nodiscard]] Name freshName() const {
        for (int number = 1;; ++number) {
            const Name name(tr("Layer %1").arg(number).toStdString());
            if (std::none_of(layers_.begin(), layers_.end(), [&](const Layer& layer) { return layer.name == name; }))
                return name;
        }
    }

    void moveSelectionTo(Name layer) {
        wanted_ = layer;
        const auto move = [&](const Topology& level) {
            return moveToLayer(level, workspace().document.selection(), layer);
        };
        workspace().tools.apply(tr("Move to layer").toStdString(), move);
        const bool any =
            !workspace().document.selection().sectors().empty() || !workspace().document.selection().objects().empty();
        workspace().say((any ? tr("The selection is in “%1”.").arg(qs(layerTitle(layer)))
                             : tr("Select the sectors and things to move into the layer."))
                            .toStdString());
        dropUntouchable();
    }

    void selectContents() {
        workspace().document.select(contentsOf(workspace().document.committed().level(), current()));
        dropUntouchable();
    }

    void rename(Name layer, Name name) {
        wanted_ = name;
        workspace().tools.apply((name.empty() ? tr("Remove layer") : tr("Rename layer")).toStdString(),
                                [&](const Topology& level) { return renameLayer(level, layer, name); });
    }

    void dropUntouchable() {
        std::vector<Item> items(workspace().document.selection().begin(), workspace().document.selection().end());
        std::erase_if(items, [&](const Item& item) { return isUntouchable(workspace().document.committed(), item); });
        workspace().document.select(Selection(items));
    }

    void commit(QTreeWidgetItem* item, int column) {
        const Name layer = layers_.at(list_->indexOfTopLevelItem(item)).name;
        if (column == kName) {
            const Name name(item->text(kName).trimmed().toStdString());
            if (!name.empty()) rename(layer, name);
            return soon(this, [this] { refresh(); });
        }
        wanted_ = layer;
        const Layer changed{layer, item->checkState(kHidden) == Qt::Checked, item->checkState(kLocked) == Qt::Checked};
        const QString label = column == kHidden ? (changed.hidden ? tr("Hide layer") : tr("Show layer"))
                                                : (changed.locked ? tr("Lock layer") : tr("Unlock layer"));
        workspace().tools.apply(label.toStdString(), [&](const Topology& level) { return setLayer(level, changed); });
        dropUntouchable();
    }

    void refresh() override {
        const Name marked = std::exchange(wanted_, std::nullopt).value_or(current());
        const QSignalBlocker quiet(list_);
        layers_ = layersOf(workspace().document.committed().level());
        list_->clear();
        for (const Layer& layer : layers_) {
            auto* item = new QTreeWidgetItem(list_, {qs(layerTitle(layer.name))});
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setCheckState(kHidden, layer.hidden ? Qt::Checked : Qt::Unchecked);
            item->setCheckState(kLocked, layer.locked ? Qt::Checked : Qt::Unchecked);
            if (layer.name == marked) list_->setCurrentItem(item);
        }
    }

    QTreeWidget* list_ = new QTreeWidget;
    std::vector<Layer> layers_;
    /// The layer to mark at the next refresh.
    std::optional<Name> wanted_;
};

}  // namespace

QWidget* layersPanel(Session& session) { return new LayersPanel(session); }

}  // namespace merlon
