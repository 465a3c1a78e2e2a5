#include "widgets/panels/inspector.h"

#include "widgets/panels/sections.h"

namespace merlon {

Inspector::Inspector(Session& session)
    : session_(session),
      summary_(new QLabel),
      sections_{sectorSection(session),
                sideSection(session, Facing::Front),
                sideSection(session, Facing::Back),
                placementSection(session),
                wallSection(session),
                thingSection(session),
                objectSection(session),
                componentsSection(session),
                vertexSection(session)} {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 2, 8, 8);
    summary_->setWordWrap(true);
    summary_->setForegroundRole(QPalette::PlaceholderText);
    summary_->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(summary_);
    for (Section* section : sections_) layout->addWidget(section);
    layout->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);

    pending_.setSingleShot(true);
    pending_.setInterval(80);
    pending_.callOnTimeout(this, &Inspector::refresh);
    observe(this,
            {&session.document().selectionChanged, &session.document().historyChanged,
             &session.workspace().view.assetsChanged},
            [this] { refresh(); });
    observe(this, {&session.document().levelChanged}, [this] {
        if (!pending_.isActive()) pending_.start();
    });
    refresh();
}

void Inspector::refresh() {
    pending_.stop();
    const Level& level = session_.document().level();
    summary_->setVisible(session_.document().selection().empty());
    summary_->setText(tr("<p><b>%1</b></p><p>Sectors: %2<br>Walls: %3<br>Vertices: %4<br>Objects: %5</p>"
                         "<p>Select something in either window to edit it here.</p>")
                          .arg(qs(level.origin->mapName).toHtmlEscaped(), QString::number(level.sectors.size()),
                               QString::number(level.walls.size()), QString::number(level.vertices.size()),
                               QString::number(level.objects.size())));
    for (Section* section : sections_) section->refresh();
}

}  // namespace merlon
