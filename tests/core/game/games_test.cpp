#include "core/storage/games.h"

#include <gmock/gmock.h>

#include <QFile>

#include "core/base/platform.h"
#include "core/storage/acs.h"
#include "core/storage/asset_loading.h"
#include "core/storage/engines.h"
#include "core/storage/files.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Topology playableIn(const std::string& game, std::vector<std::string> operations = {},
                    std::vector<std::string> resources = {}) {
    operations.insert(operations.begin(), {drawBox(0, 0, 256, 256), "{'op':'place','thing':1,'at':[32,224]}"});
    return levelFor({.resources = std::move(resources), .game = game}, operations);
}

TEST(Games, EachBuiltInOneLoadsAndHasAStartAndANamedArgumentForEachOfItsActions) {
    for (const std::string& name : gameNames()) {
        const DefinitionsPtr game = must(gameNamed(name));
        EXPECT_EQ(game->thingFor(ThingType::Role::Start), 1) << name;
        for (const auto& [number, type] : game->hexen.actions)
            EXPECT_THAT(type->engineName, Not(IsEmpty())) << name << number;
        for (const auto& [number, type] : game->doom.actions)
            EXPECT_TRUE(game->hexen.action(type->counterpart.action.special) || type->counterpart.action.special == 0)
                << name << number;
    }
}

TEST(Games, KnowOnlyTheirOwnNumbers) {
    const DefinitionsPtr boom = builtInGame("boom");
    for (int special = 1; special <= 269; ++special) EXPECT_TRUE(boom->doom.action(special)) << special;
    EXPECT_FALSE(builtInGame("doom")->doom.action(242));
    EXPECT_EQ(boom->labelOf(*boom->doom.action(62)), "SR Lift: down, wait, up");
    EXPECT_THAT(builtInGame("merlon")->labelOf(*boom->doom.action(1)), Not(HasSubstr("DR")));
    EXPECT_EQ(boom->doom.effect(8 + 64 + 128), "Light: glows; Damage 10; Secret");
    for (int special = 1; special <= 107; ++special) {
        const bool isUnused = special == 78 || special == 85;
        EXPECT_EQ(builtInGame("heretic")->doom.action(special) == nullptr, isUnused) << special;
    }
    EXPECT_NE(builtInGame("heretic")->thing(5).name, boom->thing(5).name);
    EXPECT_EQ(builtInGame("hexen")->hexen.action(80)->engineName, "ACS_Execute");
}

TEST(Games, TheLeastThatSuitsAMapIsGuessed) {
    const auto guessed = [](const std::vector<std::string>& operations) {
        Level level = playableIn("mbf21", operations).level();
        level.origin = Origin();
        return gameOf(level)->game.name;
    };
    EXPECT_EQ(guessed({}), "doom");
    EXPECT_EQ(guessed({"{'op':'set-wall','at':[1,9],'special':242}"}), "boom");
    EXPECT_EQ(guessed({"{'op':'set-wall','at':[1,9],'special':1024}"}), "mbf21");
    EXPECT_EQ(gameOf(room().level())->game.name, "merlon");
}

TEST(Games, OneBesideAProjectNeedsNoRebuildingAndItsMistakesAreNamed) {
    const Scratch scratch;
    scratch.write("games/Mine.json",
                  "\xEF\xBB\xBF"
                  R"({"include": ["boom"], "game": {"title": "Mine", "engine-arguments": {"woof": ["-config"]}}})");
    scratch.write("games/broken.json", R"({"include": ["nothing"]})");
    scratch.write("games/endless.json", R"({"include": ["endless"]})");
    const std::string project = scratch.path("a.merlonproject");
    const DefinitionsPtr mine = must(gameNamed("mine", project));
    EXPECT_EQ(mine->game.title, "Mine");
    EXPECT_TRUE(mine->doom.action(242));
    EXPECT_THAT(mine->game.engineArguments, IsEmpty());
    EXPECT_EQ(errorOf(gameNamed("endless", project)), "");
    EXPECT_THAT(errorOf(gameNamed("broken", project)), testing::AllOf(HasSubstr("broken.json"), HasSubstr("nothing")));
}

TEST(Games, ANewDoomMapHasThatGamesTexturesAndIsSavedWithNoLumpButItsOwn) {
    const Topology level = playableIn("boom");
    EXPECT_EQ(level.level().sides[SideId(0)].middle, Name("STARTAN2"));
    EXPECT_THAT(complaintsAbout(level), IsEmpty());
    const Scratch scratch;
    EXPECT_THAT(must(saveLevel(scratch.path("a.wad"), level.level())), IsEmpty());
    EXPECT_EQ(must(readFile(scratch.path("a.wad"))).substr(4, 4), std::string("\x0B\0\0\0", 4));
    EXPECT_EQ(must(openLevel(scratch.path("a.wad"))).origin->game, "boom");
}

TEST(Games, OnlyVanillaIsWarnedOfItsLimits) {
    std::vector<std::string> operations;
    for (int i = 0; i < 65; ++i) {
        operations.push_back(drawBox(1000 + 64 * i, 0, 1032 + 64 * i, 32));
        operations.push_back("{'op':'set-wall','at':[" + std::to_string(1001 + 64 * i) + ",16],'special':48}");
    }
    EXPECT_THAT(complaintsAbout(playableIn("doom", operations)), Contains(HasSubstr("Scrolling walls: 65")));
    EXPECT_THAT(complaintsAbout(playableIn("boom", operations)), Not(Contains(HasSubstr("Scrolling"))));
}

TEST(Games, ATeleporterNeedsADestination) {
    std::vector<std::string> operations{"{'op':'set-wall','at':[1,9],'special':97,'tag':5}",
                                        "{'op':'set-sector','at':[9,9],'tag':5}"};
    EXPECT_THAT(complaintsAbout(playableIn("boom", operations)), ElementsAre(HasSubstr("destination")));
    operations.emplace_back("{'op':'place','thing':14,'at':[128,128]}");
    EXPECT_THAT(complaintsAbout(playableIn("boom", operations)), IsEmpty());
}

TEST(Games, AMapWithAcsIsNotSaidToHaveNoWayOut) {
    const Topology closed = playableIn(
        "gzdoom", {drawBox(512, 0, 576, 64), "{'op':'set-wall','at':[513,9],'special':243,'keys':{'playeruse':true}}"});
    EXPECT_THAT(complaintsAbout(closed), ElementsAre(HasSubstr("no way")));
    Level level = closed.level();
    Origin origin = *level.origin;
    origin.lumps = {{"BEHAVIOR", std::string(64, 'x')}};
    level.origin = origin;
    EXPECT_THAT(complaintsAbout(Topology(level)), IsEmpty());
}

TEST(Games, AnIwadsOwnMapHasAPortsSlopesOnlyOnceItIsForThatPort) {
    const Topology plain(must(openLevel(findFreedoom("E2M1"), {"E2M1"})));
    EXPECT_EQ(plain.level().origin->game, "doom");
    EXPECT_THAT(Slopes::differences(plain.slopes(), {}), IsEmpty());
    Losses unheeded;
    const Topology ported = plain.updated(must(forGame(plain.level(), "gzdoom", std::nullopt, unheeded)));
    EXPECT_THAT(Slopes::differences(ported.slopes(), {}), Not(IsEmpty()));
}

TEST(Engines, AreToldTheGamesCompatibilityTheSkillAndAllResources) {
    const Scratch scratch;
    const auto argumentsFor = [&](const Level& level, const std::string& program, const EngineSettings& settings) {
        Warnings unheeded;
        return must(prepareForEngine(level, assetsOf(level)->definitions,
                                     {.folder = scratch.path(""), .program = program, .settings = settings}, unheeded));
    };
    const auto joined = [](const std::vector<std::string>& words) {
        std::string line;
        for (const std::string& word : words) line += word + " ";
        return line;
    };
    EXPECT_THAT(joined(argumentsFor(playableIn("boom").level(), "dsda-doom", {5, false})),
                HasSubstr("-complevel 9 -skill 5 -nomonsters -warp 1"));
    const Level mod = must(openLevel(copyFoundry(scratch)));
    EXPECT_THAT(joined(argumentsFor(mod, "gzdoom", {})),
                testing::AllOf(HasSubstr(scratch.path("foundry") + " "), HasSubstr("+map MAP01")));
    // A preferred engine that cannot play the map is passed over.
    const Result<std::string> engine = findEngine(*builtInGame("boom"), MapFormat::Doom, "/opt/chocolate-doom");
    EXPECT_TRUE(!engine || engine->find("chocolate") == std::string::npos);
    EXPECT_EQ(must(findEngine(*builtInGame("doom"), MapFormat::Doom, "/opt/chocolate-doom")), "/opt/chocolate-doom");
    EXPECT_THAT(must(findEngine(*builtInGame("boom"), MapFormat::Doom, "dsda-doom")), HasSubstr("/dsda-doom"));
}

TEST(Acs, IsCompiledByTheNamedProgramWhoseErrorsHaveTheirLines) {
    const Scratch scratch;
    const std::string compiler = kIsWindows ? scratch.write("my acc.cmd", R"(@echo off
for %%f in (SCRIPTS.acs) do if %%~zf lss 10 goto fail
copy "%~dp0code" behavior.o
exit 0
:fail
echo SCRIPTS.acs:2: Missing semicolon. >acs.err
exit 1
)")
                                            : scratch.write("my acc", R"(#!/bin/sh
while [ "$1" = -i ]; do shift 2; done
if grep -q oops "$1"; then echo "$1:2: Missing semicolon." >acs.err; exit 1; fi
cp "${0%/*}/code" "$2"
)");
    scratch.write("code", "ACSE");
    QFile::setPermissions(compiler.c_str(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const Level edited = withAcsSource(playableIn("gzdoom").level(), "script 1 OPEN {}\n");
    EXPECT_THAT(must(saveLevel(scratch.path("a.wad"), edited)), Contains(HasSubstr("ACS")));
    must(saveLevel(scratch.path("a.wad"), must(withAcsCompiled(edited, compiler, {}))));
    const Level again = must(openLevel(scratch.path("a.wad")));
    EXPECT_EQ(acsSourceOf(again), "script 1 OPEN {}\n");
    EXPECT_EQ(again.origin->lumps.at(0).bytes, "ACSE");
    EXPECT_EQ(acsErrorLine(errorOf(withAcsCompiled(withAcsSource(edited, "\noops"), compiler, {}))), 2);
}

}  // namespace
}  // namespace merlon
