#include "core/script/expressions.h"

#include <algorithm>
#include <array>

#include "core/script/builtins.h"

namespace merlon {
namespace script {
namespace {

enum Strength { kOr = 1, kAnd, kNot, kComparison, kSum, kProduct, kSign, kPower };

struct Infix {
    std::string_view sign;
    int strength;
    Operator op = Operator::Add;
};
constexpr std::array<Infix, 14> kInfixes{{{"or", kOr},
                                          {"and", kAnd},
                                          {"=", kComparison, Operator::Equal},
                                          {"<>", kComparison, Operator::Unequal},
                                          {"<", kComparison, Operator::Less},
                                          {">", kComparison, Operator::Greater},
                                          {"<=", kComparison, Operator::AtMost},
                                          {">=", kComparison, Operator::AtLeast},
                                          {"+", kSum, Operator::Add},
                                          {"-", kSum, Operator::Subtract},
                                          {"*", kProduct, Operator::Multiply},
                                          {"/", kProduct, Operator::Divide},
                                          {"mod", kProduct, Operator::Modulo},
                                          {"^", kPower, Operator::Power}}};

}  // namespace

Expressions::Expressions(std::vector<Token> tokens, Vocabulary words)
    : program{.words = words}, tokens(std::move(tokens)) {}

const Token& Expressions::peek(std::size_t ahead) const {
    return error || next + ahead >= tokens.size() ? tokens.back() : tokens[next + ahead];
}

const Token& Expressions::take() {
    const Token& token = peek();
    ++next;
    return token;
}

bool Expressions::accept(std::string_view word) {
    const bool found = peek().is(word);
    next += found;
    return found;
}

void Expressions::expect(std::string_view word) {
    if (!accept(word)) want('"' + std::string(word) + '"');
}

void Expressions::fail(Place place, const std::string& cause) {
    if (!error) error = errorAt(place, cause);
}

void Expressions::want(const std::string& what) {
    fail(peek().place,
         what + (peek().kind == Token::kLineEnd ? " is missing" : " should be here, not \"" + peek().text + '"'));
}

void Expressions::descend() {
    if (++depth > 100) fail(peek().place, "this is nested deeper than the limit of 100");
}

std::uint32_t Expressions::emit(Instruction::Code code, Place place, std::uint32_t operand, std::uint32_t count) {
    program.code.push_back({code, operand, count, place});
    return static_cast<std::uint32_t>(program.code.size()) - 1;
}

void Expressions::emitConstant(Datum datum, Place place) {
    emit(Instruction::kPush, place, program.constants.size());
    program.constants.push_back(std::move(datum));
}

std::uint32_t Expressions::variable(const std::string& name) {
    const auto [known, isNew] = variables_.try_emplace(name, program.variables.size());
    if (isNew) program.variables.push_back(name);
    return known->second;
}

std::uint32_t Expressions::takeVariable() {
    if (peek().kind != Token::kName || isKeyword(peek().text)) want("a variable's name");
    if (isCallable(peek())) fail(peek().place, peek().text + " is a function, so it cannot be a variable");
    return variable(take().text);
}

std::uint32_t Expressions::callTo(const Token& label, std::vector<std::uint32_t> bound) {
    called.push_back(label);
    program.calls.push_back({0, std::move(bound)});
    return static_cast<std::uint32_t>(called.size()) - 1;
}

std::optional<std::uint32_t> Expressions::wordNamed(std::string_view name) const {
    for (std::uint32_t i = 0; i < builtins().size() + program.words.size(); ++i) {
        const Word& word = wordOf(program, i);
        if (word.name == name && !(word.yields && subs.contains(std::string(name)))) return i;
    }
    return std::nullopt;
}

bool Expressions::isCallable(const Token& token) const {
    if (isYielding(token)) return std::next(&token)->is("(");
    return token.kind == Token::kName && (subs.contains(token.text) || wordNamed(token.text));
}

bool Expressions::isYielding(const Token& token) const {
    const std::optional<std::uint32_t> word = token.kind == Token::kName ? wordNamed(token.text) : std::nullopt;
    return word && wordOf(program, *word).yields;
}

void Expressions::value() {
    const std::optional<std::uint32_t> word = peek().kind == Token::kName ? wordNamed(peek().text) : std::nullopt;
    if (peek().is("gosub")) return gosub();
    const bool isBare = word && wordOf(program, *word).isCommand && !isYielding(peek()) && !opensArguments();
    isBare ? call() : expression();
}

std::uint32_t Expressions::arguments() {
    if (atStatementEnd() || peek().is(")") || peek().is("]")) return 0;
    std::uint32_t count = 1;
    for (expression(); accept(","); expression()) ++count;
    return count;
}

void Expressions::call() {
    const bool bracketed = opensArguments();
    const Token& name = take();
    if (bracketed) take();
    const std::uint32_t count = arguments();
    if (bracketed) expect(")");
    const std::optional<std::uint32_t> word = wordNamed(name.text);
    const std::string_view takes = word ? wordOf(program, *word).takes : "";
    const bool repeats = takes.ends_with('*');
    const bool optional = takes.find('|') != std::string_view::npos;
    const std::size_t most = word ? takes.size() - repeats - optional : subs[name.text].size();
    const std::size_t least = optional ? takes.find('|') : most;
    if (count < least || (count > most && !repeats)) {
        const std::string range = [&]() -> std::string {
            if (repeats) return " or more";
            return least < most ? " to " + std::to_string(most) : "";
        }();
        fail(name.place, name.text + " takes " + std::to_string(least) + range +
                             (least == 1 && range.empty() ? " argument, not " : " arguments, not ") +
                             std::to_string(count));
    }
    word ? emit(Instruction::kWord, name.place, *word, count)
         : emit(Instruction::kCall, name.place, callTo(name, subs[name.text]));
}

void Expressions::gosub() {
    take();
    if (peek().kind != Token::kName) want("a label");
    const Token& label = take();
    std::vector<std::uint32_t> bound;
    for (bool more = !atStatementEnd() && !peek().is(")"); more; more = accept(",")) {
        bound.push_back(takeVariable());
        expect("=");
        expression();
    }
    emit(Instruction::kCall, label.place, callTo(label, std::move(bound)));
}

void Expressions::operand() {
    const Token& token = peek();
    if (token.kind == Token::kNumber || token.kind == Token::kText) {
        emitConstant(take().kind == Token::kText ? Datum(token.text) : Datum(token.number), token.place);
    } else if (accept("[")) {
        emit(Instruction::kWord, token.place, kVec, arguments());
        expect("]");
    } else if (accept("(")) {
        isCallable(peek()) && !opensArguments() ? call() : value();
        expect(")");
    } else if (isCallable(token)) {
        if (!opensArguments()) fail(token.place, "write " + token.text + "(…) or (" + token.text + " …)");
        call();
    } else if (token.kind == Token::kName && !isKeyword(token.text)) {
        const Token& after = peek(1);
        if (after.is("(") || after.kind == Token::kNumber || after.kind == Token::kText ||
            (next > 0 && tokens[next - 1].is("(") && after.kind == Token::kName && !isKeyword(after.text)))
            fail(token.place, "there is no function called " + token.text);
        emit(Instruction::kLoad, token.place, takeVariable());
    } else {
        want("a value");
    }
    while (peek().is(".") || (peek().is("[") && peek().adjoins)) {
        const Token& sign = take();
        if (sign.is("[")) {
            expression();
            expect("]");
        } else {
            if (!peek().is("x") && !peek().is("y") && !peek().is("z")) want("x, y or z");
            emitConstant(static_cast<double>(take().text[0] - 'x'), sign.place);
        }
        emitOperator(Operator::Index, sign.place);
    }
}

void Expressions::operation(int weakest) {
    descend();
    if (const Place place = peek().place; peek().is("-") || peek().is("+") || peek().is("not")) {
        const Token& sign = take();
        emitConstant(0.0, place);
        operation(sign.is("not") ? kNot : kSign);
        const Operator unary = [&]() -> Operator {
            if (sign.is("not")) return Operator::Equal;
            return sign.is("-") ? Operator::Subtract : Operator::Add;
        }();
        emitOperator(unary, place);
    } else {
        operand();
    }
    for (;;) {
        const auto* infix = std::find_if(kInfixes.data(), kInfixes.data() + kInfixes.size(),
                                         [&](const Infix& own) { return peek().is(own.sign); });
        if (infix == kInfixes.data() + kInfixes.size() || infix->strength < weakest) break;
        const Place place = take().place;
        if (infix->strength > kAnd) {
            operation(infix->strength + (infix->strength != kPower));
            emitOperator(infix->op, place);
            continue;
        }
        // The right side is worked out only when it matters.
        const std::uint32_t unless = emit(Instruction::kJumpUnless, place);
        infix->strength == kAnd ? operation(kNot) : emitConstant(1.0, place);
        const std::uint32_t done = emit(Instruction::kJump, place);
        land(unless);
        infix->strength == kAnd ? emitConstant(0.0, place) : operation(kAnd);
        land(done);
    }
    --depth;
}

}  // namespace script

}  // namespace merlon
