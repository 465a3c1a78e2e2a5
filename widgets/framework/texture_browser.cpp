#include "widgets/framework/texture_browser.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QListView>
#include <QMimeData>
#include <QScreen>
#include <QScrollBar>

#include "core/base/sorted.h"
#include "widgets/framework/drops.h"
#include "widgets/framework/pictures.h"

namespace merlon {
namespace {

constexpr int kThumbnailSide = 64;
enum Filter { kAll, kUsed, kRecent, kWalls, kFlats };

/// The latest resource first, which is the level's own. Each gets a heading, unless there is only one.
std::vector<TextureLibrary::Listing> groupedByResource(std::vector<TextureLibrary::Listing> rows) {
    std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.resource > b.resource; });
    if (rows.empty() || rows.front().resource == rows.back().resource) return rows;
    std::vector<TextureLibrary::Listing> grouped;
    for (const TextureLibrary::Listing& row : rows) {
        if (grouped.empty() || grouped.back().resource != row.resource) grouped.push_back({.resource = row.resource});
        grouped.push_back(row);
    }
    return grouped;
}

}  // namespace

/// A row without a name is the heading of its resource.
class TextureModel : public QAbstractListModel {
public:
    explicit TextureModel(QListView* view) : QAbstractListModel(view), view_(view) {}

    void reset(AssetsPtr assets, std::vector<TextureLibrary::Listing> rows) {
        beginResetModel();
        if (assets != assets_) thumbnails_.clear();
        assets_ = std::move(assets);
        rows_ = std::move(rows);
        endResetModel();
    }

    [[nodiscard]] Name nameAt(int row) const { return rows_.at(row).name; }
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        if (!index.isValid() || nameAt(index.row()).empty()) return Qt::ItemIsEnabled;
        return QAbstractListModel::flags(index) | Qt::ItemIsDragEnabled;
    }
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override {
        auto* cargo = new QMimeData;
        cargo->setData(kTextureMime, QByteArray::fromStdString(nameAt(indexes.value(0).row()).text()));
        return cargo;
    }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto& [name, use, suitsFlats, resource] = rows_.at(index.row());
        if (name.empty()) return headingData(resource, role);
        if (role == Qt::SizeHintRole)
            return QSize(kThumbnailSide + 6, kThumbnailSide + 2 * view_->fontMetrics().height() + 8);
        if (role != Qt::DisplayRole && role != Qt::DecorationRole && role != Qt::ToolTipRole) return {};
        const Texture& texture = assets_->textures.get(name, use);
        const QString size = qs(texture.width()) + " × " + qs(texture.height());
        if (role == Qt::DisplayRole) return qs(name.text()) + '\n' + size;
        if (role == Qt::ToolTipRole)
            return qs(name.text()).toHtmlEscaped() + "<br>" + size + "<br>" + titleOf(resource).toHtmlEscaped();
        QIcon& picture = thumbnails_[name];
        if (picture.isNull()) picture = untintedIcon(thumbnail(texture, kThumbnailSide, view_->devicePixelRatioF()));
        return picture;
    }

    [[nodiscard]] QString titleOf(std::size_t resource) const {
        const QString path = qs(assets_->textures.resources().at(resource));
        return path.isEmpty() || path.startsWith(':') ? Text::tr("Starter textures") : QFileInfo(path).fileName();
    }

private:
    [[nodiscard]] QVariant headingData(std::size_t resource, int role) const {
        if (role == Qt::DisplayRole) return titleOf(resource);
        if (role == Qt::TextAlignmentRole) return QVariant::fromValue(Qt::AlignLeft | Qt::AlignVCenter);
        if (role == Qt::BackgroundRole) return view_->palette().window();
        // As wide as the list, so that it has a line to itself.
        if (role == Qt::SizeHintRole)
            return QSize(view_->maximumViewportSize().width() - view_->verticalScrollBar()->sizeHint().width() - 4,
                         view_->fontMetrics().height() + 6);
        return {};
    }

    QListView* view_;
    AssetsPtr assets_;
    std::vector<TextureLibrary::Listing> rows_;
    mutable std::unordered_map<Name, QIcon> thumbnails_;
};

TextureBrowser::TextureBrowser(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      search_(new QLineEdit),
      filter_(new QComboBox),
      list_(new DragList),
      model_(new TextureModel(list_)) {
    search_->setObjectName("texture-search");
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    filter_->addItems({tr("All"), tr("Used"), tr("Recent"), tr("Walls"), tr("Flats")});
    list_->setModel(model_);
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setDragEnabled(true);
    list_->setResizeMode(QListView::Adjust);
    list_->setIconSize({kThumbnailSide, kThumbnailSide});
    list_->setVerticalScrollMode(QListView::ScrollPerPixel);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setObjectName("texture-list");
    filter_->setObjectName("texture-filter");
    filter_->setFocusPolicy(Qt::NoFocus);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    list_->setFont(small);

    auto* bar = new QHBoxLayout;
    bar->addWidget(search_, 1);
    bar->addWidget(filter_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addLayout(bar);
    layout->addWidget(list_);
    setFocusProxy(search_);

    connect(search_, &QLineEdit::textChanged, this, &TextureBrowser::refill);
    connect(filter_, &QComboBox::currentIndexChanged, this, &TextureBrowser::refill);
    connect(search_, &QLineEdit::returnPressed, this, [this] { choose(model_->index(0)); });
    connect(list_, &QListView::clicked, this, &TextureBrowser::choose);
    observe(this, {&session.workspace().view.assetsChanged}, [this] {
        if (isVisible()) refill();
    });
    observe(this, {&session.document().historyChanged}, [this] {
        if (isVisible() && filter_->currentIndex() == kUsed) refill();
    });
    observe(this, {&session.workspace().settings.textureChanged}, [this] {
        if (!isVisible()) return;
        // The list must not be reordered under a click or a drag that is still going on.
        if (filter_->currentIndex() == kRecent && !list_->underMouse()) refill();
        showTexture(session_.workspace().settings.recentTextures()[0]);
    });
}

void TextureBrowser::showEvent(QShowEvent* /*event*/) { refill(); }

void TextureBrowser::refill() {
    const int filter = filter_->currentIndex();
    const std::vector<Name> used = filter == kUsed ? session_.document().level().textureNames() : std::vector<Name>();
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    std::vector<TextureLibrary::Listing> rows = session_.workspace().view.assets().textures.listing();
    const std::vector<Name>& recent = session_.workspace().settings.recentTextures();
    const auto age = [&](const TextureLibrary::Listing& row) {
        return std::find(recent.begin(), recent.end(), row.name);
    };
    std::erase_if(rows, [&](const TextureLibrary::Listing& row) {
        const auto lacks = [name = qs(row.name.text())](const QString& word) {
            return !name.contains(word, Qt::CaseInsensitive);
        };
        return std::any_of(words.begin(), words.end(), lacks) || (filter == kUsed && !containsSorted(used, row.name)) ||
               (filter == kRecent && age(row) == recent.end()) || (filter == kWalls && row.use != TextureUse::Wall) ||
               (filter == kFlats && !row.suitsFlats);
    });
    if (filter == kRecent) {
        std::sort(rows.begin(), rows.end(), [&](const auto& a, const auto& b) { return age(a) < age(b); });
    } else if (words.isEmpty()) {
        rows = groupedByResource(std::move(rows));
    }
    // What starts with the search comes first, since Enter takes the first.
    std::stable_partition(rows.begin(), rows.end(), [&](const auto& row) {
        return qs(row.name.text()).startsWith(words.value(0), Qt::CaseInsensitive);
    });
    model_->reset(session_.workspace().view.scene().assets(), std::move(rows));
}

void TextureBrowser::choose(const QModelIndex& index) {
    search_->clearFocus();
    const Name name = index.isValid() ? model_->nameAt(index.row()) : Name();
    if (name.empty()) return;
    session_.workspace().settings.setCurrentTexture(name);
    if (onChosen) onChosen(name);
}

void TextureBrowser::showTexture(Name name) {
    for (int row = 0; row < model_->rowCount({}); ++row) {
        if (name.empty() || model_->nameAt(row) != name.upper()) continue;
        list_->setCurrentIndex(model_->index(row));
        list_->scrollTo(model_->index(row));
    }
}

void TextureBrowser::popUp(Session& session, QWidget* beside, Name current, TextureUse use,
                           const std::function<void(Name)>& chosen) {
    auto* frame = new QFrame(beside, Qt::Popup);
    frame->setAttribute(Qt::WA_DeleteOnClose);
    frame->setFrameStyle(QFrame::StyledPanel);
    auto* browser = new TextureBrowser(session);
    browser->filter_->setCurrentIndex(use == TextureUse::Flat ? kFlats : kWalls);
    browser->list_->setDragEnabled(false);
    (new QVBoxLayout(frame))->addWidget(browser);
    frame->layout()->setContentsMargins({});
    browser->onChosen = [frame, chosen](Name name) {
        frame->close();
        chosen(name);
    };
    const QRect screen = beside->screen()->availableGeometry();
    QRect place(QPoint(), QSize(530, 460).boundedTo(screen.size()));
    place.moveTopRight(beside->mapToGlobal(QPoint(-4, 0)));
    place.moveLeft(std::max(place.left(), screen.left()));
    place.moveBottom(std::min(place.bottom(), screen.bottom()));
    frame->setGeometry(place);
    frame->show();
    browser->setFocus();
    browser->showTexture(current);
}

}  // namespace merlon
