#include "core/sim/session.h"

namespace merlon::sim {

Session::Session(World world, Scenery scenery)
    : game_(std::make_unique<Game>(std::move(world))), painter_(std::move(scenery), game_->world()) {
    painter_.show(game_->renderState());
}

int Session::ticsAfter(double seconds) {
    unspent_ += std::clamp(seconds, 0.0, 0.25) * kTicsASecond;
    const double tics = std::floor(unspent_);
    painter_.setShare(unspent_ -= tics);
    return static_cast<int>(tics);
}

void Session::step(const Input& input) {
    game_->step(input);
    bool hasGivenUp = false;
    for (const Event& event : game_->events()) {
        if (event.kind == Event::kSaid) news_.said = event.text;
        if (event.kind == Event::kTeleported) news_.facing = game_->player().facing;
        news_.hasExited |= event.kind == Event::kExited;
        hasGivenUp |= event.kind == Event::kGaveUp;
        news_.hasPassedCheckpoint |= event.kind == Event::kCheckpoint;
        if (event.kind == Event::kCheckpoint) fallback_ = records();
    }
    if (hasGivenUp) {
        game_ = std::make_unique<Game>(game_->world());
        game_->recall(fallback_);
        news_.facing = game_->player().facing;
    }
    automap_.look(*game_);
    painter_.show(game_->renderState());
}

void Session::moveSectors() {
    game_->moveSectors();
    painter_.show(game_->renderState());
}

void Session::resume(const Session& earlier) {
    game_->resume(*earlier.game_);
    automap_ = earlier.automap_;
    fallback_ = earlier.fallback_;
    painter_.show(game_->renderState());
}

void Session::recall(const Records& now, Records fallback) {
    game_->recall(now);
    automap_.recall(now);
    fallback_ = std::move(fallback);
    painter_.show(game_->renderState());
}

Records Session::records() const {
    Records all = game_->records();
    all.push_back(automap_.record());
    return all;
}

void Session::place(const Vec& feet) {
    game_->place(feet);
    painter_.show(game_->renderState());
}

}  // namespace merlon::sim
