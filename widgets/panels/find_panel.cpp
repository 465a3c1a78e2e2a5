#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>

#include "core/edit/build/search.h"
#include "core/level/texture_placement.h"
#include "widgets/panels/panel.h"
#include "widgets/panels/rows.h"

namespace merlon {
namespace {

class FindPanel : public Panel {
    MERLON_TRANSLATES(FindPanel)

public:
    explicit FindPanel(Session& session) : Panel(session) {
        what_->setObjectName("find-what");
        what_->addItems({tr("Texture"), tr("Thing type"), tr("Action"), tr("Effect"), tr("Tag")});
        what_->setFocusPolicy(Qt::NoFocus);
        value_->setObjectName("find-value");
        replacement_->setObjectName("find-replacement");
        replacement_->setPlaceholderText(tr("Replace with"));
        within_->setFocusPolicy(Qt::NoFocus);
        count_->setObjectName("find-count");
        count_->setTextFormat(Qt::PlainText);
        count_->setForegroundRole(QPalette::PlaceholderText);
        count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        list_->setObjectName("find-list");
        list_->setModel(rows_);
        list_->setUniformItemSizes(true);
        list_->setFocusPolicy(Qt::NoFocus);
        setFocusProxy(value_);

        QHBoxLayout* row = addRow();
        for (QWidget* widget : std::initializer_list<QWidget*>{what_, value_, replacement_}) row->addWidget(widget);
        addButton(row, "replace-one", tr("Replace"), [this] { replace(false); });
        addButton(row, "replace-all", tr("Replace All"), [this] { replace(true); });
        column()->addWidget(list_);
        row = addRow();
        row->addWidget(count_, 1);
        row->addWidget(within_);
        addButton(row, "find-select", tr("Select All"), [this] { workspace().tools.reveal(Selection(found_)); });

        connect(what_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        connect(value_, &QLineEdit::textChanged, this, [this] { refresh(); });
        connect(value_, &QLineEdit::returnPressed, this, [this] { show(list_->currentIndex().row() + 1); });
        connect(replacement_, &QLineEdit::returnPressed, this, [this] { replace(true); });
        connect(list_, &QListView::clicked, this, [this](const QModelIndex& index) { show(index.row()); });
        connect(within_, &QCheckBox::toggled, this, [this] {
            scope_ = workspace().document.selection();
            refresh();
        });
    }

    [[nodiscard]] QSize sizeHint() const override { return {400, 150}; }

private:
    [[nodiscard]] Sought sought() const { return static_cast<Sought>(what_->currentIndex()); }

    [[nodiscard]] QString describe(const Item& item) const {
        const Level& level = workspace().document.committed().level();
        if (!item.existsIn(level)) return {};
        if (item.object())
            return tr("Thing %1: %2")
                .arg(item.object().value)
                .arg(qs(workspace().view.assets().definitions.thing(level.objects[item.object()].thingType()).name));
        QString owner = item.wall() ? tr("Wall %1").arg(item.wall().value) : tr("Sector %1").arg(item.sector().value);
        if (!item.isSurface()) return owner;
        const QString part = [&]() -> QString {
            if (item.flat() == FlatKind::Floor) return tr("floor");
            if (item.flat()) return tr("ceiling");
            if (item.tier() == Tier::Upper) return tr("upper");
            if (item.tier() == Tier::Lower) return tr("lower");
            return tr("middle");
        }();
        return tr("%1, %2: %3").arg(owner, part, qs(textureOn(level, item).text()));
    }

    /// A selected sector counts with the sides that face it.
    [[nodiscard]] bool isInScope(const Item& item) const {
        return scope_.involves(item) ||
               (item.tier() && scope_.involves(workspace().document.committed().level().sectorOn(item.side())));
    }

    void show(int row) {
        if (found_.empty()) return;
        row %= static_cast<int>(found_.size());
        list_->setCurrentIndex(rows_->index(row));
        workspace().tools.reveal({found_[row]});
    }

    void replace(bool all) {
        if (found_.empty()) return;
        const std::vector<Item> items = all ? found_ : std::vector{found_[std::max(0, list_->currentIndex().row())]};
        const auto edit = [&](const Topology& level) {
            return replaceIn(level, items, sought(), value_->text().toStdString(), replacement_->text().toStdString(),
                             workspace().view.facts());
        };
        replacement_->clearFocus();
        if (workspace().tools.apply(tr("Replace").toStdString(), edit))
            workspace().say(tr("Replaced: %1").arg(items.size()).toStdString());
    }

    void refresh() override {
        value_->setPlaceholderText(sought() == Sought::Texture ? tr("Name, or BRICK*") : tr("Find a number"));
        const bool asked = !value_->text().trimmed().isEmpty();
        const Result<std::vector<Item>> found = asked
                                                    ? findItems(workspace().document.committed(), sought(),
                                                                value_->text().toStdString(), workspace().view.facts())
                                                    : std::vector<Item>();
        found_ = found ? *found : std::vector<Item>();
        if (within_->isChecked()) std::erase_if(found_, [&](const Item& item) { return !isInScope(item); });
        rows_->reset(found_.size());
        const QString summary = [&]() -> QString {
            if (!found) return qs(found.error().message);
            return asked ? tr("Found: %1").arg(found_.size()) : QString();
        }();
        count_->setText(summary);
    }

    QComboBox* what_ = new QComboBox;
    QLineEdit* value_ = new QLineEdit;
    QLineEdit* replacement_ = new QLineEdit;
    QCheckBox* within_ = new QCheckBox(tr("Only in what is selected now"));
    QLabel* count_ = new QLabel;
    QListView* list_ = new QListView;
    Rows* rows_ = new Rows(
        this, [this](int row, int role) { return role == Qt::DisplayRole ? describe(found_.at(row)) : QVariant(); });
    std::vector<Item> found_;
    Selection scope_;
};

}  // namespace

QWidget* findPanel(Session& session) { return new FindPanel(session); }

}  // namespace merlon
