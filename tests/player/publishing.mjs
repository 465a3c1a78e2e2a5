// Makes levels, publishes them and opens the page. MERLON_BIN is the folder of merlon-cli and replay.
// The browser is Chromium, or with MERLON_BROWSER=firefox that, which has WebGL only on a display.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));
const { chromium, firefox } = createRequire(`${root}app/player/`)("playwright-core");
export const isFirefox = process.env.MERLON_BROWSER === "firefox";
export const example = (name) => `${root}resources/examples/${name}.merlon`;
export const folder = mkdtempSync(`${tmpdir()}/merlon-`);
process.on("exit", () => rmSync(folder, { recursive: true }));

export const run = (program, args, input) => execFileSync(`${process.env.MERLON_BIN}/${program}`, args, { cwd: folder, input, maxBuffer: 1 << 26, stdio: "pipe" }).toString();
export const cli = (...args) => run("merlon-cli", args);
export const make = (name, ...ops) => run("merlon-cli", ["edit", "--ops", "-", "-o", name], ops.map((op) => JSON.stringify(op)).join("\n"));
export const box = (x0, y0, x1, y1) => ({ op: "draw", points: [[x0, y0], [x0, y1], [x1, y1], [x1, y0]], close: true });
export const start = { op: "place", thing: 1, at: [64, 64] };

/** Loads the page, or loads it again, up to its title screen. */
export async function visit(page) {
    await page.goto(pathToFileURL(`${folder}/game.html`).href);
    await page.waitForSelector("#progress", { state: "hidden" });
}

/** Publishes, and gives the page to `play`. It may not fetch anything or log an error. `device` is Playwright's options for a page. */
export async function published(args, play, { flags = ["--enable-unsafe-swiftshader"], device = {} } = {}) {
    cli("package", ...args, "-o", "game.html");
    const browser = await (isFirefox
        ? firefox.launch({ channel: "moz-firefox", executablePath: "/usr/bin/firefox-esr", headless: false, firefoxUserPrefs: { "webgl.force-enabled": true } })
        : chromium.launch({ executablePath: "/usr/bin/chromium", args: flags }));
    try {
        const page = await browser.newPage({ viewport: { width: 480, height: 300 }, ...device });
        const faults = [];
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
        page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
        await page.addInitScript(() => {
            // What would be heard is rendered when a test asks for it.
            window.AudioContext = class extends window.OfflineAudioContext {
                constructor() { super(2, 22050, 44100); window.heard = this; }
                async resume() {}
                async suspend() {}
            };
        });
        await visit(page);
        await play(page);
        assert.deepEqual(faults, []);
    } finally {
        await browser.close();
    }
}
