#include <gmock/gmock.h>

#include <QFileInfo>
#include <QScrollBar>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

#include "core/storage/files.h"
#include "tests/support/source_path.h"
#include "tests/widgets/editor_fixture.h"

namespace merlon {

namespace {

using Manual = InTheEditor;

TEST_F(Manual, F1OpensItAndEveryLinkAndPictureInItIsThere) {
    startWith(room());
    key("F1");
    auto* pages = named<QMainWindow>("manual")->findChild<QTextBrowser*>();
    QList<QUrl> links{pages->source()};
    for (qsizetype i = 0; i < links.size(); ++i) {
        const QUrl link = links[i];
        ASSERT_TRUE(QFileInfo::exists(link.toLocalFile())) << link.toString().toStdString();
        if (!link.path().endsWith(".md")) continue;
        Q_EMIT pages->anchorClicked(link);
        EXPECT_EQ(pages->verticalScrollBar()->value() > 0,
                  link.hasFragment() && pages->verticalScrollBar()->maximum() > 0)
            << link.toString().toStdString();
        for (const QTextFormat& format : pages->document()->allFormats()) {
            const QString name =
                format.isImageFormat() ? format.toImageFormat().name() : format.stringProperty(QTextFormat::AnchorHref);
            const QUrl next = link.resolved(QUrl(name));
            if (!name.isEmpty() && next.isLocalFile() && !links.contains(next)) links << next;
        }
    }
    EXPECT_GT(links.size(), 30);
}

// With MERLON_REWRITE set, this writes the page.
TEST_F(Manual, ItsPageOfKeysHasEveryKey) {
    startWith(room());
    QString page =
        "# Keys\n\nKeys belong to the window under the pointer. *File > Preferences* changes them, and has Doom "
        "Builder's. [Editing](editing.md) has\nthe mouse.\n\n![The preferences](images/keys.png)\n";
    for (const auto& [scope, title] :
         {std::pair(Scope::Everywhere, "Everywhere"), {Scope::Plan, "In the plan"}, {Scope::Viewport, "In 3D"}}) {
        page += QString("\n## %1\n\n| Key | Command |\n| --- | --- |\n").arg(title);
        for (const auto& [spec, action] : editor->actions.entries()) {
            if (spec.scope == scope && !spec.keys.isEmpty())
                page += "| `" + QString(spec.keys).replace("; ", "` or `") + "` | " + QString(spec.text).remove("…") +
                        " |\n";
        }
    }
    const std::string path = sourcePath("docs/keys.md");
    if (qEnvironmentVariableIsSet("MERLON_REWRITE")) must(writeFile(path, page.toStdString()));
    EXPECT_EQ(must(readFile(path)), page.toStdString());
}

}  // namespace

}  // namespace merlon
