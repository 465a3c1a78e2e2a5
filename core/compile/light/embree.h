#pragma once

#include <embree3/rtcore.h>

#include "core/base/platform.h"

namespace merlon::bake {

/// Embree's functions. The library is large, so it is loaded when the first level with a light needs it.
struct Embree {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name that is being declared.
#define MERLON_EMBREE(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(embreeFunction(#name))
    MERLON_EMBREE(rtcNewDevice);
    MERLON_EMBREE(rtcNewScene);
    MERLON_EMBREE(rtcReleaseScene);
    MERLON_EMBREE(rtcSetSceneFlags);
    MERLON_EMBREE(rtcSetSceneBuildQuality);
    MERLON_EMBREE(rtcCommitScene);
    MERLON_EMBREE(rtcNewGeometry);
    MERLON_EMBREE(rtcReleaseGeometry);
    MERLON_EMBREE(rtcSetNewGeometryBuffer);
    MERLON_EMBREE(rtcSetGeometryInstancedScene);
    MERLON_EMBREE(rtcSetGeometryTransform);
    MERLON_EMBREE(rtcCommitGeometry);
    MERLON_EMBREE(rtcAttachGeometry);
    MERLON_EMBREE(rtcDetachGeometry);
    MERLON_EMBREE(rtcIntersect1);
    MERLON_EMBREE(rtcOccluded1);
#undef MERLON_EMBREE

    /// Null when the library cannot be had. It builds on the calling thread, since the baker has threads of its own.
    RTCDevice device = rtcNewDevice ? rtcNewDevice("threads=1") : nullptr;

    [[nodiscard]] static const Embree& get() {
        static const Embree embree;
        return embree;
    }
};

}  // namespace merlon::bake
