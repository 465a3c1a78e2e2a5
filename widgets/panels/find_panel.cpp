#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>

#include "core/base/checkpoints.h"
#include "core/edit/build/search.h"
#include "core/editor/card.h"
#include "core/level/texture_placement.h"
#include "widgets/framework/observing.h"
#include "widgets/panels/panel.h"
#include "widgets/panels/rows.h"

namespace merlon {
namespace {

/// A search, with all that it reads, so that it can run on another thread.
struct Search {
    struct Findings {
        std::vector<Item> items;
        /// What those were found as.
        std::vector<Sought> kinds;
        /// Why the value means nothing, where one kind was asked for.
        std::string complaint;
    };

    Topology topology;
    /// It says what is hidden, and keeps the game's definitions.
    Scene scene;
    /// Nothing for any kind.
    std::optional<Sought> only;
    std::string value;
    /// Nothing for the whole level.
    std::optional<Selection> scope;

    /// A selected sector counts with the sides that face it.
    [[nodiscard]] bool isInScope(const Item& item) const {
        return !scope || scope->involves(item) ||
               (item.tier() && scope->involves(topology.level().sectorOn(item.side())));
    }

    [[nodiscard]] Findings run() const {
        Findings findings;
        for (std::size_t kind = 0; kind < kSoughtNames.size() && !value.empty(); ++kind) {
            const auto sought = static_cast<Sought>(kind);
            if (only && *only != sought) continue;
            checkpoint();
            Result<std::vector<Item>> found = findItems(topology, sought, value, factsOf(*scene.assets()));
            if (!found && only) findings.complaint = found.error().message;
            if (!found) continue;
            std::erase_if(*found, [&](const Item& item) { return scene.hides(item) || !isInScope(item); });
            if (!found->empty()) findings.kinds.push_back(sought);
            findings.items.insert(findings.items.end(), found->begin(), found->end());
        }
        return findings;
    }
};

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
        addButton(row, "find-select", tr("Select All"), [this] { selectAll(); });

        observe(this, {&workspace().view.thingFilterChanged}, [this] {
            if (isVisible()) refresh();
        });
        connect(what_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        connect(value_, &QLineEdit::textChanged, this, [this] { refresh(); });
        connect(value_, &QLineEdit::returnPressed, this, [this] {
            if (catchUp()) show(list_->currentIndex().row() + 1);
        });
        connect(replacement_, &QLineEdit::returnPressed, this, [this] { replace(true); });
        connect(list_, &QListView::clicked, this, [this](const QModelIndex& index) { show(index.row()); });
        connect(within_, &QCheckBox::toggled, this, [this] {
            scope_ = within_->isChecked() ? std::optional(workspace().document.selection()) : std::nullopt;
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

    void show(int row) {
        if (found_.items.empty()) return;
        row %= static_cast<int>(found_.items.size());
        list_->setCurrentIndex(rows_->index(row));
        // The list may still be that of the level before the last edit.
        if (found_.items[row].existsIn(workspace().document.committed().level()))
            workspace().tools.reveal({found_.items[row]});
    }

    void selectAll() {
        if (catchUp() && workspace().tools.select([this] { return Selection(found_.items); }))
            workspace().tools.reveal(workspace().document.selection());
    }

    void replace(bool all) {
        if (!catchUp() || found_.items.empty()) return;
        if (found_.kinds.size() > 1)
            return workspace().say(
                tr("These are of several kinds. Choose one from the list at the left to replace it.").toStdString());
        const std::vector<Item> items =
            all ? found_.items : std::vector{found_.items[std::max(0, list_->currentIndex().row())]};
        const auto edit = [&](const Topology& level) {
            return replaceIn(level, items, found_.kinds[0], value_->text().toStdString(),
                             replacement_->text().toStdString(), workspace().view.facts());
        };
        replacement_->clearFocus();
        if (workspace().tools.apply(tr("Replace").toStdString(), edit))
            workspace().say(tr("Replaced: %1").arg(items.size()).toStdString());
    }

    [[nodiscard]] Search searchAskedFor() const {
        const int what = what_->currentIndex();
        return {workspace().document.committed(), workspace().view.scene(),
                what == kAnything ? std::nullopt : std::optional(static_cast<Sought>(what)),
                value_->text().trimmed().toStdString(), scope_};
    }

    void refresh() override {
        Search search = searchAskedFor();
        const bool takesPatterns = search.only.value_or(Sought::Texture) == Sought::Texture;
        value_->setPlaceholderText(takesPatterns ? tr("A name, a number, or BRICK*") : tr("A name or a number"));
        worker_.start([this, search = std::move(search)](const Progress&) {
            return [this, findings = std::make_shared<Search::Findings>(search.run())] { list(std::move(*findings)); };
        });
    }

    /// Waits for the findings if they are still on their way, so that nothing is done to those of an earlier search.
    /// Returns false when the user has called that off.
    bool catchUp() {
        if (!worker_.busy() && !isRefreshDue()) return true;
        std::optional<Search::Findings> findings =
            awaited(workspace().wait, [search = searchAskedFor()] { return search.run(); });
        if (!findings) return false;
        worker_.callOff();
        list(*std::move(findings));
        return true;
    }

    void list(Search::Findings findings) {
        const bool isSame = findings.items == found_.items;
        found_ = std::move(findings);
        // The same items keep their place in the list, though what is said of them may have changed.
        isSame ? list_->viewport()->update() : rows_->reset(found_.items.size());
        const bool counts = !value_->text().trimmed().isEmpty() && found_.complaint.empty();
        count_->setText(counts ? tr("Found: %1").arg(found_.items.size()) : qs(found_.complaint));
    }

    QComboBox* what_ = new QComboBox;
    QLineEdit* value_ = new QLineEdit;
    QLineEdit* replacement_ = new QLineEdit;
    QCheckBox* within_ = new QCheckBox(tr("Only in what is selected now"));
    QLabel* count_ = new QLabel;
    QListView* list_ = new QListView;
    Rows* rows_ = new Rows(this, [this](int row, int role) {
        return role == Qt::DisplayRole ? describe(found_.items.at(row)) : QVariant();
    });
    Search::Findings found_;
    std::optional<Selection> scope_;
    /// Last, so that it is waited for first.
    Background worker_;
};

}  // namespace

QWidget* findPanel(Session& session) { return new FindPanel(session); }

}  // namespace merlon
