#include "core/editor/live_light.h"

#include "core/base/platform.h"
#include "core/base/words.h"

namespace merlon {
namespace {

// Right after an edit the light should follow at once. Later, each slice costs a frame, so they grow longer.
constexpr std::chrono::milliseconds kShortestSlice(40);
constexpr std::chrono::milliseconds kLongestSlice(640);

}  // namespace

LiveLight::LiveLight(const Document& document, const ViewState& view, const Signal<std::string>& messages,
                     const WorkerFactory& newWorker)
    : view_(view), messages_(messages), worker_(newWorker()) {
    connections_.push_back(document.replaced.connect([this] {
        worker_->callOff();
        oven_ = std::make_shared<Oven>();
        lightmap_ = {};
        ++generation_;
        if (isStarted_) bakeASlice();
    }));
    for (const Signal<>* signal : {&view.sceneChanged, &view.assetsChanged})
        connections_.push_back(signal->connect([this] { follow(); }));
}

void LiveLight::start() {
    if (!std::exchange(isStarted_, true)) follow();
}

void LiveLight::follow() {
    oven_->isEdited = true;
    const bool mayMatter = view_.assets().definitions.game.isMerlons() || !lightmap_.empty();
    if (isStarted_ && mayMatter && !worker_->busy()) bakeASlice();
}

void LiveLight::bakeASlice() {
    const bool isEdited = oven_->isEdited.exchange(false);
    slice_ = isEdited ? kShortestSlice : std::min(2 * slice_, kLongestSlice);
    worker_->start([this, oven = oven_, isEdited, slice = slice_, topology = view_.scene().topology(),
                    assets = view_.scene().assets(), eye = view_.camera().position,
                    caller = std::this_thread::get_id()](const Progress& progress) -> Worker::Sequel {
        if (std::this_thread::get_id() != caller) lowerThreadPriority();
        const Status updated = isEdited ? oven->baker.update(topology, assets) : Status();
        const auto begun = std::chrono::steady_clock::now();
        const auto hasTime = [&] {
            return std::chrono::steady_clock::now() - begun < (oven->isEdited ? kShortestSlice : slice) &&
                   goesOn(progress, 0);
        };
        oven->baker.work({.eye = eye, .goesOn = hasTime, .stopsAtDirectLight = isEdited});
        return [this, updated, news = oven->baker.takeNews(), isDone = oven->baker.left() == 0] {
            const bool hadOverflowed = lightmap_.hasOverflowed();
            for (const BakedChart& chart : news) lightmap_.put(chart);
            if (!updated) messages_.emit(updated.error().message);
            if (lightmap_.hasOverflowed() && !hadOverflowed)
                messages_.emit(tr("Some shadows are left out. Raise the level's Shadow texel."));
            if (!news.empty()) changed.emit();
            if (!isDone || oven_->isEdited) bakeASlice();
        };
    });
}

}  // namespace merlon
