#include <gmock/gmock.h>

#include "core/script/machine.h"
#include "core/sim/game.h"
#include "core/solids/modelling.h"
#include "core/storage/files.h"
#include "tests/support/levels.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

using testing::HasSubstr;

/// What it returns as text, or its error.
std::string outcomeOf(const std::string& source) {
    const Result<script::Program> program = script::compile(source);
    if (!program) return program.error().message;
    script::Memory memory;
    const Result<script::Datum> returned = script::Machine(*program, memory, {.mostSteps = 500'000}).run();
    return returned ? script::textOf(*returned) : returned.error().message;
}

TEST(Basic, WorksOutExpressions) {
    for (const auto& [expression, expected] : std::vector<std::pair<std::string, std::string>>{
             {"1 + 2 * 3 - 4 / 8", "6.5"},
             {"-2 ^ 2 + 2 ^ 3 ^ 2", "508"},
             {"-1 MOD 4", "3"},
             {"1 < 2 AND NOT 2 <= 1", "1"},
             {"1 OR unset", "1"},
             {"0 AND 1 / 0", "0"},
             {R"("a""" + 1.5 + "é")", "a\"1.5é"},
             {R"("a" < "b")", "1"},
             {"(vec 1,2,3) * [2,2,.5] + 1", "[3, 5, 2.5]"},
             {"[[1,2],3][2] + [4,5,6].Y", "8"},
             {"-[1,0]", "[-1, 0]"},
             {"cross([1,0,0], [0,1,0]) = [0,0,1]", "1"},
             {"norm([3,4]) + (dot [1,2,3], [1,1,1])", "11"},
             {"[sin(30), cos(90), sin(-270), (sin(90) + 1)]", "[0.5, 0, 1, 2]"},
             {R"(mid("aéb", 1, 9) + len("aéb"))", "éb3"},
             {R"(val(" -1.25e2x"))", "-125"},
             {"[int(-.5), round(2.5), min(1, 2), 1 / 3, 1e20]", "[-1, 3, 1, 0.333333, 1e20]"}})
        EXPECT_EQ(outcomeOf("RETURN " + expression), expected) << expression;
}

TEST(Basic, BranchesLoopsAndCalls) {
    EXPECT_EQ(outcomeOf("N = 0\r\nAgain: n = n + 1 ' more\r\nif n < 5 goto AGAIN\r\nREM \"\r\nreturn N"), "5");
    EXPECT_EQ(
        outcomeOf("s = \"\"\nFOR i = 3 TO 0 STEP -1\nIF i = 3 THEN\ns = s + \"a\"\nELSE IF i = 2\ns = s + \"b\"\nELSE\n"
                  "IF i THEN s = s + \"c\" ELSE s = s + \"d\"\nEND IF\nNEXT i\nRETURN s"),
        "abcd");
    EXPECT_EQ(outcomeOf("n = 0\nFOR x = 0 TO 0.3 STEP 0.1\nn = n + 1\nNEXT\nWHILE n < 99\nn = n * 2\nWEND\nRETURN n"),
              "128");
    EXPECT_EQ(outcomeOf("a = 1\nx = GOSUB sum a=3, b=a\nRETURN [x, a]\nsum:\nRETURN a + b"), "[4, 1]");
    EXPECT_EQ(outcomeOf("RETURN fib(10)\nSUB fib(n)\nIF n < 2 THEN RETURN n\nTEMP one = fib(n - 1)\nRETURN (fib n - 2) "
                        "+ one\nEND SUB"),
              "55");
}

TEST(Basic, TempIsSeenByWhatIsCalledAndGoesWithItsCall) {
    EXPECT_EQ(
        outcomeOf("x = 1\nRETURN [outer(), x]\nSUB outer\nTEMP x = 2\nRETURN GOSUB inner\nEND SUB\ninner:\nRETURN x"),
        "[2, 1]");
}

TEST(Basic, RandomNumbersFollowTheirSeed) {
    const auto drawn = [](const std::string& seed) {
        return outcomeOf("RANDOMIZE " + seed + "\nRETURN [rnd(), rnd()]");
    };
    EXPECT_EQ(drawn("5"), drawn("5"));
    EXPECT_NE(drawn("5"), drawn("6"));
    EXPECT_EQ(outcomeOf("s = 0\nFOR i = 1 TO 2000\ns = s + rnd()\nNEXT\nRETURN round(s / 200)"), "5");
}

TEST(Basic, ErrorsGiveLineColumnAndCause) {
    for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
             {"x = 1\né = \"é\" + y", "line 2, column 11: y has no value"},
             {"x = (1 +\n2", "line 1, column 5: this ( is never closed"},
             {"GOTO away", "line 1, column 6: there is no label called away"},
             {"\nFOR i = 1 TO 2\nWEND", "line 2, column 1: this has no NEXT"},
             {"ENDIF", "line 1, column 1: ENDIF has nothing to end here"},
             {"x = [1,2] + [1]", "line 1, column 11: the vectors have 2 and 1 elements"},
             {"x = sine(1)", "line 1, column 5: there is no function called sine"},
             {"x = min(1)", "line 1, column 5: min takes 2 arguments, not 1"},
             {"x = “a”", "line 1, column 5: “ has no meaning here"},
             {"x = 1 / 0", "line 1, column 7: this divides by zero"},
             {"x = 1 +", "line 1, column 8: a value is missing"},
             {"min = 1", "line 1, column 1: min is a function, so it cannot be a variable"}})
        EXPECT_EQ(outcomeOf(source), message);
}

TEST(Basic, RunawaysAreStopped) {
    EXPECT_THAT(outcomeOf("a: GOTO a"), HasSubstr("limit of 500000 steps"));
    EXPECT_THAT(outcomeOf("a: GOSUB a"), HasSubstr("deeper than the limit of 1000"));
    EXPECT_THAT(outcomeOf("s = \"" + std::string(900'000, 'x') + "\"\ns = s + s + s + s + s"),
                HasSubstr("limit of 4 MiB"));
    EXPECT_THAT(outcomeOf("x = " + std::string(5000, '(') + "1" + std::string(5000, ')')), HasSubstr("nested deeper"));
    EXPECT_THAT(outcomeOf("x = 2\na: x = x * x\nGOTO a"), HasSubstr("too large"));
}

// Each block of the reference says in its first line what it is.
TEST(Basic, TheExamplesOfTheReferenceRun) {
    std::string page = must(readFile(sourcePath("docs/scripting.md")));
    int examples = 0;
    for (std::size_t at = 0; (at = page.find("```basic\n", at)) != std::string::npos; ++examples) {
        at += 9;
        const std::string source = page.substr(at, page.find("```", at) - at);
        if (const std::size_t gives = source.rfind("' gives "); gives != std::string::npos) {
            EXPECT_EQ(outcomeOf(source) + '\n', source.substr(gives + 8));
        } else if (source.find("csg") != std::string::npos) {
            const Model model = must(solids::modelFrom(source, {}, [](const std::string& name, Model&) {
                EXPECT_TRUE(starterAssets()->textures.contains(Name(name)));
                return std::make_shared<Texture>(Image(1, 1));
            }));
            EXPECT_FALSE(model.indices.empty());
        } else {
            sim::Game game(
                {.actions = {{}}, .scripts = {{{{}, 24, 64, 0}, "guard", source}}, .cues = {{"3", {0, 0, 0}}}});
            for (const char* command : {"talk", "1"}) game.story().type(command);
            game.step({});
            EXPECT_THAT(game.story().screen().lines, testing::ElementsAre("Go on, then."));
        }
    }
    EXPECT_GE(examples, 5);
}

}  // namespace

}  // namespace merlon
