#pragma once

#include <stdexcept>
#include <type_traits>

#include "core/base/result.h"

namespace merlon {

/// Unwinds a reader or writer from deep inside a file. It never leaves `core/formats`: see `refusalsAsErrors`.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class Work>
Result<std::invoke_result_t<Work>> refusalsAsErrors(const Work& work) {
    try {
        return work();
    } catch (const Refusal& refusal) {
        return Error{refusal.what()};
    }
}

/// The result's value; throws its error as a refusal.
template <class T>
T orRefuse(Result<T> result) {
    if (!result) throw Refusal(result.error().message);
    return *std::move(result);
}

}  // namespace merlon
