#include "widgets/framework/autosave.h"

#include <QCoreApplication>
#include <QtConcurrent/QtConcurrentRun>

#include "widgets/framework/strings.h"
#include "widgets/framework/task.h"

namespace merlon {

Autosave::Autosave(Session& session, const QString& folder) : session_(session), slot_(folder.toStdString()) {
    constexpr int kDelayMs = 2000;
    worker_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.callOnTimeout(this, &Autosave::store);
    observe(this, {&session.document().historyChanged}, [this] {
        if (!session_.document().modified()) {
            timer_.stop();
            std::ignore = QtConcurrent::run(&worker_, [this] { slot_.clear(); });
        } else if (!timer_.isActive()) {
            // Later edits do not put it off, or steady work would never be stored.
            timer_.start(kDelayMs);
        }
    });
}

void Autosave::store() {
    timer_.stop();
    std::ignore =
        QtConcurrent::run(&worker_, [this, level = session_.document().committed().level(), home = session_.home()] {
            const bool wasWorking = bool(outcome_);
            if (const Status ran = attempt([&] { outcome_ = slot_.store(level, home); }); !ran) outcome_ = ran;
            if (outcome_ || !wasWorking) return;
            const QString message = QCoreApplication::translate("Autosave", "Autosave failed, so save often: %1")
                                        .arg(qs(outcome_.error().message));
            QMetaObject::invokeMethod(
                this, [this, message] { session_.workspace().say(message.toStdString()); }, Qt::QueuedConnection);
        });
}

bool Autosave::flush() {
    store();
    worker_.waitForDone();
    return bool(outcome_);
}

void Autosave::discard() {
    timer_.stop();
    worker_.waitForDone();
    slot_.clear();
}

}  // namespace merlon
