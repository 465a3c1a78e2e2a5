#include "widgets/panels/inspector.h"

#include "widgets/panels/sections.h"

namespace merlon {
namespace {

/// From the top down.
constexpr std::array<Section* (*)(Session&), 12> kSections{
    placingSection,
    instanceSection,
    wallSection,
    sectorSection,
    slabSection,
    [](Session& session) { return sideSection(session, Facing::Front); },
    [](Session& session) { return sideSection(session, Facing::Back); },
    placementSection,
    thingSection,
    objectSection,
    componentsSection,
    vertexSection};
/// The places of those that may show with nothing selected: with a tool, and for the level's light and sky.
constexpr std::size_t kPlacing = 0;
constexpr std::size_t kComponents = 10;
/// A section looks at every selected record. With more items than this, each section gets an event of its own.
constexpr std::size_t kMostItemsInOneEvent = 5000;

}  // namespace

Inspector::Inspector(Session& session) : session_(session), summary_(new QLabel), column_(new QVBoxLayout) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 2, 8, 8);
    summary_->setWordWrap(true);
    summary_->setForegroundRole(QPalette::PlaceholderText);
    summary_->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(summary_);
    layout->addLayout(column_);
    layout->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);

    making_.callOnTimeout(this, [this] { makeAnotherSection() ? making_.start(0) : making_.stop(); });
    catchingUp_.callOnTimeout(this, &Inspector::refreshAnotherSection);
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
    // At the start, a level is usually opened before then.
    pending_.start();
}

void Inspector::rebuild() {
    for (const auto& [place, section] : sections_) {
        // One of its fields may be in the middle of the edit that has changed the game.
        section->setParent(nullptr);
        section->deleteLater();
    }
    sections_.clear();
    makeSection(kPlacing);
    if (session_.holds(Feature::Atmosphere)) makeSection(kComponents);
    constexpr int kAfterOpeningMs = 1000;
    making_.start(kAfterOpeningMs);
}

void Inspector::makeSection(std::size_t place) {
    const auto made = sections_.emplace(place, kSections.at(place)(session_)).first;
    column_->insertWidget(static_cast<int>(std::distance(sections_.begin(), made)), made->second);
    // With many items selected, each section takes an event of its own.
    if (session_.document().selection().size() <= kMostItemsInOneEvent) return made->second->refresh();
    made->second->hide();
    nextToRefresh_ = catchingUp_.isActive() ? std::min(nextToRefresh_, place) : place;
    catchingUp_.start();
}

bool Inspector::makeAnotherSection() {
    std::size_t place = 0;
    while (sections_.contains(place)) ++place;
    if (place < kSections.size()) makeSection(place);
    return place < kSections.size();
}

void Inspector::refresh() {
    pending_.stop();
    const Level& level = session_.document().level();
    const Definitions& definitions = session_.definitions();
    const std::tuple target(definitions.game.name, level.origin->format, level.origin->hasHexenActions());
    if (std::exchange(madeFor_, target) != target) rebuild();
    for (bool goesOn = !session_.document().selection().empty(); goesOn;) goesOn = makeAnotherSection();

    QString name = session_.holds(Feature::Slots) ? qs(level.origin->mapName) : session_.title();
    if (const auto known = definitions.maps.find(level.origin->mapName);
        known != definitions.maps.end() && !known->second.title.empty())
        name += ": " + qs(known->second.title);
    const QString format = definitions.game.isMerlons() ? QString() : " · " + formatInWords(level.origin->format);
    summary_->setVisible(session_.document().selection().empty());
    summary_->setText(
        tr("<p><b>%1</b><br>%2</p><p>Sectors: %3<br>Walls: %4<br>Vertices: %5<br>Objects: %6</p>"
           "<p>Select something in either window to edit it here.</p>")
            .arg(
                name.toHtmlEscaped(), qs(definitions.game.title).toHtmlEscaped() + format,
                QString::number(session_.document().selection().empty() ? level.sectors.size() - level.slabCount() : 0),
                QString::number(level.walls.size()), QString::number(level.vertices.size()),
                QString::number(level.objects.size())));
    nextToRefresh_ = 0;
    catchingUp_.start();
    while (catchingUp_.isActive() && session_.document().selection().size() <= kMostItemsInOneEvent)
        refreshAnotherSection();
}

void Inspector::refreshAnotherSection() {
    const auto next = sections_.lower_bound(nextToRefresh_);
    if (next == sections_.end()) return catchingUp_.stop();
    nextToRefresh_ = next->first + 1;
    next->second->refresh();
}

}  // namespace merlon
