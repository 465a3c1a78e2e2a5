#include "core/compile/sounds.h"

#include <gmock/gmock.h>

#include "core/formats/bytes.h"
#include "core/formats/sound/sound_files.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/storage/publishing.h"
#include "tests/support/playing.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

/// The names of all that starts to be heard, in order.
struct Listener {
    Played play;
    std::vector<std::string> heard;
    std::set<std::int32_t> known;

    void listen(double seconds, const sim::Input& input = {}) {
        for (int tic = 0; tic < seconds * sim::kTicsASecond; ++tic) {
            play.game.step(input);
            for (const sim::Voice& voice : play.game.renderState().voices) {
                if (known.insert(voice.id).second) heard.push_back(play.game.world().cast.soundNames.at(voice.sound));
                EXPECT_THAT(audibleIn(play.game.world()), testing::Contains(voice.sound));
            }
        }
    }
};

TEST(Sounds, StepsDoorsAndPickUpsHaveTheStarterKitsAndInDoomTheGames) {
    Listener own{Played(hallFor("merlon", {"{'op':'make-door','at':[300,64]}", presetAt("key", "key", 200, 64)}))};
    own.listen(1, {.east = 1});
    own.listen(9, {.use = true});
    EXPECT_THAT(own.heard, testing::ElementsAre("step", "pick-up", "step", "door-open", "door-close"));
    const Topology level = hallFor("doom", {"{'op':'make-door','at':[300,64]}", thingAt(3001, 600)});
    Listener doom{Played(level)};
    doom.listen(1, {.east = 1});
    doom.listen(1, {.use = true});
    doom.listen(0.2, {.fire = true});
    EXPECT_THAT(doom.heard, testing::ElementsAre("dsdoropn", "dsbgsit1", "dspistol", "dspopain"));
    for (const std::string& name : doom.play.game.world().cast.soundNames)
        EXPECT_EQ(assetsOf(level.level())->sounds.get(name).problem.empty(), name != "dspedth") << name;
}

TEST(Sounds, APlacedOneIsLouderNearByAndOnItsOwnSideAndSilentPastItsRange) {
    Played play(hallFor("merlon", {presetAt("sound", "wind", 200, 64, "'sound':{'range':300}"),
                                   "{'op':'set-environment','to':{'music':'March'}}"}));
    const auto heardAt = [&](double x, double faceNorth) {
        play.game.place({x, 64, 0});
        play.game.step({.faceEast = 0, .faceNorth = faceNorth});
        return play.game.renderState().voices;
    };
    const sim::Voice toTheRight = heardAt(64, 1).at(0);
    EXPECT_NEAR(toTheRight.right, 0.656, 0.001);
    EXPECT_NEAR(toTheRight.left, 0.164, 0.001);
    EXPECT_EQ(heardAt(64, -1).at(0).left, toTheRight.right);
    EXPECT_EQ(heardAt(200, 1).at(0).left, 1);
    EXPECT_THAT(heardAt(600, 1), testing::ElementsAre(testing::Field(&sim::Voice::kind, sim::Voice::kMusic)));
}

TEST(Sounds, ScriptsPlayThemByNameAndByObject) {
    Listener own{Played(
        hallFor("merlon",
                {presetAt("sound", "bell", 200, 64, "'sound':{'sound':'zap','plays':'by script'}"),
                 presetAt("sound", "far", 700, 64, "'sound':{'sound':'growl','plays':'when near'}"),
                 scriptOf("SOUND \"Thud\"\nSOUND \"bell\"\nAFTER 1, \"tune\"\nSUB tune\nMUSIC \"march\"\nEND SUB")}))};
    own.listen(2);
    own.play.game.place({600, 64, 0});
    own.listen(5);
    EXPECT_THAT(own.heard, testing::ElementsAre("thud", "zap", "march", "growl"));
}

TEST(SoundFiles, EachKindIsTakenAndAnythingElseIsRefusedWithItsCause) {
    const std::string wav = must(readFile(":/sounds/step.wav"));
    const std::string ogg = must(readFile(sourcePath("tests/fixtures/tone.ogg")));
    EXPECT_EQ(must(playableSound(wav)), wav);
    EXPECT_EQ(must(playableSound(ogg)), ogg);
    std::string lump("\3\0\x11\x2B", 4);
    appendBytes<std::uint32_t>(lump, wav.size() - 44 + 32);
    EXPECT_EQ(must(playableSound(lump + std::string(16, 'x') + wav.substr(44) + std::string(16, 'x'))), wav);
    for (const auto& [bytes, cause] :
         std::vector<std::pair<std::string, std::string>>{{"", "not a WAV"},
                                                          {lump, "not a WAV"},
                                                          {wav.substr(0, 40), "no samples"},
                                                          {std::string(wav).replace(20, 1, "\2"), "compressed"},
                                                          {replaced(ogg, "vorbis", "pusHea"), "not Vorbis"},
                                                          {"OggS", "not Vorbis"},
                                                          {"MThd", "MIDI"}})
        EXPECT_THAT(errorOf(playableSound(bytes)), testing::HasSubstr(cause));
}

TEST(SoundFiles, OneIsSavedByItsWayFromTheLevelAndPublishedOnlyFromATrustedFolder) {
    const Scratch home;
    const Scratch elsewhere;
    const std::string wav = must(readFile(":/sounds/zap.wav"));
    const auto levelWith = [&](const std::string& file) {
        return hallFor("merlon", {"{'op':'set-environment','to':{'music':'" + file + "'}}",
                                  presetAt("goblin", "Goblin", 600, 64, "'actor':{'wake_sound':'" + file + "'}")})
            .level();
    };
    const Level level = levelWith(home.write("My Tune.WAV", wav));
    must(saveLevel(home.path("a.merlon"), level));
    EXPECT_THAT(must(readFile(home.path("a.merlon"))), testing::Not(testing::HasSubstr(home.path(""))));
    EXPECT_EQ(must(openLevel(home.path("a.merlon"))).settings->environment, level.settings->environment);
    const auto refusalOf = [&](const Level& own) {
        Warnings unheeded;
        return errorOf(packGame({{"a", own, home.path("a.merlon")}}, {}, unheeded));
    };
    EXPECT_EQ(refusalOf(level), "");
    EXPECT_THAT(refusalOf(levelWith(elsewhere.write("private.wav", wav))),
                testing::HasSubstr("outside the level's folder"));
    EXPECT_THAT(refusalOf(levelWith(home.write("notes.wav", "a secret"))),
                testing::HasSubstr("notes.wav: it is not a WAV"));
}

TEST(ModelParts, AGroupOrAMaterialIsLeftOutOfTheMesh) {
    const auto meshWithout = [](const std::string& parts) {
        const Scene scene(room({presetAt("villager", "Sam", 99, 99, "'model':{'hidden_parts':'" + parts + "'}")}),
                          starterAssets());
        return scene.props().find(ObjectId(0))->mesh;
    };
    EXPECT_NEAR(meshWithout("")->bounds.high[2], 1.86 * 32, 0.5);
    for (const char* parts : {" Hat Head ,leftleg", "straw"}) {
        const ModelMeshPtr mesh = meshWithout(parts);
        EXPECT_NEAR(mesh->bounds.high[2], 1.69 * 32, 0.5) << parts;
        EXPECT_EQ(mesh->parts.back().firstIndex + mesh->parts.back().indexCount, mesh->indices.size());
    }
}

}  // namespace
}  // namespace merlon
