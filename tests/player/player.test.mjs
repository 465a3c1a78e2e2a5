// Holds the page's picture, engine and sound to the native ones, in Chromium. Pictures go to any MERLON_SHOTS.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";

import { box, cli, example, folder, make, published, root, run, start } from "./publishing.mjs";

const freedoom = "/usr/share/games/doom/freedoom2.wad";

/** The mean difference of a channel, of 255, between the page's picture and the one that merlon-cli renders. */
async function difference(page, level, camera) {
    cli("render", level, "-o", "own.png", `--camera=${camera}`, "--size", "480x300");
    const [mean, picture] = await page.evaluate(async ([png, [x, y, z, yaw, pitch]]) => {
        const own = await window.createImageBitmap(await (await window.fetch(`data:image/png;base64,${png}`)).blob());
        const pixelsOf = (source) => {
            const context = new window.OffscreenCanvas(480, 300).getContext("2d");
            context.drawImage(source, 0, 0);
            return context.getImageData(0, 0, 480, 300).data;
        };
        // `render` has no player, so a model in the player's hand, which is drawn at a quarter of its distance, is left out.
        const { engine } = window.merlon;
        engine.paint = (viewpoint) => {
            const painting = Object.getPrototypeOf(engine).paint.call(engine, viewpoint);
            return { ...painting, instances: painting.instances.map((own) => (own.at(-2) === 0.25 ? own.subarray(0, -20) : own)) };
        };
        window.merlon.draw({ eye: [x, y, z], yaw, pitch, field: 90 });
        const [a, b] = [pixelsOf(document.querySelector("canvas")), pixelsOf(own)];
        return [a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / (480 * 300 * 3), document.querySelector("canvas").toDataURL()];
    }, [readFileSync(`${folder}/own.png`).toString("base64"), camera]);
    if (process.env.MERLON_SHOTS) writeFileSync(`${process.env.MERLON_SHOTS}/${camera}.png`, Buffer.from(picture.split(",")[1], "base64"));
    return mean;
}

/** Takes the steps in the page's engine. Gives the feet and the health after each. */
const replayed = (page, steps) => page.evaluate((all) => JSON.parse(all).map((step) => {
    window.merlon.engine.step(step.slice(0, 10));
    const { feet, health } = window.merlon.engine.report();
    return [...feet, health];
}), JSON.stringify(steps));

for (const [level, cameras] of [
    [example("keep"), [[40, -200, 60, 80, 5], [0, 500, 90, 70, 0]]],
    [example("valley"), [[120, -150, 130, 110, 0], [100, -1000, 300, 95, -5]]],
    [example("watchtower"), [[300, -600, 90, 115, 0], [40, 160, 180, 10, 0]]],
    [example("crypt"), [[800, 260, 41, 80, 0]]],
    [example("adventure"), [[48, 160, 41, -25, -5], [500, 120, 41, 20, 10]]],
    [example("outpost"), [[520, 100, 60, 30, 0]]],
    [freedoom, [[-100, -192, 41, 0, 0]]],
]) {
    test(`${level.split("/").pop()} looks and plays as it does natively`, (t) =>
        published([level], async (page) => {
            for (const camera of cameras) {
                const mean = await difference(page, level, camera);
                t.diagnostic(`mean difference ${mean.toFixed(2)} from ${camera}`);
                assert.ok(mean <= 3, `${mean} from ${camera}`);
            }
            const steps = JSON.parse(run("replay", [level, "MAP01"]));
            const feet = await replayed(page, steps);
            assert.equal(feet.findIndex((place, i) => place.some((along, axis) => along !== steps[i][10 + axis])), -1);
            assert.ok(new Set(feet.map(String)).size > 1000);
        }));
}

test("a fight through Freedoom's first map to its exit goes as it does natively", (t) =>
    published([freedoom], async (page) => {
        const route = [[672, -160], [1792, -160], [1950, -160], [1950, -800], [1400, -1000], [680, -1024], [216, -700], [216, -648]];
        const steps = JSON.parse(run("replay", [freedoom, "MAP01", ...route.flat().map(String)]));
        const states = await replayed(page, steps);
        assert.deepEqual(states, steps.map((step) => step.slice(10, 14)));
        assert.ok(await page.evaluate(() => window.merlon.engine.news().hasExited));
        const shots = steps.filter((step) => step[7]).length;
        t.diagnostic(`${steps.length} tics, ${shots} of them firing, and ${states.at(-1)[3]} health left`);
        assert.ok(shots > 100 && states.some((state) => state[3] < 100));
    }));

test("keys take the player through a locked door and two levels to the end, and the title stays text", async () => {
    make("one.merlon", box(0, 0, 512, 128), box(256, 0, 272, 128), { op: "make-door", at: [264, 64] }, { op: "set-wall", at: [250, 64], keys: { needs: "Crowbar" } }, start,
        { op: "place", model: ":/kit/crate.obj", at: [160, 64], components: { pickup: { item: "crowbar", message: "<i>Heavy</i>" } } }, { op: "place", object: "exit", at: [450, 64] });
    make("two.merlon", box(0, 0, 512, 128), start, { op: "place", object: "exit", at: [300, 64] });
    const title = "</script><b>{{game}} & é";
    await published(["one.merlon", "two.merlon", "--title", title], async (page) => {
        assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
        await page.focus("#play");
        await page.keyboard.press("Enter");
        await page.keyboard.down("KeyW");
        await page.waitForFunction(() => window.merlon.engine.report().feet[0] > 239);
        assert.equal(await page.textContent("#message"), "<i>Heavy</i>");
        await page.keyboard.press("Escape");
        assert.equal(await page.textContent("#status"), "Paused");
        await page.keyboard.press("Enter");
        await page.keyboard.down("KeyW");
        await page.keyboard.press("KeyE");
        await page.waitForSelector("text=You have reached the end.");
    });
});

test("the adventure plays to its end by keys, in 16 colours", () =>
    published([example("adventure")], async (page) => {
        const says = (text) => page.waitForSelector(`#dialogue :has-text("${text}")`);
        const command = async (text) => {
            await page.keyboard.press("/");
            await page.keyboard.type(`${text}\n`);
        };
        await page.focus("#play");
        await page.keyboard.press("Enter");
        const colours = await page.evaluate(() => {
            window.merlon.draw();
            const context = new window.OffscreenCanvas(480, 300).getContext("2d");
            context.drawImage(document.querySelector("canvas"), 0, 0);
            return new Set(new Uint32Array(context.getImageData(0, 0, 480, 300).data.buffer)).size;
        });
        assert.ok(colours > 8 && colours <= 16, `${colours} colours`);
        await command("Talk to the keeper");
        await says("1. May I have the key?");
        assert.deepEqual(await page.evaluate(() => window.merlon.engine.report().feet), [48, 160, 0]);
        if (process.env.MERLON_SHOTS) await page.screenshot({ path: `${process.env.MERLON_SHOTS}/dialogue.png` });
        await page.keyboard.press("1");
        await says("2. Twelve.");
        await page.keyboard.press("2");
        await command("inventory");
        await says("You have: brass key.");
        await page.keyboard.down("KeyW");
        await page.waitForFunction(() => window.merlon.engine.report().feet[0] > 431);
        await page.keyboard.press("KeyE");
        await page.waitForSelector("text=Out into the sun. You have reached the end.");
    }));

test("a script's text stays text, its numbers are those of the editor, and a runaway is stopped", async () => {
    const source = 'SUB enter\nRANDOMIZE 7\nSAY "<img src=x></script>" + [rnd(), sin(33), 2 ^ -3]\nspin:\nGOTO spin\nEND SUB';
    make("sly.merlon", box(0, 0, 512, 128), start, { op: "place", object: "script", name: "<b>", at: [64, 64], components: { script: { source } } });
    writeFileSync(`${folder}/native.bas`, 'RANDOMIZE 7\nRETURN csgtexture(csgaabb([0, 0, 0], [1, 1, 1]), str([rnd(), sin(33), 2 ^ -3]))');
    const [native] = /\[.*?\]/.exec(spawnSync(`${process.env.MERLON_BIN}/merlon-cli`, ["convert", "native.bas", "native.glb"], { cwd: folder, encoding: "utf8" }).stderr);
    await published(["sly.merlon"], async (page) => {
        await page.focus("#play");
        await page.keyboard.press("Enter");
        await page.waitForSelector("#dialogue p");
        assert.deepEqual(await page.locator("#dialogue *").allTextContents(),
            [`<img src=x></script>${native}`, "The script of <b>: line 5, column 1: the script was stopped at the limit of 200000 steps"]);
    });
});

/** After the steps, the mean height of the next half second, to the left and to the right. */
const loudness = (page, steps) => page.evaluate(async (all) => {
    for (const step of all) window.merlon.engine.step(step);
    window.merlon.speaker.follow(window.merlon.engine.voices());
    const sound = await window.heard.startRendering();
    return [0, 1].map((ear) => sound.getChannelData(ear).reduce((sum, sample) => sum + Math.abs(sample), 0) / sound.length);
}, steps);
const facingNorth = (fire = 0) => [0, 0, 0, 1, 0, 0, 0, fire, 0, 0];

test("a placed Ogg is heard on its own side, music obeys its slider, and Doom's pistol is heard", async () => {
    writeFileSync(`${folder}/tone.ogg`, readFileSync(`${root}tests/fixtures/tone.ogg`));
    make("hum.merlon", box(0, 0, 512, 128), start, { op: "place", object: "sound", at: [200, 64], components: { sound: { sound: "tone.ogg" } } });
    await published(["hum.merlon"], async (page) => {
        const [left, right] = await loudness(page, [facingNorth()]);
        assert.ok(right > 0.03 && Math.abs(left / right - 0.25) < 0.01, `${left} ${right}`);
    });
    make("tune.merlon", box(0, 0, 512, 128), start, { op: "set-environment", to: { music: "march" } });
    const heights = [];
    for (const volume of ["100", "25"]) {
        await published(["tune.merlon"], async (page) => {
            await page.fill("#music", volume);
            heights.push((await loudness(page, [facingNorth()]))[0]);
        });
    }
    assert.ok(heights[0] > 0.03 && Math.abs(heights[1] / heights[0] - 0.25) < 0.01, String(heights));
    await published([freedoom], async (page) => assert.ok((await loudness(page, Array(8).fill(facingNorth(1))))[0] > 0.02));
});

test("without WebGL 2 it says so", () =>
    published([example("crypt")], async (page) => assert.match(await page.textContent("#status"), /needs WebGL 2/), { flags: ["--disable-3d-apis"] }));

test("a game is the same bytes each time, and a model takes an eighth of its STL", (t) => {
    const at = (i, j) => {
        const [u, v] = [(2 * Math.PI * (i % 100)) / 100, (2 * Math.PI * (j % 50)) / 50];
        const tube = 1 + 0.1 * Math.sin(7 * u) * Math.cos(5 * v);
        return [(3 + tube * Math.cos(v)) * Math.cos(u), (3 + tube * Math.cos(v)) * Math.sin(u), tube * Math.sin(v)];
    };
    const stl = Buffer.alloc(84 + 50 * 10000);
    stl.writeUInt32LE(10000, 80);
    for (let k = 0; k < 10000; k++) {
        const [i, j] = [Math.floor(k / 100), (k >> 1) % 50];
        const corners = k % 2 ? [at(i, j), at(i + 1, j), at(i + 1, j + 1)] : [at(i, j), at(i + 1, j + 1), at(i, j + 1)];
        corners.flat().forEach((value, n) => stl.writeFloatLE(value, 84 + 50 * k + 12 + 4 * n));
    }
    writeFileSync(`${folder}/ring.stl`, stl);
    make("ring.merlon", start, { op: "place", model: "ring.stl", at: [400, 0] });
    for (const kind of ["zip", "merlonpak"]) {
        for (const name of ["a", "b"]) assert.match(cli("package", "ring.merlon", "-o", `${name}.${kind}`), /models \d+ KiB/);
        assert.ok(readFileSync(`${folder}/a.${kind}`).equals(readFileSync(`${folder}/b.${kind}`)));
    }
    assert.match(execFileSync("python3", ["-m", "zipfile", "-l", `${folder}/a.zip`]).toString(), /^index\.html /m);
    const size = readFileSync(`${folder}/a.merlonpak`).length;
    t.diagnostic(`1/${(stl.length / size).toFixed(1)} of the STL`);
    assert.ok(size <= stl.length / 8);
});

test("what is missing stops it, with the list", () => {
    make("bad.merlon", box(0, 0, 64, 64), { op: "place", model: "gone.obj", at: [9, 9] }, { op: "paint", at: [1, 30], texture: "NOSUCH" });
    const { status, stderr } = spawnSync(`${process.env.MERLON_BIN}/merlon-cli`, ["package", "bad.merlon", "-o", "bad.html"], { cwd: folder, encoding: "utf8" });
    assert.equal(status, 2);
    for (const word of ["gone.obj", "NOSUCH", "no start"]) assert.ok(stderr.includes(word), stderr);
    assert.ok(!existsSync(`${folder}/bad.html`));
});
