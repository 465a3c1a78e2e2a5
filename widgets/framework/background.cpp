#include "widgets/framework/background.h"

#include <utility>

#include "widgets/framework/task.h"

namespace merlon {

Background::~Background() {
    calledOff_ = true;
    if (busy()) thread_.join();
}

void Background::start(Work work) {
    next_ = std::move(work);
    calledOff_ = true;
    if (!busy()) launch();
}

void Background::callOff() {
    next_ = {};
    calledOff_ = true;
}

void Background::launch() {
    calledOff_ = false;
    thread_ = std::thread([this, work = std::exchange(next_, {})] {
        const Progress progress = [this, last = -1](double share) mutable {
            const int percent = static_cast<int>(100 * share);
            if (std::exchange(last, percent) != percent) {
                QMetaObject::invokeMethod(this, [this, percent] {
                    if (onProgress) onProgress(percent);
                });
            }
            return !calledOff_;
        };
        Sequel sequel;
        if (const Status done = attempt([&] { sequel = work(progress); }); !done)
            sequel = [this, error = done.error()] { onFailure(error); };
        QMetaObject::invokeMethod(this, [this, sequel] {
            thread_.join();
            if (next_) return launch();
            if (!calledOff_) sequel();
        });
    });
}

}  // namespace merlon
