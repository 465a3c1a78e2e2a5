#include "widgets/framework/background.h"

#include <QtConcurrent/QtConcurrentRun>

#include "core/base/checkpoints.h"
#include "widgets/framework/waiting.h"

namespace merlon {

Background::Background() { pool_.setMaxThreadCount(1); }

Background::~Background() {
    Background::callOff();
    pool_.waitForDone();
}

void Background::start(Work work) {
    callOff();
    next_ = std::move(work);
    if (!watcher_) launch();
}

void Background::callOff() {
    next_ = {};
    calledOff_ = true;
    if (watcher_) watcher_->cancel();
}

void Background::launch() {
    calledOff_ = false;
    watcher_ = new QFutureWatcher<Result<Sequel>>(this);
    connect(watcher_, &QFutureWatcherBase::progressValueChanged, this, [this](int percent) {
        if (onProgress) onProgress(percent);
    });
    connect(watcher_, &QFutureWatcherBase::finished, this, &Background::finish);
    watcher_->setFuture(QtConcurrent::run(&pool_, [work = std::exchange(next_, {})](QPromise<Result<Sequel>>& promise) {
        Sequel sequel;
        const Checkpoints checkpoints([&](double) { return !promise.isCanceled(); });
        const Status done = attempt([&] { sequel = work(progressOf(promise)); });
        promise.addResult(done ? Result<Sequel>(std::move(sequel)) : Result<Sequel>(done.error()));
    }));
}

void Background::finish() {
    if (isWaiting()) return soon(this, [this] { finish(); });
    const QFuture<Result<Sequel>> future = watcher_->future();
    std::exchange(watcher_, nullptr)->deleteLater();
    if (next_) return launch();
    if (calledOff_) return;
    const Result<Sequel> sequel = future.result();
    sequel ? (*sequel)() : onFailure(sequel.error());
}

}  // namespace merlon
