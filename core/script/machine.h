#pragma once

#include <functional>

#include "core/script/program.h"

namespace merlon {
namespace script {

/// All that a script can reach.
struct Host {
    /// Gets the place of a word in the program's vocabulary, and checked arguments. Giving nothing (the first
    /// alternative) makes the script wait for `resume`.
    std::function<Result<Datum>(std::size_t word, std::span<const Datum> arguments)> call;
    /// The value of a PARAM that has that default.
    std::function<Result<Datum>(const std::string& name, Datum fallback)> parameter;
    /// Otherwise it is an error to read a variable that has not been set.
    bool unsetIsZero = false;
    /// Between one wait and the next.
    std::size_t mostSteps = 5'000'000;
    /// The run ends on coming to the first label, other than by a call.
    bool onlyPreamble = false;
};

/// What lasts from one script to the next.
struct Memory {
    Variables variables;
    std::uint64_t random = 0;
};

/// One run of a program. The program and the memory outlive it. When it goes, so do its TEMP variables.
class Machine {
public:
    static constexpr std::size_t kDeepest = 1000;
    static constexpr std::size_t kMostBytes = 4 << 20;

    Machine(const Program& program, Memory& memory, Host host, std::uint32_t entry = 0);
    ~Machine();
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    /// Until it ends, fails or waits. Gives what it returned, or nothing.
    Result<Datum> run();
    [[nodiscard]] bool waits() const { return waits_; }
    /// Runs on, with the value of the word that it waits in.
    Result<Datum> resume(Datum answer);
    /// Of the last instruction.
    [[nodiscard]] Place place() const { return place_; }

private:
    struct Frame {
        std::uint32_t back;
        /// Where its own begin among the shadowed.
        std::size_t shadowed;
    };

    Status perform(const Instruction& instruction);
    Status callWord(const Instruction& instruction);
    Status push(Result<Datum> datum);
    Datum pop();
    void store(std::uint32_t variable, Datum datum);
    void shadow(std::uint32_t variable);
    void unwind(std::size_t shadowed);

    const Program& program_;
    Memory& memory_;
    Host host_;
    std::vector<Datum*> slots_;
    std::vector<Datum> stack_;
    std::vector<Frame> frames_;
    /// The values that TEMP and arguments have hidden.
    std::vector<std::pair<std::uint32_t, Datum>> shadowed_;
    std::uint32_t next_;
    Place place_;
    std::size_t steps_ = 0;
    std::size_t bytes_ = 0;
    bool waits_ = false;
    bool ended_ = false;
};

}  // namespace script

}  // namespace merlon
