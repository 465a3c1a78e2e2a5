#pragma once

#include "core/script/program.h"

namespace merlon {

// What the language's own operators and functions give. Their errors have no place yet.
namespace script {

enum Builtin : std::uint32_t {
    kVec,
    kAbs,
    kInt,
    kRound,
    kSqrt,
    kSin,
    kCos,
    kMin,
    kMax,
    kDot,
    kCross,
    kNorm,
    kLen,
    kMid,
    kStr,
    kVal,
    kRnd,
    kSeed
};

/// In the order of `Builtin`.
[[nodiscard]] Vocabulary builtins();
[[nodiscard]] inline const Word& wordOf(const Program& program, std::uint32_t number) {
    return number < builtins().size() ? builtins()[number] : program.words[number - builtins().size()];
}

[[nodiscard]] Status checkArguments(const Word& word, std::span<const Datum> arguments);
/// The arguments have been checked. `random` is the state of the random numbers.
[[nodiscard]] Result<Datum> callBuiltin(Builtin builtin, std::span<const Datum> arguments, std::uint64_t& random);
[[nodiscard]] Result<Datum> operate(Operator op, const Datum& left, const Datum& right);

}  // namespace script

}  // namespace merlon
