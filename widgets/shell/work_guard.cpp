#include "widgets/shell/work_guard.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>

#include "widgets/framework/preferences.h"

namespace merlon {

WorkGuard::WorkGuard(Session& session, Windows& windows, FileCommands& files)
    : session_(session), windows_(windows), files_(files), autosave_(session, dataFolder("recovery")), disk_(session) {
    disk_.onLevelChanged = [this] { reportChange(); };
    observe(this, {&session.document().historyChanged}, [this] {
        if (changeBanner_ && !session_.changedOnDisk()) changeBanner_->deleteLater();
    });
}

void WorkGuard::offerAbandonedWork() {
    constexpr std::size_t kMostOffers = 3;
    auto abandoned = RecoverySlot::abandonedIn(dataFolder("recovery").toStdString());
    abandoned.resize(std::min(abandoned.size(), kMostOffers));
    for (auto& found : abandoned) {
        const std::shared_ptr<const RecoverySlot> slot = std::move(found);
        const QString name =
            slot->home().path.empty() ? tr("an untitled level") : QFileInfo(qs(slot->home().path)).fileName();
        const QString time = QLocale().toString(QDateTime::fromSecsSinceEpoch(slot->time()), QLocale::ShortFormat);
        const auto discard = [slot] {
            slot->clear();
            return true;
        };
        windows_.showBanner(tr("Merlon ended with unsaved work on %1, from %2.").arg(name, time),
                            {{"restore-work", tr("Restore"), [this, slot] { return restore(*slot); }},
                             {"discard-work", tr("Discard"), discard}});
    }
}

bool WorkGuard::restore(const RecoverySlot& slot) {
    if (!files_.settleUnsavedWork()) return false;
    if (const Status restored = session_.restore(slot); !restored) {
        session_.workspace().say(restored.error().message);
        return false;
    }
    // There is never a moment without a copy.
    if (autosave_.flush()) slot.clear();
    return true;
}

void WorkGuard::reportChange() {
    const std::string fingerprint = fingerprintOf(session_.home().path);
    if (changeBanner_ || std::exchange(reported_, fingerprint) == fingerprint) return;
    changeBanner_ =
        windows_.showBanner(tr("Another program has changed %1.").arg(QFileInfo(session_.path()).fileName()),
                            {{"reload-file", tr("Reload"), [this] { return files_.revert(); }},
                             {"keep-mine", tr("Keep Mine"), [] { return true; }}});
}

}  // namespace merlon
