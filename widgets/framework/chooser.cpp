#include "widgets/framework/chooser.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QScreen>
#include <QTreeWidget>

#include "widgets/framework/pictures.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

class ChooserItem : public QTreeWidgetItem {
public:
    ChooserItem(const Chooser::Entry& entry, int index)
        : QTreeWidgetItem(QStringList{entry.code, entry.text, entry.aside}, index), makePicture_(entry.picture) {}

    [[nodiscard]] QVariant data(int column, int role) const override {
        if (column != 1 || role != Qt::DecorationRole || !makePicture_) return QTreeWidgetItem::data(column, role);
        if (picture_.isNull()) picture_ = untintedIcon(makePicture_());
        return picture_;
    }

private:
    std::function<QPixmap()> makePicture_;
    mutable QIcon picture_;
};

}  // namespace

Chooser::Chooser(QWidget* parent, const QRect& place, std::vector<Entry> entries, int current,
                 std::function<void(int)> chosen)
    : QFrame(parent, Qt::Popup),
      entries_(std::move(entries)),
      chosen_(std::move(chosen)),
      search_(new QLineEdit),
      list_(new QTreeWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameStyle(QFrame::StyledPanel);
    search_->setPlaceholderText(QCoreApplication::translate("Chooser", "Search"));
    search_->installEventFilter(this);
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    list_->setColumnHidden(
        0, std::all_of(entries_.begin(), entries_.end(), [](const Entry& entry) { return entry.code.isEmpty(); }));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(search_);
    auto* lists = new QHBoxLayout;
    layout->addLayout(lists);
    if (!entries_.empty() && entries_[0].picture) lists->addWidget(categories_ = makeCategories());
    lists->addWidget(list_, 1);
    connect(search_, &QLineEdit::textChanged, this, [this] { refill(-1); });
    connect(search_, &QLineEdit::returnPressed, this, &Chooser::choose);
    list_->setMouseTracking(true);
    connect(list_, &QTreeWidget::itemEntered, this, [this](QTreeWidgetItem* item) { list_->setCurrentItem(item, 1); });
    connect(list_, &QTreeWidget::itemClicked, this, &Chooser::choose);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item && onMarked) onMarked(item->type());
    });

    // The pointer may be on the 3D window's monitor.
    const QScreen* under = QGuiApplication::screenAt(place.topLeft());
    const QRect screen = (under ? under : parent->screen())->availableGeometry();
    const QSize size = place.size().boundedTo(screen.size());
    setGeometry({QPoint(std::clamp(place.x(), screen.left(), screen.left() + screen.width() - size.width()),
                        std::clamp(place.y(), screen.top(), screen.top() + screen.height() - size.height())),
                 size});
    show();
    refill(current);
    search_->setFocus();
}

QListWidget* Chooser::makeCategories() {
    QStringList names{QCoreApplication::translate("Chooser", "All")};
    for (const Entry& entry : entries_) names << entry.aside;
    names.removeDuplicates();
    auto* categories = new QListWidget;
    categories->setObjectName("chooser-categories");
    categories->addItems(names);
    categories->setCurrentRow(0);
    categories->setFocusPolicy(Qt::NoFocus);
    categories->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    categories->setFixedWidth(fontMetrics().averageCharWidth() * 24);
    list_->setIconSize({kPictureSide, kPictureSide});
    connect(categories, &QListWidget::currentRowChanged, this, [this] {
        search_->clear();
        refill(-1);
    });
    return categories;
}

void Chooser::setTitle(const QString& text) {
    auto* title = new QLabel(text);
    title->setObjectName("chooser-title");
    title->setTextFormat(Qt::PlainText);
    title->setWordWrap(true);
    findChild<QVBoxLayout*>()->insertWidget(0, title);
}

void Chooser::refill(int current) {
    const QString typed = search_->text().simplified();
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    std::vector<std::pair<int, int>> ranked;
    for (int i = 0; i < std::ssize(entries_); ++i) {
        const Entry& entry = entries_[i];
        const auto allIn = [&](const QString& text) {
            return std::all_of(words.begin(), words.end(),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        };
        if (!allIn(entry.code + ' ' + entry.text + ' ' + entry.aside)) continue;
        // A search looks in every category.
        if (categories_ && categories_->currentRow() > 0 && words.isEmpty() &&
            entry.aside != categories_->currentItem()->text())
            continue;
        const bool exact = entry.code == typed || entry.text.compare(typed, Qt::CaseInsensitive) == 0;
        const int rank = [&]() -> int {
            if (words.isEmpty() || exact) return 0;
            if (entry.text.startsWith(typed, Qt::CaseInsensitive)) return 1;
            if (allIn(entry.text)) return 2;
            return 3;
        }();
        ranked.emplace_back(rank, i);
    }
    std::sort(ranked.begin(), ranked.end());
    list_->clear();
    QTreeWidgetItem* marked = nullptr;
    QList<QTreeWidgetItem*> items;
    for (const auto& [rank, index] : ranked) {
        QTreeWidgetItem* item = items.emplace_back(new ChooserItem(entries_[index], index));
        for (const int column : {0, 2}) {
            item->setForeground(column, theme().dimText);
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        if (!marked || index == current) marked = item;
    }
    list_->addTopLevelItems(items);
    list_->setCurrentItem(marked, 1);
    list_->scrollToItem(marked, QAbstractItemView::PositionAtCenter);
}

void Chooser::choose() {
    if (!list_->currentItem()) return;
    const int index = list_->currentItem()->type();
    const std::function<void(int)> chosen = chosen_;
    // Its list is still handling the click, and what was chosen may run an event loop, which would delete it too soon.
    const QPointer<Chooser> alive(this);
    setAttribute(Qt::WA_DeleteOnClose, false);
    close();
    chosen(index);
    if (alive) deleteLater();
}

void Chooser::closeEvent(QCloseEvent* /*event*/) {
    onMarked = nullptr;
    if (onHidden) onHidden();
}

bool Chooser::eventFilter(QObject* /*watched*/, QEvent* event) {
    static const QList<int> navigation{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
    if (event->type() != QEvent::KeyPress || !navigation.contains(static_cast<QKeyEvent*>(event)->key())) return false;
    return QApplication::sendEvent(list_, event);
}

}  // namespace merlon
