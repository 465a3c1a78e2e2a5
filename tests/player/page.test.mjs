// Plays the page as people do: its campaign, its menus, and each device.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { box, cli, example, folder, isFirefox, make, published, root, run, start, visit } from "./publishing.mjs";

// A gatehouse with a key, a crossbow and a goblin, and a vault with a keeper and a locked door. Both run east.
cpSync(`${root}tests/fixtures/relay`, folder, { recursive: true });
const relay = ["relay.merlonproject"];
const desk = { device: { viewport: { width: 640, height: 480 } } };

const eastOf = (page) => page.evaluate(() => window.merlon.engine.report().feet[0]);
const passes = (page, x) => page.waitForFunction((least) => window.merlon.engine.report().feet[0] > least, x);
const shows = (page, id, text) => page.waitForSelector(`${id}:has-text("${text}")`);
const isLocked = (page, locked = true) => page.waitForFunction((wanted) => Boolean(document.pointerLockElement) === wanted, locked);
async function tics(page, count) {
    const now = await page.evaluate(() => window.merlon.engine.report().tic);
    await page.waitForFunction((then) => window.merlon.engine.report().tic >= then, now + count);
}
async function walkUntil(page, arrived, key = "KeyW") {
    await page.keyboard.down(key);
    await arrived();
    await page.keyboard.up(key);
}
async function pause(page) {
    await page.keyboard.press("Escape");
    await page.waitForSelector("#menu");
}

test("a campaign goes from its title to its credits, with a reload in the middle", () =>
    published(relay, async (page) => {
        assert.equal(await page.evaluate(() => document.querySelector("#picture").naturalWidth), 64);
        assert.ok(await page.isHidden("#again"));
        await page.click("#play");
        await shows(page, "#text", "Carry the <key> down.");
        await page.click("#next");
        await shows(page, "#banner", "The Gatehouse");
        await walkUntil(page, () => shows(page, "#text", "Enemies: 0 of 1"));
        assert.match(await page.textContent("#text"), /^Down the stair\./);
        await page.click("#next");
        await shows(page, "#banner", "The Vault");
        await walkUntil(page, () => passes(page, 239));
        await pause(page);

        await visit(page);
        assert.equal(await page.textContent("#play"), "Continue");
        await page.click("#play");
        assert.ok((await eastOf(page)) > 239);
        await page.keyboard.press("KeyM");
        await shows(page, "#inventory", "brass key");
        assert.match(await page.textContent("#inventory"), /Crossbow.*coin.*3/is);
        assert.ok(await page.evaluate(() => window.merlon.engine.map().some((line) => line[4] === 3)), "the locked door is on the map");
        await page.keyboard.press("KeyE");
        await walkUntil(page, () => shows(page, "#text", "Daylight. You have reached the end."));
        assert.match(await page.textContent("#text"), /Made for a test\.$/);
        await page.waitForSelector("#next:focus");
        await page.keyboard.press("Space");
        assert.ok(await page.isVisible("#card"));
        await page.keyboard.press("Enter");
        await page.waitForSelector("#play");
        await visit(page);
        assert.equal(await page.textContent("#play"), "Play");
    }, desk));

test("the example game is played to its credits, with a reload in the crypt", (t) => {
    const project = `${root}resources/examples/garden.merlonproject`;
    const runs = JSON.parse(run("replay", [project, "--route", `${root}tests/player/garden.route`]));
    t.diagnostic(`${Math.round(runs.flat().length / 35)} seconds of play`);
    // The page's own loop takes the steps, some seconds of them in each frame, and then stands still.
    const takeOver = (page) => page.evaluate(() => {
        const { engine, controls } = window.merlon;
        window.steps = [];
        engine.ticsAfter = () => Math.min(window.steps.length, 200);
        controls.next = () => {
            const step = window.steps.shift();
            if (step[14]) engine.type(String(step[14]));
            return step.slice(0, 10);
        };
    });
    const take = async (page, steps, title) => {
        await shows(page, "#banner", title);
        await page.evaluate((text) => void (window.steps = JSON.parse(text)), JSON.stringify(steps));
        await page.waitForFunction(() => window.steps.length === 0);
    };
    const tally = async (page, text) => {
        await shows(page, "#text", text);
        assert.match(await page.textContent("#text"), /Enemies: [1-9]/);
        await page.click("#next");
    };
    return published([project], async (page) => {
        await takeOver(page);
        await page.click("#play");
        await page.click("#next");
        await take(page, runs[0], "The Valley");
        await take(page, runs[1], "The Outpost");
        await tally(page, "under the ground");
        await take(page, runs[2], "The Crypt");
        await pause(page);
        await visit(page);
        await takeOver(page);
        await page.click("text=Continue");
        assert.ok(await page.evaluate(() => window.merlon.engine.inventory().includes("bone key")));
        await take(page, runs[3], "The Crypt");
        await tally(page, "up to the keep");
        await take(page, runs[4], "The Keep");
        await tally(page, "roses");
        await take(page, runs[5], "The Garden");
        await shows(page, "#text", "Made with Merlon");
    }, desk);
});

test("a save of version 1 goes on in a republished game, unless its level has gone, and both restarts ask first", () =>
    published(relay, async (page) => {
        const putSave = () => page.evaluate((save) => window.localStorage.setItem("merlon-save:Relay", save), readFileSync(`${folder}/save-1.txt`, "utf8"));
        const state = () => page.evaluate(() => [window.merlon.engine.level(), Math.round(window.merlon.engine.report().feet[0]), window.merlon.engine.inventory().includes("brass key")]);
        await putSave();
        make("porch.merlon", box(0, 0, 256, 128), start, { op: "place", object: "exit", at: [200, 64] });
        run("merlon-cli", ["edit", "vault.merlon", "--ops", "-", "-o", "vault.merlon"], JSON.stringify(box(0, 128, 128, 256)));
        cli("package", "porch.merlon", "gatehouse.merlon", "vault.merlon", "--title", "Relay", "-o", "game.html");
        await visit(page);
        assert.deepEqual(await state(), [2, 240, true]);
        await page.click("#restart");
        assert.deepEqual(await state(), [2, 240, true]);
        await page.click("#restart");
        await page.waitForSelector("#gauges");
        assert.deepEqual(await state(), [2, 64, true]);
        await pause(page);
        await page.click("#again");
        await page.click("#again");
        await page.waitForSelector("#crosshair");
        assert.deepEqual(await state(), [0, 64, false]);
        await pause(page);

        await putSave();
        cli("package", "porch.merlon", "--title", "Relay", "-o", "game.html");
        await visit(page);
        assert.match(await page.textContent("#status"), /saved game does not fit/);
        assert.equal(await page.textContent("#play"), "Play");
        await page.click("#play");
        await pause(page);
        cli("package", ...relay, "-o", "game.html");
        await visit(page);
        assert.deepEqual(await state(), [1, 240, true], "playing on has not lost the save that did not fit");
    }, desk));

test("a refused lock is tried again at a click, a missing one does no harm, and Esc pauses and goes on", () =>
    published(["vault.merlon"], async (page) => {
        await page.evaluate(() => (document.querySelector("#view").requestPointerLock = () => Promise.reject(new Error("refused"))));
        await page.click("#play");
        await page.waitForSelector("text=Click to catch the mouse");
        await page.evaluate(() => delete document.querySelector("#view").requestPointerLock);
        await page.mouse.click(500, 200);
        await isLocked(page);
        await page.waitForSelector("text=Click to catch the mouse", { state: "hidden" });
        // As the browser does at Esc.
        await page.evaluate(() => document.exitPointerLock());
        await shows(page, "#status", "Paused");

        await page.evaluate(() => (document.querySelector("#view").requestPointerLock = undefined));
        await sleep(300);
        await page.keyboard.down("Escape");
        assert.ok(await page.isVisible("#menu"), "a lock that is asked for while Esc is down is lost again");
        await page.keyboard.up("Escape");
        await tics(page, 2);
        const yaw = await page.evaluate(() => window.merlon.controls.yaw);
        await page.mouse.move(300, 200);
        await page.mouse.down();
        await page.mouse.move(340, 200);
        await page.mouse.up();
        assert.equal(await page.evaluate(() => window.merlon.controls.yaw), yaw - 10);
        await page.evaluate(() => {
            Object.defineProperty(document, "hidden", { value: true });
            document.dispatchEvent(new window.Event("visibilitychange"));
        });
        assert.ok(await page.isVisible("#menu"));
    }, desk));

test("an answer is clicked or typed, a held key types nothing, and only a game with a use for commands names them", async () => {
    await published(["vault.merlon"], async (page) => {
        assert.ok(await page.isVisible("text=type a command >> nth=0"));
        await page.click("#play");
        await isLocked(page);
        const command = async (text) => {
            await page.keyboard.press("/");
            await page.keyboard.type(`${text}\n`);
        };
        await command("Talk to keeper.");
        await page.waitForSelector("text=press its number");
        await isLocked(page, false);
        await page.click("text=2. Just looking");
        await shows(page, "#dialogue", "As you like.");
        await isLocked(page);
        await command("talk");
        await shows(page, "#dialogue", "Just looking");
        await command("the way out");
        await shows(page, "#dialogue", "Through the door.");

        await page.keyboard.down("w");
        await page.keyboard.press("/");
        for (let repeat = 0; repeat < 2; repeat++) await page.keyboard.down("w");
        await page.keyboard.up("w");
        await page.keyboard.type("who");
        assert.equal(await page.inputValue("#command"), "who");
    }, desk);
    await published(["gatehouse.merlon"], async (page) => assert.ok(await page.isHidden("text=type a command >> nth=0")), desk);
});

test("keys are rebound and kept, sliders show their values, and Resolution works in a retro level", () =>
    published([example("adventure")], async (page) => {
        const width = () => page.evaluate(() => document.querySelector("#view").width);
        const whole = await width();
        await page.fill("#resolution", "50");
        assert.equal(await page.textContent("#resolution + output"), "50%");
        assert.equal(await width(), Math.ceil(whole / 2));
        await page.click("#keys summary");
        await page.click("#key-forward");
        await page.keyboard.press("KeyE");
        await visit(page);
        assert.deepEqual([await page.textContent("#key-forward"), await page.textContent("#key-use"), await page.inputValue("#resolution")], ["E", "W", "50"]);
        await page.click("#play");
        await walkUntil(page, () => passes(page, 100), "KeyE");
    }, desk));

test("a gamepad starts, walks, turns and pauses", () =>
    published(["vault.merlon"], async (page) => {
        await page.evaluate(() => {
            window.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
            window.navigator.getGamepads = () => [null, window.pad];
            window.dispatchEvent(new window.Event("gamepadconnected"));
        });
        const press = (button) => page.evaluate(async (number) => {
            for (const pressed of [true, false]) {
                window.pad.buttons[number].pressed = pressed;
                for (let frame = 0; frame < 2; frame++) await new Promise(window.requestAnimationFrame);
            }
        }, button);
        await press(0);
        await page.evaluate(() => (window.pad.axes = [0.1, -1, 0, 0]));
        await passes(page, 200);
        assert.equal(await page.evaluate(() => window.merlon.engine.report().feet[1]), 64);
        await page.evaluate(() => (window.pad.axes = [0, 0, 1, 0]));
        await page.waitForFunction(() => window.merlon.controls.yaw < -45);
        await press(9);
        assert.ok(await page.isVisible("text=Sticks: walk and look"));
        for (const button of [13, 13, 13, 15]) await press(button);
        assert.equal(await page.inputValue("#field"), "91");
    }, desk));

test("on a phone two fingers work at once, and nothing covers the dialogue", { skip: isFirefox && "it is sent touches through Chromium's protocol" }, () =>
    published(["vault.merlon"], async (page) => {
        const protocol = await page.context().newCDPSession(page);
        const touch = (type, ...touchPoints) => protocol.send("Input.dispatchTouchEvent", { type, touchPoints });
        const middleOf = async (selector, id) => {
            const { x, y, width, height } = await page.locator(selector).boundingBox();
            return { x: x + width / 2, y: y + height / 2, id };
        };
        const thumb = { x: 60, y: 300, id: 0 };
        const tapBesideThumb = async (selector) => {
            const finger = await middleOf(selector, 1);
            await touch("touchStart", thumb, finger);
            await touch("touchEnd", finger);
        };
        const checkTargets = async () => assert.deepEqual(await page.evaluate(() =>
            Array.from(document.querySelectorAll("#hud button, #command")).filter((target) => {
                const { left, right, top, bottom, height } = target.getBoundingClientRect();
                const isOwn = (x, y) => document.elementFromPoint(x, y) === target;
                return height > 0 && !(height >= 44 && isOwn(left + 4, top + 4) && isOwn(right - 4, bottom - 4));
            }).map((target) => target.outerHTML)), []);

        assert.ok(await page.isHidden("kbd >> nth=0"));
        await page.tap("#play");
        await page.tap("#type");
        await page.setViewportSize({ width: 390, height: 380 });
        await page.waitForFunction(() => document.querySelector("#view").height === 380);
        assert.ok((await middleOf("#command")).y < 100);
        await page.keyboard.type("talk\n");
        await page.setViewportSize({ width: 390, height: 720 });
        await shows(page, "#dialogue", "Just looking");
        await checkTargets();
        assert.ok(await page.isHidden("text=press its number"));
        await touch("touchStart", thumb);
        await tapBesideThumb("text=2. Just looking");
        await shows(page, "#dialogue", "As you like.");
        await tapBesideThumb("#pause");
        await shows(page, "#status", "Paused");
        await tapBesideThumb("#play");
        await touch("touchEnd");

        const onDialogue = { ...(await middleOf("#dialogue", 0)), x: 60 };
        await touch("touchStart", onDialogue);
        await touch("touchMove", { ...onDialogue, y: onDialogue.y - 48 });
        await passes(page, 200);
    }, { device: { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true } }));
