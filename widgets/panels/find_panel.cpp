#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>

#include "core/edit/build/search.h"
#include "core/editor/card.h"
#include "core/level/texture_placement.h"
#include "widgets/framework/observing.h"
#include "widgets/panels/panel.h"
#include "widgets/panels/rows.h"

namespace merlon {
namespace {

class FindPanel : public Panel {
    MERLON_TRANSLATES(FindPanel)

public:
    explicit FindPanel(Session& session) : Panel(session) {
        what_->setObjectName("find-what");
        what_->addItems({tr("Texture"), tr("Thing"), tr("Action"), tr("Effect"), tr("Tag"), tr("Anything")});
        what_->setCurrentIndex(kAnything);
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

        observe(this, {&workspace().view.thingFilterChanged}, [this] {
            if (isVisible()) refresh();
        });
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
    static constexpr int kAnything = kSoughtNames.size();

    [[nodiscard]] QString describe(const Item& item) const {
        const Level& level = workspace().document.committed().level();
        return item.existsIn(level) ? qs(summaryOf(level, session().definitions(), item)) : QString();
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
        if (kinds_.size() > 1)
            return workspace().say(
                tr("These are of several kinds. Choose one from the list at the left to replace it.").toStdString());
        const std::vector<Item> items = all ? found_ : std::vector{found_[std::max(0, list_->currentIndex().row())]};
        const auto edit = [&](const Topology& level) {
            return replaceIn(level, items, kinds_[0], value_->text().toStdString(), replacement_->text().toStdString(),
                             workspace().view.facts());
        };
        replacement_->clearFocus();
        if (workspace().tools.apply(tr("Replace").toStdString(), edit))
            workspace().say(tr("Replaced: %1").arg(items.size()).toStdString());
    }

    void refresh() override {
        const int what = what_->currentIndex();
        const bool takesPatterns = what == kAnything || static_cast<Sought>(what) == Sought::Texture;
        value_->setPlaceholderText(takesPatterns ? tr("A name, a number, or BRICK*") : tr("A name or a number"));
        found_.clear();
        kinds_.clear();
        QString complaint;
        const std::string value = value_->text().trimmed().toStdString();
        for (int kind = 0; kind < kAnything && !value.empty(); ++kind) {
            if (what != kind && what != kAnything) continue;
            Result<std::vector<Item>> found =
                findItems(workspace().document.committed(), static_cast<Sought>(kind), value, workspace().view.facts());
            if (!found && what == kind) complaint = qs(found.error().message);
            if (!found) continue;
            std::erase_if(*found, [&](const Item& item) {
                return workspace().view.scene().hides(item) || (within_->isChecked() && !isInScope(item));
            });
            if (!found->empty()) kinds_.push_back(static_cast<Sought>(kind));
            found_.insert(found_.end(), found->begin(), found->end());
        }
        rows_->reset(found_.size());
        count_->setText(value.empty() || !complaint.isEmpty() ? complaint : tr("Found: %1").arg(found_.size()));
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
    /// What those were found as.
    std::vector<Sought> kinds_;
    Selection scope_;
};

}  // namespace

QWidget* findPanel(Session& session) { return new FindPanel(session); }

}  // namespace merlon
