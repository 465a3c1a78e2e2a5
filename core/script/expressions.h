#pragma once

#include "core/script/program.h"
#include "core/script/tokens.h"

namespace merlon {
namespace script {

/// The part of the compiler that reads tokens and turns expressions into code. After its first error it sees nothing
/// but line ends, so that its callers need not check.
class Expressions {
protected:
    Expressions(std::vector<Token> tokens, Vocabulary words);

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    const Token& take();
    bool accept(std::string_view word);
    void expect(std::string_view word);
    void fail(Place place, const std::string& cause);
    /// That something else should be where the next token is.
    void want(const std::string& what);
    [[nodiscard]] bool atStatementEnd() const { return peek().kind == Token::kLineEnd || peek().is("else"); }
    /// Counts a level of nesting, which the caller takes off `depth` again.
    void descend();

    /// Returns the instruction's place in the code.
    std::uint32_t emit(Instruction::Code code, Place place, std::uint32_t operand = 0, std::uint32_t count = 0);
    void emitConstant(Datum datum, Place place);
    void emitOperator(Operator op, Place place) { emit(Instruction::kOperate, place, static_cast<std::uint32_t>(op)); }
    /// Makes the jump lead to whatever comes next.
    void land(std::uint32_t jump) { program.code[jump].operand = static_cast<std::uint32_t>(program.code.size()); }
    std::uint32_t variable(const std::string& name);
    std::uint32_t takeVariable();
    /// The place among the program's calls of a new one, whose target is found at the end.
    std::uint32_t callTo(const Token& label, std::vector<std::uint32_t> bound);

    void expression() { operation(0); }
    /// An expression, or a command or GOSUB without brackets.
    void value();
    /// Whether the token, which is one of `tokens`, names a word or a SUB. A word that yields needs a bracket after it.
    [[nodiscard]] bool isCallable(const Token& token) const;
    [[nodiscard]] bool isYielding(const Token& token) const;
    /// The name and its arguments, with or without brackets round those.
    void call();
    void gosub();

    Program program;
    std::optional<Error> error;
    std::vector<Token> tokens;
    std::size_t next = 0;
    int depth = 0;
    /// The variables of each SUB's arguments.
    std::map<std::string, std::vector<std::uint32_t>> subs;
    /// One for each of the program's calls.
    std::vector<Token> called;

private:
    [[nodiscard]] std::optional<std::uint32_t> wordNamed(std::string_view name) const;
    [[nodiscard]] bool opensArguments() const { return peek(1).is("(") && peek(1).adjoins; }
    void operation(int weakest);
    void operand();
    std::uint32_t arguments();

    std::map<std::string, std::uint32_t> variables_;
};

}  // namespace script

}  // namespace merlon
