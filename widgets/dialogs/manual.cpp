#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QDesktopServices>
#include <QDir>
#include <QMainWindow>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolBar>

#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"

namespace merlon {

namespace {

constexpr int kPictureWidth = 780;

/// Shows the manual's own Markdown files, and hands other links to the browser.
class Pages : public QTextBrowser {
public:
    explicit Pages(QWidget* parent) : QTextBrowser(parent) {
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            const QUrl target = source().resolved(link);
            target.isLocalFile() ? setSource(target, QTextDocument::MarkdownResource)
                                 : void(QDesktopServices::openUrl(target));
        });
        connect(this, &QTextBrowser::sourceChanged, this, &Pages::layOut);
    }

    QVariant loadResource(int type, const QUrl& name) override {
        if (type != QTextDocument::ImageResource) return QTextBrowser::loadResource(type, name);
        QImage picture(source().resolved(name).toLocalFile());
        picture = picture.scaledToWidth(qRound(kPictureWidth * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }

private:
    /// Qt's Markdown has cramped tables, dark blue links and no anchors at its headings.
    void layOut(const QUrl& page) {
        document()->setDocumentMargin(20);
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (!table) continue;
            QTextTableFormat format = table->format();
            format.setCellPadding(5);
            format.setBorderCollapse(true);
            format.setBorderBrush(theme().majorGrid);
            table->setFormat(format);
        }
        QTextBlock wanted;
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextCursor cursor(block);
            for (const QTextLayout::FormatRange& range : block.textFormats()) {
                if (!range.format.isAnchor()) continue;
                cursor.setPosition(block.position() + range.start);
                cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
                QTextCharFormat link;
                link.setForeground(theme().active);
                cursor.mergeCharFormat(link);
            }
            if (block.blockFormat().headingLevel() < 2) continue;
            QTextBlockFormat spaced;
            spaced.setTopMargin(20);
            cursor.mergeBlockFormat(spaced);
            static const QRegularExpression marks("[^\\w -]");
            if (block.text().toLower().remove(marks).replace(' ', '-') == page.fragment()) wanted = block;
        }
        if (wanted.isValid())
            verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(wanted).top()));
    }
};

}  // namespace

Status showManual(QWidget& parent) {
    const QString first =
        QDir::cleanPath(QApplication::applicationDirPath() + "/../share/merlon/manual/docs/README.md");
    if (!QFileInfo::exists(first)) return Error{Text::tr("The manual is missing: %1").arg(first).toStdString()};
    auto* window = parent.findChild<QMainWindow*>("manual");
    if (!window) {
        window = new QMainWindow(&parent);
        window->setObjectName("manual");
        window->setWindowTitle(Text::tr("Merlon Manual"));
        window->setContextMenuPolicy(Qt::NoContextMenu);
        window->resize(kPictureWidth + 70, 680);
        auto* pages = new Pages(window);
        window->setCentralWidget(pages);
        QToolBar* bar = window->addToolBar(QString());
        bar->setMovable(false);
        bar->addAction(Text::tr("Contents"), pages, &QTextBrowser::home);
        QObject::connect(pages, &QTextBrowser::backwardAvailable,
                         bar->addAction(Text::tr("Back"), pages, &QTextBrowser::backward), &QAction::setEnabled);
        pages->setSource(QUrl::fromLocalFile(first));
    }
    window->show();
    window->raise();
    window->activateWindow();
    return {};
}

}  // namespace merlon
