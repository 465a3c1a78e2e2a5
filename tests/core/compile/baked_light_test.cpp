#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "core/render/lighting.h"
#include "core/sim/painter.h"
#include "tests/support/lit_levels.h"

namespace merlon {
namespace {

using namespace lit_levels;

TEST(BakedLight, OnAPlaneBehindABoxIsWithinThreePerCentOfTheExactAnswer) {
    const Lit lit(room({drawBox(96, 96, 128, 160), "{'op':'set-sector','at':[100,100],'floor':24}", kDirectOnly,
                        lampAt(32, 128, ",'softness':0,'strength':4")}));
    const Vector3 lamp(32, 128, 64);
    const auto isHidden = [&](const Vector3& point) {
        return Ray{point, lamp - point}.toBox({96, 96, 0}, {128, 160, 24}).value_or(2) < 1;
    };
    std::array<int, 2> counts{};
    for (int y = 3; y < 256; y += 7) {
        for (int x = 131; x < 256; x += 7) {
            // Within a texel and a half of the shadow's edge, the light is smoothed.
            const Vector3 point(x, y, 0);
            const auto differs = [&](const Vector3& aside) { return isHidden(point + aside) != isHidden(point); };
            if (std::ranges::any_of(std::array<Vector3, 4>{{{12, 12, 0}, {12, -12, 0}, {-12, 12, 0}, {-12, -12, 0}}},
                                    differs))
                continue;
            const double distance = (lamp - point).norm();
            const double exact = isHidden(point) ? 0 : 4 * std::pow(1 - distance / 512, 2) * 64 / distance;
            EXPECT_NEAR(lit.red(x, y), exact, 0.03 * exact) << x << ' ' << y;
            ++counts.at(isHidden(point) ? 0 : 1);
        }
    }
    EXPECT_GT(std::ranges::min(counts), 30);
}

TEST(BakedLight, LeaksThroughNoWallHoweverThinOrSlanted) {
    for (int offset = 0; offset < 8; ++offset) {
        // A partition one unit thick, with a single sector all round it.
        const std::string outline = pointText(120 + offset, 8) + ',' + pointText(130 + offset, 248) + ',' +
                                    pointText(131 + offset, 248) + ',' + pointText(121 + offset, 8);
        const Topology level =
            edited(room(), {"{'op':'draw','close':true,'points':[" + outline + "]}",
                            "{'op':'delete-sector','at':[" + std::to_string(125 + offset) + ".5,128]}", kDirectOnly,
                            lampAt(118, 128, ",'softness':32,'strength':4")});
        const Lit lit(level);
        EXPECT_GT(lit.red(100, 128), 1);
        for (int y = 32; y < 224; y += 3) {
            for (const double beyond : {0.1, 2.0, 5.0})
                ASSERT_EQ(lit.red(121 + offset + (y - 8) / 24.0 + beyond, y), 0) << offset << ' ' << y;
        }
    }
}

TEST(BakedLight, HasNoSeamBetweenSurfacesInOnePlane) {
    const Lit lit(room(
        {"{'op':'draw','points':[[0,37],[256,201]]}", drawBox(150, 60, 170, 80), solidAt(160, 70), lampAt(200, 30)}));
    for (int x = 1; x < 256; x += 5) {
        const double y = 37 + x * 164 / 256.0;
        ASSERT_NE(lit.level.sectorAt(pointAt(x, y - 0.02)), lit.level.sectorAt(pointAt(x, y + 0.02)));
        EXPECT_NEAR(lit.red(x, y - 0.02), lit.red(x, y + 0.02), 0.01) << x;
    }
}

TEST(BakedLight, LeavesNoAcneOnHillsThatFaceTheSun) {
    // The second is too large for its own triangles to be traced.
    for (const std::string size : {"'columns':33,'rows':33,'cell':32", "'columns':513,'rows':513,'cell':2"}) {
        const Lit lit(edited(Topology(), {"{'op':'new-terrain'," + size + ",'at':[0,0],'hills':120,'seed':2}",
                                          kDirectOnly, "{'op':'set-environment','to':{'sun_height':70}}"}));
        for (int y = 5; y < 1000; y += 23) {
            for (int x = 5; x < 1000; x += 23) ASSERT_GT(lit.floorAt(x, y).sun, 0.99) << size << ": " << x << ' ' << y;
        }
    }
}

TEST(BakedLight, ALampOnAVastFloorKeepsItsShadows) {
    const Lit lit(edited(Topology(), {drawBox(-9000, -9000, 9000, 9000), drawBox(64, -16, 80, 16), solidAt(70, 0),
                                      kDirectOnly, "{'op':'set-environment','to':{'shadow_texel':8}}", lampAt(0, 0)}));
    EXPECT_EQ(lit.red(100, 0), 0);
    EXPECT_GT(lit.red(100, 48), 0.2);
    EXPECT_EQ(lit.red(5000, 5000), 0);
}

TEST(BakedLight, HolesLetItThroughAndASpotKeepsToItsCone) {
    const auto behind = [](const std::string& texture) {
        const Lit lit(room({"{'op':'draw','points':[[128,0],[128,256]]}",
                            "{'op':'set-wall','at':[[127,99],[129,99]],'middle':'" + texture + "'}",
                            "{'op':'set-sector','at':[[9,9],[200,9]],'ceiling':64}", kDirectOnly,
                            lampAt(64, 128, ",'lift':50")}));
        return lit.red(170, 120) + lit.red(170, 128) + lit.red(170, 136);
    };
    EXPECT_GT(behind("BARSIRON"), 0.2);
    EXPECT_EQ(behind("BRICKRED"), 0);
    const Lit spot(room({kDirectOnly, lampAt(128, 128, ",'cone':60")}));
    EXPECT_NEAR(spot.red(128, 128), std::pow(1 - 64.0 / 512, 2), 0.02);
    EXPECT_EQ(spot.red(128, 180), 0);
}

TEST(BakedLight, BouncesGlowsComesFromTheSkyAndDarkensCorners) {
    const std::vector<std::string> pillar{drawBox(96, 96, 128, 160), solidAt(100, 100),
                                          lampAt(32, 128, ",'strength':4")};
    const Lit bounced(room(pillar));
    EXPECT_GT(bounced.red(160, 128), 0.02);
    EXPECT_LT(bounced.red(160, 128), bounced.red(160, 240));
    EXPECT_LT(bounced.floorAt(254, 254).openness, bounced.floorAt(192, 64).openness - 0.25);

    const Lit lava(
        room({drawBox(64, 64, 192, 192), "{'op':'set-sector','at':[99,99],'floor-texture':'LAVAFLOW','light':0}"}));
    EXPECT_GT(lava.red(128, 128), 0.85);
    const Eigen::Array3f above = lava.in({ChartKey::Kind::Flat, lava.level.sectorAt(pointAt(99, 99)).value, 3},
                                         {128, 128, 128}, -Vector3::UnitZ())
                                     .light;
    EXPECT_GT(above[0], 2 * above[2] + 0.1);

    const Lit sky(room({drawBox(0, 0, 128, 256), "{'op':'set-sector','at':[9,9],'ceiling-texture':'F_SKY1'}",
                        "{'op':'set-environment','to':{'sky_light':'#ffffff'}}"}));
    EXPECT_GT(sky.red(64, 128), 2 * sky.red(240, 128));
    EXPECT_GT(sky.red(240, 128), 0);
}

TEST(BakedLight, TheSunIsStoppedByABlockASlabAndTheYardsOwnWall) {
    const Lit lit(
        edited(Topology(),
               {drawBox(0, 0, 1024, 512), "{'op':'set-sector','at':[4,4],'ceiling-texture':'F_SKY1','ceiling':256}",
                drawBox(448, 32, 576, 224), "{'op':'set-sector','at':[512,99],'floor':128}",
                drawBox(448, 288, 576, 480), "{'op':'add-slab','at':[512,400],'bottom':64,'top':80}",
                "{'op':'set-environment','to':{'sun':'#ffffff','sun_bearing':180,'sun_height':45}}"}));
    for (const double y : {128, 384}) {
        EXPECT_EQ(lit.floorAt(230, y).sun, 0);
        EXPECT_GT(lit.floorAt(400, y).sun, 0.99);
        EXPECT_EQ(lit.floorAt(624, y).sun, 0);
        EXPECT_GT(lit.floorAt(740, y).sun, 0.99);
    }
}

TEST(BakedLight, ModelsAndProbesAreInTheShadowsToo) {
    const Lit lit(edited(
        Topology(), {drawBox(0, 0, 512, 512), "{'op':'set-sector','at':[9,9],'ceiling':256}", drawBox(256, 0, 512, 512),
                     "{'op':'add-slab','at':[300,9],'bottom':96,'top':112}", kDirectOnly,
                     lampAt(400, 256, ",'lift':200"), "{'op':'place','model':':/kit/crate.obj','at':[400,256,0]}",
                     "{'op':'place','model':':/kit/crate.obj','at':[440,256,112]}"}));
    EXPECT_EQ(lit.probeAt(400, 300), 0);
    EXPECT_GT(lit.probeAt(400, 300, 140), 0.3);
    EXPECT_EQ(lit.in({ChartKey::Kind::Model, 1}, {400, 256, 39}, Vector3::UnitZ()).light[0], 0);
    EXPECT_GT(lit.in({ChartKey::Kind::Model, 2}, {440, 256, 151}, Vector3::UnitZ()).light[0], 0.4);
}

/// The strength of the first style that has that kind of dimmer, as the game now stands.
float strengthIn(const Played& play, const Lit& lit, Dimmer::Kind kind) {
    sim::Painter painter({}, play.game.world());
    painter.setLight({}, lit.light.styles());
    painter.show(play.game.renderState());
    for (std::size_t i = 0; i < lit.light.styles().size(); ++i) {
        if (std::ranges::count(lit.light.styles()[i], kind, &Dimmer::kind) > 0) return painter.dimming()[i][0];
    }
    return -1;
}

TEST(BakedLight, AShutDoorStopsItAndAnOpenOneLetsItIn) {
    const Lit lit(hallFor("merlon", {"{'op':'make-door','at':[300,64]}", lampAt(200, 64, ",'strength':3")}));
    EXPECT_EQ(lit.red(420, 64), 0);
    const BakedChart* beyond = lit.light.find(ChartKey::floorOf(lit.level.sectorAt(pointAt(420, 64)).value));
    ASSERT_TRUE(beyond);
    const BakedTile::Layer& through = beyond->tiles.at(0).second->layers.at(1);
    EXPECT_EQ(through.style[2].kind, Dimmer::kDoor);
    EXPECT_GT(redOf(through.texels[through.texels.size() / 2]), 20U);

    Played play(lit.level);
    EXPECT_EQ(strengthIn(play, lit, Dimmer::kDoor), 0);
    play.player.walkTo(pointAt(230, 64));
    play.player.use();
    play.player.wait(2);
    EXPECT_EQ(strengthIn(play, lit, Dimmer::kDoor), 1);
}

TEST(BakedLight, ALampThatIsSwitchedOrFlickersKeepsItsShadows) {
    const Lit lit(hallFor("merlon", {drawBox(128, 48, 144, 80), solidAt(130, 64), kDirectOnly,
                                     lampAt(96, 64, "", "'name':'torch',"), lampAt(760, 64, ",'flicker':'pulse'"),
                                     scriptOf("SUB off\nHIDE \"torch\"\nEND SUB\nAFTER 1, \"off\"")}));
    EXPECT_EQ(lit.red(170, 64), 0);
    EXPECT_GT(lit.red(110, 20), 0.3);
    Played play(lit.level);
    play.player.wait(0.5);
    EXPECT_EQ(strengthIn(play, lit, Dimmer::kLamp), 1);
    const float before = strengthIn(play, lit, Dimmer::kFlicker);
    play.player.wait(0.8);
    EXPECT_EQ(strengthIn(play, lit, Dimmer::kLamp), 0);
    EXPECT_NE(strengthIn(play, lit, Dimmer::kFlicker), before);
}

TEST(BakedLight, AModelThatAScriptHidesTakesItsShadowAlong) {
    const Topology plain =
        room({kDirectOnly, lampAt(32, 128), "{'op':'place','model':':/kit/crate.obj','name':'box','at':[96,128]}"});
    const Topology scripted = edited(plain, {scriptOf("SUB off\nHIDE \"box\"\nEND SUB\nAFTER 1, \"off\"")});
    const Lit lit(scripted);
    Played play(scripted);
    EXPECT_EQ(strengthIn(play, lit, Dimmer::kCover), 0);
    play.player.wait(1.5);
    EXPECT_EQ(strengthIn(play, lit, Dimmer::kCover), 1);
    EXPECT_EQ(strengthIn(Played(plain), Lit(plain), Dimmer::kCover), -1) << "a name alone costs no layer";

    Scene scene(plain, assetsOf(plain.level()));
    scene.update(scripted);
    const std::vector<const Prop*> props = scene.props().within([](const Bounds&) { return true; });
    EXPECT_EQ(std::ranges::count_if(
                  props, [](const Prop* prop) { return prop->shadow && prop->shadow->kind == Dimmer::kCover; }),
              1);
}

TEST(BakedLight, IsNotMadeWithoutLightsOrForAnotherEngine) {
    EXPECT_TRUE(Lit(room()).light.empty());
    EXPECT_TRUE(Lit(room({lampAt(9, 9), "{'op':'set-environment','to':{'shadows':false}}"})).light.empty());
    EXPECT_TRUE(Lit(hallFor("gzdoom", {lampAt(9, 9)})).light.empty());
}

/// What a baker has told, by chart and tile.
using Told = std::map<ChartKey, std::map<TilePlace, BakedTile>>;

void hear(LightBaker& baker, Told& told) {
    for (const BakedChart& chart : baker.takeNews()) {
        told.erase(chart.key);
        for (const auto& [place, tile] : chart.tiles) told[chart.key][place] = *tile;
    }
}

TEST(BakedLight, AnEditBakesOnlyWhatIsNearAndOldLightStaysMeanwhile) {
    const Topology before = room({drawBox(4096, 0, 5120, 1024), lampAt(64, 64), lampAt(4200, 64)});
    LightBaker baker;
    Told told;
    must(baker.update(before, starterAssets()));
    const std::size_t all = baker.left();
    baker.work({});
    hear(baker, told);
    const Told first = told;
    must(baker.update(edited(before, {"{'op':'move','box':[250,250,260,260],'by':[24,8]}"}), starterAssets()));
    EXPECT_LT(baker.left(), all / 6);
    hear(baker, told);
    EXPECT_TRUE(std::ranges::equal(told, first, {}, &Told::value_type::first, &Told::value_type::first));
    baker.work({});
    must(baker.update(before, starterAssets()));
    baker.work({});
    hear(baker, told);
    EXPECT_TRUE(told == first);
    must(baker.update(edited(before, {"{'op':'place-texture','at':[1,99],'part':'middle','offset-x':5}"}),
                      starterAssets()));
    EXPECT_EQ(baker.left(), 0U);
}

std::string randomLightEdit(std::mt19937& dice) {
    const auto upTo = [&](unsigned most) { return static_cast<int>(dice() % most); };
    const int x = upTo(1200);
    const int y = upTo(300);
    const std::string at = "'at':" + pointText(x, y);
    const std::string height = std::to_string(8 * upTo(12));
    const std::vector<std::string> edits{
        drawBox(x, y, x + 9 + upTo(150), y + 9 + upTo(150)),
        lampAt(x, y, ",'range':" + std::to_string(96 + upTo(200))),
        "{'op':'move','box':[" + std::to_string(x) + ",-99," + std::to_string(x + 150) +
            ",200],'by':" + pointText(upTo(40) - 20, upTo(40) - 20) + "}",
        "{'op':'set-sector'," + at + ",'floor':" + height + "}",
        "{'op':'set-sector'," + at + ",'ceiling':" + height + "}",
        "{'op':'set-sector'," + at + ",'ceiling-texture':'F_SKY1'}",
        "{'op':'set-sector'," + at + ",'floor-texture':'LAVAFLOW'}",
        "{'op':'set-wall'," + at + ",'middle':'BARSIRON'}",
        "{'op':'add-slab'," + at + ",'bottom':40,'top':56}",
        "{'op':'place','model':':/kit/crate.obj'," + at + ",'angle':" + height + "}",
        "{'op':'place','object':'gate'," + at + "}",
        "{'op':'delete','objects':" + pointText(x, y) + "}",
        "{'op':'sculpt','brush':'raise'," + at + ",'radius':150}",
        "{'op':'set-environment','to':{'sun':'#808080','sky_light':'#202040','sun_bearing':" + std::to_string(x) + "}}",
        solidAt(x, y),
    };
    return edits[dice() % edits.size()];
}

/// That many crates in a heap, as one edit.
Topology withCrates(const Topology& level, int count) {
    std::vector<std::string> crates;
    for (int i = 0; i < count; ++i)
        crates.push_back("{'op':'place','model':':/kit/crate.obj','at':" + pointText(100 + i % 20, 100 + i / 20) + "}");
    return edited(level, crates);
}

TEST(BakedLight, GivesUpSortingOutWhatAHeapOfChangesUnderManyLampsCanReach) {
    std::vector<std::string> lamps{drawBox(4096, 0, 4352, 256), kDirectOnly, lampAt(4200, 128)};
    for (int i = 0; i < 40; ++i) lamps.push_back(lampAt(8 + 6 * i, 8));
    const Topology level = room(lamps);
    const auto leftAfter = [&](int crates, bool hasBaked) {
        LightBaker baker;
        must(baker.update(level, starterAssets()));
        if (hasBaked) baker.work({});
        must(baker.update(withCrates(level, crates), starterAssets()));
        return baker.left();
    };
    EXPECT_LT(leftAfter(2, /*hasBaked=*/true), leftAfter(2, /*hasBaked=*/false)) << "the far room keeps its light";
    EXPECT_EQ(leftAfter(100, /*hasBaked=*/true), leftAfter(100, /*hasBaked=*/false));
}

TEST(BakedLight, AfterRandomEditsEqualsABakeFromScratchOnAnyNumberOfThreads) {
    const char* wanted = std::getenv("MERLON_LIGHT_SEEDS");
    for (int seed = 0; seed < (wanted ? std::stoi(wanted) : 4); ++seed) {
        std::mt19937 dice(seed);
        const std::string ground = "{'op':'new-terrain','columns':41,'rows':13,'cell':32,'at':[0,0],'hills':60}";
        Topology level = edited(Topology(), {seed % 2 == 0 ? drawBox(0, 0, 1280, 384) : ground,
                                             "{'op':'set-environment','to':{'shadow_texel':16}}"});
        LightBaker baker;
        Told told;
        std::string history;
        for (int step = 1; step <= 18; ++step) {
            const std::string edit = randomLightEdit(dice);
            try {
                level = edited(level, {edit});
                history += edit + '\n';
            } catch (const std::runtime_error&) {
                // There was nothing at that place to edit.
            }
            must(baker.update(level, starterAssets()));
            // Some bakes are cut short by the next edit.
            int tiles = step;
            baker.work({.threads = step % 3 == 1 ? 1U : 3U, .goesOn = [&] { return step % 3 != 1 || --tiles > 0; }});
            hear(baker, told);
            if (step % 6 != 0) continue;
            LightBaker fresh;
            Told expected;
            must(fresh.update(level, starterAssets()));
            fresh.work({.threads = 1});
            hear(fresh, expected);
            ASSERT_EQ(told.size(), expected.size()) << history;
            for (const auto& [key, baked] : expected)
                ASSERT_TRUE(told[key] == baked)
                    << "seed " << seed << ", chart " << static_cast<int>(key.kind) << ' ' << key.id << " after\n"
                    << history;
        }
    }
}

}  // namespace
}  // namespace merlon
