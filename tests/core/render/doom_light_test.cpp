#include <gmock/gmock.h>

#include <QProcess>

#include "core/base/text.h"
#include "core/editor/viewpoints.h"
#include "core/render/pictures.h"
#include "core/scene/picking.h"
#include "core/storage/doom_game.h"
#include "core/storage/engines.h"
#include "core/storage/files.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

constexpr int kShotWidth = 640;
constexpr int kShotHeight = 480;
/// The rest of a screenshot has the pistol and the demo's progress bar.
constexpr double kComparedShare = 0.9;

/// dsda-doom's last frame of a demo in which the player stands still, as three bytes a pixel.
std::string screenshotOf(const Level& level, const Definitions& definitions) {
    const Scratch scratch;
    must(saveLevel(scratch.path("map.wad"), level));
    const std::string header{109, 2, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0};
    scratch.write("still.lmp", header + std::string(std::size_t{4} * 6, '\0') + '\x80');
    scratch.write(
        "engine.cfg",
        "cap_soundcommand \"cat >/dev/null\"\ncap_videocommand \"cat >frames\"\ncap_muxcommand \"true\"\ncap_fps 35\n"
        "screen_resolution \"640x480\"\nscreenblocks 11\nhud_displayed 0\nrender_wipescreen 0\nvideomode "
        "\"Software\"\n");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* driver : {"SDL_VIDEODRIVER", "SDL_AUDIODRIVER"}) environment.insert(driver, "dummy");
    environment.insert("HOME", scratch.path("").c_str());
    QProcess engine;
    engine.setProcessEnvironment(environment);
    engine.setWorkingDirectory(scratch.path("").c_str());
    engine.start(must(findEngine(definitions, MapFormat::Doom, "dsda-doom")).c_str(),
                 {"-config", "engine.cfg", "-iwad",
                  gameFilesFor(level, definitions.game, "MAP01", /*takesPk3s=*/false).game.c_str(), "-file", "map.wad",
                  "-timedemo", "still.lmp", "-viddump", "film", "-nomusic"});
    EXPECT_TRUE(engine.waitForFinished(120'000));
    const std::string frames = must(readFile(scratch.path("frames")));
    return frames.substr(frames.size() - std::size_t{3} * kShotWidth * kShotHeight);
}

TEST(DoomLight, TheMeanBrightnessIsWithinATenthOfAnEngines) {
    for (const int light : {96, 128, 160, 208, 255}) {
        const Topology level =
            levelFor({.game = "doom"}, {drawBox(0, 0, 640, 512), "{'op':'place','thing':1,'at':[128,256]}",
                                        "{'op':'set-sector','at':[9,9],'light':" + std::to_string(light) + "}"});
        const Scene scene(level, assetsOf(level.level()));
        const std::string shot = screenshotOf(level.level(), scene.assets()->definitions);
        const auto bytes = static_cast<std::size_t>(3 * kShotWidth * kShotHeight * kComparedShare);
        double theirs = 0;
        for (std::size_t i = 0; i < bytes; ++i)
            theirs += static_cast<unsigned char>(shot[i]) / static_cast<double>(bytes);

        // Doom's pixels are a fifth taller than wide, so this shows as much.
        const Image picture = pictureFrom(scene, {}, openingView(scene, {}), 160, 100);
        const auto pixels = static_cast<std::size_t>(160 * 100 * kComparedShare);
        double ours = 0;
        for (const Colour pixel : std::span(picture.pixels).first(pixels))
            ours += (redOf(pixel) + greenOf(pixel) + blueOf(pixel)) / 3.0 / static_cast<double>(pixels);
        RecordProperty("light" + std::to_string(light), figure(ours) + " beside " + figure(theirs));
        EXPECT_NEAR(ours / theirs, 1, 0.1) << "at light " << light << ": " << ours << " beside " << theirs;
    }
}

TEST(DoomLight, AnotherPlayersStartDoesNotBlockTheFirstView) {
    const std::vector<std::string> crowded({drawBox(0, 0, 512, 256), "{'op':'place','thing':1,'at':[64,128]}",
                                            "{'op':'place','thing':2,'at':[104,128]}",
                                            "{'op':'place','thing':11,'at':[144,128]}"});
    const Topology level = levelFor({.game = "doom"}, crowded);
    const Scene scene(level, assetsOf(level.level()));
    for (const double up : {-0.2, 0.0, 0.3})
        EXPECT_FALSE(pick(scene, openingView(scene, {}).rayThrough(0, up)).value().item.object());
}

}  // namespace
}  // namespace merlon
