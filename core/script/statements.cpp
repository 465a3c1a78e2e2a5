#include "core/script/expressions.h"

namespace merlon {
namespace script {
namespace {

class Compiler : Expressions {
public:
    Compiler(std::vector<Token> all, Vocabulary words) : Expressions(std::move(all), words) {}

    Result<Program> run() && {
        // A SUB can be called from above it.
        while (next < tokens.size()) {
            if ((next == 0 || tokens[next - 1].kind == Token::kLineEnd) && accept("sub")) declareSub();
            ++next;
        }
        next = 0;
        if (const std::string closer = block(); !closer.empty())
            fail(closerPlace_, closer + " has nothing to end here");
        program.preamble = std::min(program.preamble, emit(Instruction::kEnd, tokens.back().place));
        const auto entryOf = [&](const Token& label) {
            if (!program.entries.contains(label.text)) fail(label.place, "there is no label called " + label.text);
            return program.entries[label.text];
        };
        for (const auto& [jump, label] : gotos_) program.code[jump].operand = entryOf(label);
        for (std::size_t i = 0; i < called.size(); ++i) program.calls[i].target = entryOf(called[i]);
        if (error) return *error;
        return std::move(program);
    }

private:
    void declareSub() {
        if (peek().kind != Token::kName || isKeyword(peek().text)) want("a name");
        if (isCallable(peek()) && !isYielding(peek()))
            fail(peek().place, "there is a function called " + peek().text + " already");
        std::vector<std::uint32_t>& bound = subs[take().text];
        const bool bracketed = accept("(");
        for (bool more = !atStatementEnd() && !peek().is(")"); more; more = accept(","))
            bound.push_back(takeVariable());
        if (bracketed) expect(")");
        endLine();
    }

    void endLine() {
        if (peek().kind != Token::kLineEnd) want("the end of the line");
    }

    void addEntry(const Token& name) {
        if (!program.entries.try_emplace(name.text, program.code.size()).second)
            fail(name.place, "there is a label called " + name.text + " already");
    }

    /// Takes the words that end a block, and gives their usual spelling; or nothing.
    std::string takeCloser() {
        static const std::map<std::string, std::string> closers{
            {"else", "ELSE"}, {"elseif", "ELSEIF"}, {"endif", "ENDIF"},   {"next", "NEXT"},
            {"wend", "WEND"}, {"endwhile", "WEND"}, {"endsub", "END SUB"}};
        const bool twoWords = (peek().is("end") || peek().is("else")) && peek(1).kind == Token::kName &&
                              closers.contains(peek().text + peek(1).text);
        const auto found = closers.find(peek().text + (twoWords ? peek(1).text : ""));
        if (peek().kind != Token::kName || found == closers.end()) return {};
        closerPlace_ = take().place;
        if (twoWords) take();
        return found->second;
    }

    /// Lines, up to a closer or the end.
    std::string block() {
        while (next < tokens.size() && !error) {
            if (peek().kind == Token::kName && !isKeyword(peek().text) && peek(1).is(":")) {
                if (depth == 0) program.preamble = std::min<std::uint32_t>(program.preamble, program.code.size());
                addEntry(take());
                take();
            }
            if (std::string closer = takeCloser(); !closer.empty()) return closer;
            if (peek().kind != Token::kLineEnd) statement();
            endLine();
            take();
        }
        return {};
    }

    void blockUntil(const std::string& closer, Place opener) {
        endLine();
        if (block() != closer) fail(opener, "this has no " + closer);
    }

    void branch(Place place) {
        std::vector<std::uint32_t> exits;
        std::string closer = "ELSEIF";
        while (closer == "ELSEIF") {
            expression();
            const std::uint32_t unless = emit(Instruction::kJumpUnless, place);
            accept("then");
            const bool oneLine = exits.empty() && peek().kind != Token::kLineEnd;
            oneLine ? statement() : endLine();
            closer = oneLine ? "ENDIF" : block();
            exits.push_back(emit(Instruction::kJump, place));
            land(unless);
            if (oneLine && accept("else")) statement();
        }
        if (closer == "ELSE") closer = block();
        if (closer != "ENDIF") fail(place, "this has no ENDIF");
        for (const std::uint32_t exit : exits) land(exit);
    }

    void count(Place place) {
        const std::uint32_t counter = takeVariable();
        // No script can name these.
        const std::uint32_t last = variable("TO of " + program.variables[counter]);
        const std::uint32_t step = variable("STEP of " + program.variables[counter]);
        expect("=");
        expression();
        expect("to");
        expression();
        accept("step") ? expression() : emitConstant(1.0, place);
        for (const std::uint32_t each : {step, last, counter}) emit(Instruction::kStoreTemporary, place, each);
        // It goes on while (last - counter) / step is not below 0, give or take the rounding of a step such as 0.1.
        const std::uint32_t top = emit(Instruction::kLoad, place, last);
        emit(Instruction::kLoad, place, counter);
        emitOperator(Operator::Subtract, place);
        emit(Instruction::kLoad, place, step);
        emitOperator(Operator::Divide, place);
        emitConstant(-1e-9, place);
        emitOperator(Operator::Greater, place);
        const std::uint32_t done = emit(Instruction::kJumpUnless, place);
        blockUntil("NEXT", place);
        if (peek().kind == Token::kName) expect(program.variables[counter]);
        emit(Instruction::kLoad, place, counter);
        emit(Instruction::kLoad, place, step);
        emitOperator(Operator::Add, place);
        emit(Instruction::kStore, place, counter);
        emit(Instruction::kJump, place, top);
        land(done);
    }

    void repeat(Place place) {
        const auto top = static_cast<std::uint32_t>(program.code.size());
        expression();
        const std::uint32_t done = emit(Instruction::kJumpUnless, place);
        blockUntil("WEND", place);
        emit(Instruction::kJump, place, top);
        land(done);
    }

    void sub(Place place) {
        if (depth > 1 || !subs.contains(peek().text)) fail(place, "a SUB begins a line, outside every block");
        const std::uint32_t over = emit(Instruction::kJump, place);
        addEntry(take());
        while (peek().kind != Token::kLineEnd) take();
        blockUntil("END SUB", place);
        emitConstant(0.0, closerPlace_);
        emit(Instruction::kReturn, closerPlace_);
        land(over);
    }

    void assign(Instruction::Code code) {
        const Token& name = peek();
        const std::uint32_t target = takeVariable();
        if (code == Instruction::kStoreTemporary && !peek().is("=")) {
            emitConstant(0.0, name.place);
        } else {
            if (code == Instruction::kStore && !peek().is("="))
                fail(name.place, "there is no command called " + name.text);
            expect("=");
            value();
        }
        emit(code, name.place, target);
    }

    void statement() {
        descend();
        const Place place = peek().place;
        if (accept("if")) {
            branch(place);
        } else if (accept("for")) {
            count(place);
        } else if (accept("while")) {
            repeat(place);
        } else if (accept("sub")) {
            sub(place);
        } else if (accept("goto")) {
            if (peek().kind != Token::kName) want("a label");
            gotos_.emplace_back(emit(Instruction::kJump, place), take());
        } else if (accept("return")) {
            atStatementEnd() ? emitConstant(0.0, place) : value();
            emit(Instruction::kReturn, place);
        } else if (accept("end")) {
            emit(Instruction::kEnd, place);
        } else if (accept("temp")) {
            for (bool more = true; more; more = accept(",")) assign(Instruction::kStoreTemporary);
        } else if (accept("param")) {
            assign(Instruction::kStoreParameter);
        } else if (peek().is("gosub") || ((isCallable(peek()) || isYielding(peek())) && !peek(1).is("="))) {
            peek().is("gosub") ? gosub() : call();
            emit(Instruction::kDrop, place);
        } else {
            if (!accept("let") && (peek().kind != Token::kName || isKeyword(peek().text))) want("a statement");
            assign(Instruction::kStore);
        }
        --depth;
    }

    std::vector<std::pair<std::uint32_t, Token>> gotos_;
    Place closerPlace_;
};

}  // namespace

Result<Program> compile(std::string_view source, Vocabulary words) {
    Result<std::vector<Token>> tokens = tokensOf(source);
    if (!tokens) return tokens.error();
    return Compiler(*std::move(tokens), words).run();
}

}  // namespace script

}  // namespace merlon
