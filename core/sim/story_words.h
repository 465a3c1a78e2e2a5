#pragma once

#include "core/script/program.h"
#include "core/sim/play.h"

// The words with which scripts work on objects, sounds and health.
namespace merlon::sim {

/// In the order of `storyWords`.
enum StoryWord {
    kSay,
    kChoose,
    kGive,
    kTake,
    kHas,
    kOpen,
    kClose,
    kTeleport,
    kFinish,
    kCount,
    kAfter,
    kEvery,
    kCancel,
    kMove,
    kTurn,
    kShow,
    kHide,
    kSpawn,
    kAnimate,
    kSound,
    kMusic,
    kHurt,
    kHeal,
    kHealthOf
};

/// Carries out one of those from `kMove` on, whose arguments have been checked. `speaker` is the script's own place.
Result<script::Datum> direct(Play& play, StoryWord word, std::span<const script::Datum> arguments, const Vec& speaker);

}  // namespace merlon::sim
