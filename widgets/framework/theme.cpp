#include "widgets/framework/theme.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPointer>
#include <QProxyStyle>
#include <QStyle>
#include <QStyleOption>
#include <QWidget>

#include "widgets/framework/waiting.h"

namespace merlon {
namespace {

Theme makeTheme(bool dark) {
    const auto pick = [&](QRgb onDark, QRgb onLight) { return QColor(dark ? onDark : onLight); };
    return {.dark = dark,
            .accent = pick(0xFFA23A, 0xE07400),
            .active = pick(0x6CB4F8, 0x1468C4),
            .hover = pick(0xC4F0F4, 0x0C8C98),
            .warning = pick(0xFF7066, 0xC62F24),
            .text = pick(0xDDE0E6, 0x23272E),
            .dimText = pick(0x9299A6, 0x646B78),
            .panel = pick(0x2A2D34, 0xECEEF1),
            .canvas = pick(0x17191E, 0xFAFAF8),
            .floorWash = withAlpha(pick(0x5A6272, 0xE4E6EA), dark ? 84 : 140),
            .grid = withAlpha(pick(0xB8C8E8, 0x203050), 17),
            .majorGrid = withAlpha(pick(0xB8C8E8, 0x203050), 38),
            .axis = withAlpha(pick(0x78A8F0, 0x2860C0), 80),
            .solidWall = pick(0xF2F4F8, 0x14171C),
            .opening = pick(0x96A0B0, 0x6C7684),
            .actionWall = pick(0x66D69A, 0x0E8A4C),
            .camera = pick(0x5CB8FF, 0x1470CC)};
}

Theme& currentTheme() {
    static Theme current = makeTheme(true);
    return current;
}

/// A shape that was drawn at build time, in the theme's colours.
class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString file) : file_(std::move(file)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QImage& shape = shapes_[{size.width(), size.height()}];
        if (shape.isNull())
            shape = QImage(file_)
                        .convertToFormat(QImage::Format_ARGB32_Premultiplied)
                        .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        if (shape.isNull()) return {};
        const QColor colour = state == QIcon::On && mode != QIcon::Disabled ? theme().active : theme().text;
        QImage picture = shape;
        QPainter painter(&picture);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(picture.rect(), withAlpha(colour, mode == QIcon::Disabled ? 77 : 255));
        painter.end();
        return QPixmap::fromImage(picture);
    }

    // A file dialog replaces an icon that has none.
    QList<QSize> availableSizes(QIcon::Mode /*mode*/, QIcon::State /*state*/) override { return {{32, 32}}; }

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(file_); }

private:
    QString file_;
    /// By width and height.
    std::map<std::pair<int, int>, QImage> shapes_;
};

/// Fusion, with check boxes that show on a dark panel and without stock icons on buttons.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck) return;
        painter->save();
        painter->setPen(withAlpha(theme().dimText, 170));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }

    // Qt would search every icon theme on the disk for these, which slows the start and its own file dialog.
    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        static const std::map<StandardPixmap, const char*> names{{SP_LineEditClearButton, "clear"},
                                                                 {SP_ArrowBack, "back"},
                                                                 {SP_ArrowForward, "forward"},
                                                                 {SP_FileDialogToParent, "up"},
                                                                 {SP_FileDialogNewFolder, "new-folder"},
                                                                 {SP_FileDialogListView, "list"},
                                                                 {SP_FileDialogDetailedView, "details"},
                                                                 {SP_ComputerIcon, "computer"},
                                                                 {SP_DriveHDIcon, "computer"},
                                                                 {SP_DirIcon, "folder"},
                                                                 {SP_DirLinkIcon, "folder"},
                                                                 {SP_DirHomeIcon, "folder"},
                                                                 {SP_FileIcon, "file"},
                                                                 {SP_FileLinkIcon, "file"}};
        const auto own = names.find(which);
        return own == names.end() ? QProxyStyle::standardIcon(which, option, widget) : icon(own->second);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* more) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, more);
    }
};

constexpr const char* kStyleSheet = R"(
QToolBar { border: none; spacing: 1px; padding: 2px; background: palette(window); }
QToolBar::separator { background: palette(mid); width: 1px; height: 1px; margin: 5px; }
QToolButton { border: none; border-radius: 4px; padding: 4px; }
QToolButton:hover { background: palette(midlight); }
QToolButton:checked, QToolButton:pressed { background: palette(base); }
QMenuBar { border: none; background: palette(window); }
QMenuBar::item:selected { background: palette(midlight); }
QStatusBar::item { border: none; }
QDockWidget::title { background: palette(alternate-base); padding: 5px 8px; }
QMainWindow::separator, QSplitter::handle { background: palette(dark); width: 3px; height: 3px; }
QFrame#banner { background: palette(midlight); border-left: 3px solid palette(highlight); }
QTabBar::tab { padding: 5px 7px; border: none; border-bottom: 2px solid transparent; color: palette(placeholder-text); }
QTabBar::tab:selected { border-bottom-color: palette(highlight); color: palette(text); }
QListView, QTreeView { selection-background-color: palette(mid); selection-color: palette(text); }
QLabel[role="group"] { color: palette(placeholder-text); border-bottom: 1px solid palette(midlight); padding-top: 3px; }
QLabel[role="heading"] { font-weight: 600; padding-top: 6px; }
)";

/// Has the style sheet look its colours up again for each widget, from the last, and a few in each event. Setting the
/// sheet again would do that for each widget several times over, and all at once.
void restyle(QList<QPointer<QWidget>> widgets) {
    const QDeadlineTimer deadline(8);
    while (!widgets.isEmpty() && !deadline.hasExpired()) {
        QWidget* widget = widgets.takeLast();
        if (!widget) continue;
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
    if (!widgets.isEmpty()) soon(qApp, [widgets] { restyle(widgets); });
}

}  // namespace

const Theme& theme() { return currentTheme(); }

void applyTheme(bool dark) {
    const Theme& t = currentTheme() = makeTheme(dark);
    QPalette palette(dark ? t.panel.lighter(125) : t.panel.lighter(104), t.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, t.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(t.text, 90));
    }
    palette.setColor(QPalette::Base, dark ? QColor(0x1D1F25) : QColor(Qt::white));
    palette.setColor(QPalette::AlternateBase, t.panel.darker(dark ? 116 : 105));
    palette.setColor(QPalette::ToolTipBase, palette.color(QPalette::Base));
    palette.setColor(QPalette::Midlight, dark ? t.panel.lighter(145) : t.panel.darker(110));
    palette.setColor(QPalette::Mid, dark ? t.panel.lighter(160) : t.panel.darker(125));
    palette.setColor(QPalette::Dark, t.panel.darker(dark ? 170 : 125));
    palette.setColor(QPalette::Disabled, QPalette::Light, Qt::transparent);
    palette.setColor(QPalette::PlaceholderText, t.dimText);
    palette.setColor(QPalette::Highlight, t.active);
    palette.setColor(QPalette::HighlightedText, dark ? QColor(0x0C1824) : QColor(Qt::white));
    palette.setColor(QPalette::Link, t.camera);
    const bool isFirst = qApp->styleSheet().isEmpty();
    if (isFirst) QApplication::setStyle(new Style);
    QApplication::setPalette(palette);
    if (isFirst) return qApp->setStyleSheet(kStyleSheet);
    // Parents come before their children, and what shows before what does not.
    QList<QPointer<QWidget>> widgets;
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (window->parentWidget()) continue;
        widgets << window;
        for (QWidget* child : window->findChildren<QWidget*>()) widgets << child;
    }
    std::stable_partition(widgets.begin(), widgets.end(), [](const QWidget* widget) { return widget->isVisible(); });
    std::ranges::reverse(widgets);
    restyle(widgets);
}

QIcon icon(const QString& name) {
    const QString file = ":/icons/" + name + ".png";
    if (!QFile::exists(file)) return {};
    // The logo alone has colours of its own.
    return name == "merlon" ? QIcon(file) : QIcon(new TintedIcon(file));
}

}  // namespace merlon
