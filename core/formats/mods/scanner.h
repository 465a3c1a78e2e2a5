#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/refusal.h"

namespace merlon {

/// Reads the words of one of ZDoom's text lumps. They all have C's comments and strings, and none minds letter case.
class Scanner {
public:
    struct Token {
        enum class Kind : std::uint8_t { End, Word, Text, Symbol };
        Kind kind = Kind::End;
        std::string text;
        int line = 0;
        /// The comments that start with `//$` just before it, without that mark. They are for editors.
        std::vector<std::string> editorKeys;
    };

    /// Hexen's own lumps also have comments that start with a semicolon.
    enum class Semicolon : std::uint8_t { Symbol, Comment };

    explicit Scanner(std::string_view bytes, Semicolon semicolon = Semicolon::Symbol);

    [[nodiscard]] const Token& peek() const { return next_; }
    [[nodiscard]] bool atEnd() const { return next_.kind == Token::Kind::End; }
    /// That of the token that was last taken.
    [[nodiscard]] int line() const { return line_; }
    /// How many braces are open.
    [[nodiscard]] int depth() const { return depth_; }
    [[nodiscard]] bool isOnSameLine() const { return !atEnd() && next_.line == line_; }
    [[nodiscard]] bool nextIs(std::string_view lowerCaseWord) const;
    [[nodiscard]] bool nextIsNumber() const;

    /// Takes the next token if it is that word or symbol.
    bool accept(std::string_view lowerCaseWord);

    // Each of these throws a `Refusal` when something else comes, or nothing.
    Token take();
    void expect(std::string_view symbol);
    /// A word or a string.
    std::string name();
    /// A string, or else the rest of the line without its spaces: DECORATE takes a path with no quotes.
    std::string path();
    /// A name in lower case.
    std::string keyword();
    /// With its sign, if it has one.
    double number();
    int whole();
    /// Takes tokens until only that many braces are open.
    void leaveTo(int depth);

    /// Takes the rest of the line, but no brace.
    void skipLine();

private:
    void advance();
    void skipSpace(Token& token);
    [[noreturn]] void refuse(const std::string& expected);

    std::string text_;
    Semicolon semicolon_;
    std::size_t at_ = 0;
    int lineAt_ = 1;
    Token next_;
    int line_ = 1;
    int depth_ = 0;
};

}  // namespace merlon
