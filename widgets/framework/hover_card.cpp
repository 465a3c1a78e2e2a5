#include "widgets/framework/hover_card.h"

#include <QPainter>

#include "widgets/framework/observing.h"
#include "widgets/framework/pictures.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

constexpr int kGap = 8;
constexpr int kPictureSide = 48;
/// Room for a name of eight letters.
constexpr int kTileWidth = 76;
constexpr std::size_t kMostPictures = 4;

}  // namespace

HoverCard::HoverCard(View& view, const Workspace& workspace) : QWidget(&view), view_(view), workspace_(workspace) {
    setObjectName(view.scope() == Scope::Plan ? "plan-card" : "space-card");
    if (view.scope() == Scope::Viewport)
        setWindowFlags(Qt::ToolTip | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setAttribute(Qt::WA_ShowWithoutActivating);
    setAttribute(Qt::WA_OpaquePaintEvent);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.92);
    setFont(small);
    hide();
    observe(this,
            {&workspace.document.hoverChanged, &workspace.document.historyChanged, &workspace.tools.toolChanged,
             &workspace.view.assetsChanged, &workspace.play.walkChanged},
            [this] { refresh(); });
}

void HoverCard::refresh() {
    const std::optional<Item>& hover = workspace_.document.hover();
    const Pointer& pointer = workspace_.tools.pointer();
    if (!hover || !hover->existsIn(workspace_.view.scene().topology().level()) ||
        pointer.inPlan != (view_.scope() == Scope::Plan) || workspace_.tools.busy() || workspace_.play.walking() ||
        !kShowsCards.get())
        return hide();
    card_ = cardOf(workspace_.view, *hover);
    assets_ = workspace_.view.scene().assets();
    card_.pictures.resize(std::min(card_.pictures.size(), kMostPictures));

    QStringList words{qs(card_.title)};
    int textWidth = fontMetrics().horizontalAdvance(qs(card_.title)) * 9 / 8;
    labelWidth_ = 0;
    for (const Card::Row& row : card_.rows)
        labelWidth_ = std::max(labelWidth_, fontMetrics().horizontalAdvance(qs(row.label)) + kGap);
    for (const Card::Row& row : card_.rows) {
        textWidth = std::max(textWidth, labelWidth_ + fontMetrics().horizontalAdvance(qs(row.text)) + 2);
        words << qs(row.label) + ": " + qs(row.text);
    }
    for (const Card::Picture& picture : card_.pictures) words << qs(picture.name.text());
    setAccessibleDescription(words.join('\n'));

    picturesWidth_ = static_cast<int>(card_.pictures.size()) * kTileWidth;
    const int rows = static_cast<int>(card_.rows.size()) + 1;
    const int picturesHeight = card_.pictures.empty() ? 0 : kPictureSide + 2 * rowHeight();
    QRect place(0, 0, std::min(picturesWidth_ + textWidth + 3 * kGap, view_.width() - 2 * kGap),
                std::max(rows * rowHeight() + 2, picturesHeight) + 2 * kGap);
    place.moveBottomLeft({kGap, view_.height() - kGap});
    if (place.marginsAdded({48, 48, 48, 48}).contains(QPointF(pointer.column, pointer.row).toPoint()))
        place.moveTop(kGap);
    setGeometry(isWindow() ? place.translated(view_.mapToGlobal(QPoint())) : place);
    show();
    update();
}

void HoverCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    painter.setPen(palette().color(QPalette::Mid));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    const auto write = [&](const QRect& place, const std::string& text, const QColor& colour, Qt::Alignment alignment) {
        painter.setPen(colour);
        painter.drawText(place, static_cast<int>(alignment),
                         painter.fontMetrics().elidedText(qs(text), Qt::ElideRight, place.width()));
    };

    QRect tile(kGap / 2, kGap + kPictureSide, kTileWidth, rowHeight());
    const Texture sky(Image(1, 1, rgb(110, 160, 220)));
    for (const Card::Picture& picture : card_.pictures) {
        painter.drawPixmap(tile.left() + (kTileWidth - kPictureSide) / 2, kGap,
                           thumbnail(picture.texture ? *picture.texture : sky, kPictureSide, devicePixelRatioF()));
        write(tile, picture.name.text(), theme().text, Qt::AlignCenter);
        write(tile.translated(0, rowHeight()), picture.caption, theme().dimText, Qt::AlignCenter);
        tile.translate(kTileWidth, 0);
    }

    QRect line(picturesWidth_ + kGap, kGap + rowHeight() + 2, width() - picturesWidth_ - 2 * kGap, rowHeight());
    for (const Card::Row& row : card_.rows) {
        write(line, row.label, theme().dimText, Qt::AlignLeft);
        write(line.adjusted(labelWidth_, 0, 0, 0), row.text, theme().text, Qt::AlignLeft);
        line.translate(0, rowHeight());
    }
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    line.moveTop(kGap);
    write(line, card_.title, theme().text, Qt::AlignLeft);
}

}  // namespace merlon
