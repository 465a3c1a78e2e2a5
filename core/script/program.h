#pragma once

#include <span>

#include "core/script/value.h"

namespace merlon {
namespace script {

/// A function that scripts can call.
struct Word {
    std::string_view name;
    /// A letter for each argument: n a number, t text, v a vector, p a vector of three, s a solid, a anything. Those
    /// after a | may be left out, and a final * repeats the last.
    std::string_view takes;
    /// It needs no brackets at the start of a statement or after an equals sign.
    bool isCommand = false;
    /// A script may use its name for a variable or a SUB of its own, which then goes first.
    bool yields = false;
};
using Vocabulary = std::span<const Word>;

enum class Operator : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Index
};

/// For a machine with a stack of values.
struct Instruction {
    enum Code : std::uint8_t {
        /// The operand is a constant.
        kPush,
        /// A variable.
        kLoad,
        kStore,
        kStoreTemporary,
        kStoreParameter,
        /// An instruction. Those that test take the value off the stack.
        kJump,
        kJumpUnless,
        /// A place among the calls.
        kCall,
        /// A word, among the language's own and then the host's. `count` is how many arguments it gets.
        kWord,
        kOperate,
        kDrop,
        kReturn,
        kEnd,
    };
    Code code;
    std::uint32_t operand = 0;
    std::uint32_t count = 0;
    Place place;
};

struct Program {
    struct Call {
        std::uint32_t target;
        /// The variables that its arguments go to.
        std::vector<std::uint32_t> bound;
    };

    /// Ends with `kEnd`.
    std::vector<Instruction> code;
    std::vector<Datum> constants;
    std::vector<std::string> variables;
    std::vector<Call> calls;
    /// Where each label and SUB begins.
    std::map<std::string, std::uint32_t, std::less<>> entries;
    /// Where the first label is, or else the end.
    std::uint32_t preamble = UINT32_MAX;
    /// The host's, which outlives it.
    Vocabulary words;
};

[[nodiscard]] Result<Program> compile(std::string_view source, Vocabulary words = {});

}  // namespace script

}  // namespace merlon
