#include "core/script/machine.h"

#include <algorithm>
#include <cmath>

#include "core/script/builtins.h"

namespace merlon {
namespace script {
namespace {

/// The same on every machine, so that a limit is met at the same step.
std::size_t bytesOf(const Datum& datum) {
    const auto* text = std::get_if<std::string>(&datum);
    const auto* numbers = std::get_if<Numbers>(&datum);
    if (text) return 32 + text->size();
    return 32 + (numbers ? 8 * numbers->size() : 0);
}

bool isFinite(const Datum& datum) {
    const auto finite = [](double number) { return std::isfinite(number); };
    const auto* numbers = std::get_if<Numbers>(&datum);
    return numbers ? std::all_of(numbers->begin(), numbers->end(), finite)
                   : !std::holds_alternative<double>(datum) || finite(std::get<double>(datum));
}

}  // namespace

Machine::Machine(const Program& program, Memory& memory, Host host, std::uint32_t entry)
    : program_(program), memory_(memory), host_(std::move(host)), frames_{{}}, next_(entry) {
    for (const std::string& name : program.variables) slots_.push_back(&memory.variables[name]);
    for (const auto& [name, datum] : memory.variables) bytes_ += bytesOf(datum);
}

Machine::~Machine() { unwind(0); }

Result<Datum> Machine::run() {
    for (steps_ = 0; !ended_ && !waits_;) {
        if (host_.onlyPreamble && next_ == program_.preamble && frames_.size() == 1) break;
        const Instruction& instruction = program_.code[next_++];
        place_ = instruction.place;
        Status done = perform(instruction);
        if (++steps_ > host_.mostSteps)
            done = Error{"the script was stopped at the limit of " + std::to_string(host_.mostSteps) + " steps"};
        if (bytes_ > kMostBytes) done = Error{"the script holds more than the limit of 4 MiB"};
        if (done) continue;
        ended_ = true;
        waits_ = false;
        return errorAt(place_, done.error().message);
    }
    return waits_ || stack_.empty() ? Datum() : pop();
}

Result<Datum> Machine::resume(Datum answer) {
    waits_ = false;
    bytes_ += bytesOf(stack_.emplace_back(std::move(answer)));
    return run();
}

Status Machine::push(Result<Datum> datum) {
    if (!datum) return datum.error();
    if (!isFinite(*datum)) return Error{"the number is too large"};
    bytes_ += bytesOf(*datum);
    // A long value takes longer.
    steps_ += bytesOf(*datum) / 64;
    stack_.push_back(*std::move(datum));
    return {};
}

Datum Machine::pop() {
    Datum top = std::move(stack_.back());
    stack_.pop_back();
    bytes_ -= bytesOf(top);
    return top;
}

void Machine::store(std::uint32_t variable, Datum datum) {
    bytes_ += bytesOf(datum);
    bytes_ -= bytesOf(*slots_[variable]);
    *slots_[variable] = std::move(datum);
}

void Machine::shadow(std::uint32_t variable) {
    steps_ += (shadowed_.size() - frames_.back().shadowed) / 16;
    for (std::size_t i = frames_.back().shadowed; i < shadowed_.size(); ++i) {
        if (shadowed_[i].first == variable) return;
    }
    shadowed_.emplace_back(variable, std::exchange(*slots_[variable], {}));
    bytes_ += bytesOf({});
}

void Machine::unwind(std::size_t shadowed) {
    for (; shadowed_.size() > shadowed; shadowed_.pop_back()) {
        auto& [variable, hidden] = shadowed_.back();
        bytes_ -= bytesOf(*slots_[variable]);
        *slots_[variable] = std::move(hidden);
    }
}

Status Machine::callWord(const Instruction& instruction) {
    std::vector<Datum> arguments(instruction.count);
    for (std::size_t i = arguments.size(); i-- > 0;) arguments[i] = pop();
    if (Status fit = checkArguments(wordOf(program_, instruction.operand), arguments); !fit) return fit;
    Result<Datum> given = instruction.operand < builtins().size()
                              ? callBuiltin(static_cast<Builtin>(instruction.operand), arguments, memory_.random)
                              : host_.call(instruction.operand - builtins().size(), arguments);
    waits_ = given && given->index() == 0;
    return waits_ ? Status() : push(std::move(given));
}

Status Machine::perform(const Instruction& instruction) {
    const std::uint32_t operand = instruction.operand;
    switch (instruction.code) {
        case Instruction::kPush:
            return push(program_.constants[operand]);
        case Instruction::kLoad:
            if (slots_[operand]->index() != 0) return push(*slots_[operand]);
            return host_.unsetIsZero ? push(Datum(0.0)) : Error{program_.variables[operand] + " has no value"};
        case Instruction::kStoreTemporary:
            shadow(operand);
            [[fallthrough]];
        case Instruction::kStore:
            store(operand, pop());
            break;
        case Instruction::kStoreParameter: {
            Result<Datum> chosen = host_.parameter ? host_.parameter(program_.variables[operand], pop()) : pop();
            if (!chosen) return chosen.error();
            store(operand, *std::move(chosen));
            break;
        }
        case Instruction::kJumpUnless:
            if (!std::holds_alternative<double>(stack_.back()))
                return Error{"a condition is a number, not " + kindOf(stack_.back())};
            if (std::get<double>(pop()) != 0) break;
            [[fallthrough]];
        case Instruction::kJump:
            next_ = operand;
            break;
        case Instruction::kCall: {
            if (frames_.size() > kDeepest)
                return Error{"calls are nested deeper than the limit of " + std::to_string(kDeepest)};
            const auto& [target, bound] = program_.calls[operand];
            frames_.push_back({std::exchange(next_, target), shadowed_.size()});
            for (std::size_t i = bound.size(); i-- > 0;) {
                shadow(bound[i]);
                store(bound[i], pop());
            }
            break;
        }
        case Instruction::kWord:
            return callWord(instruction);
        case Instruction::kOperate: {
            const Datum right = pop();
            return push(operate(static_cast<Operator>(operand), pop(), right));
        }
        case Instruction::kDrop:
            pop();
            break;
        case Instruction::kReturn:
            unwind(frames_.back().shadowed);
            next_ = frames_.back().back;
            frames_.pop_back();
            ended_ = frames_.empty();
            break;
        case Instruction::kEnd:
            while (!stack_.empty()) pop();
            ended_ = true;
            break;
    }
    return {};
}

}  // namespace script

}  // namespace merlon
