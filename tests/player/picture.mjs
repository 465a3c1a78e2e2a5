// Writes the page's picture after the player has pressed Use, stood for some tics in all, and not looked round.
// usage: node picture.mjs PAGE WIDTH HEIGHT TICS PNG
import { Buffer } from "node:buffer";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [file, width, height, tics, output] = process.argv.slice(2);
const { chromium } = createRequire(new URL("../../app/player/", import.meta.url))("playwright-core");
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--enable-unsafe-swiftshader"] });
const page = await browser.newPage({ viewport: { width: Number(width), height: Number(height) } });
await page.goto(pathToFileURL(file).href);
await page.waitForSelector("#play");
const picture = await page.evaluate((count) => {
    const { engine } = window.merlon;
    for (let tic = 0; tic < count; tic++) engine.step([0, 0, 1, 0, 0, Number(tic === 0), 0, 0, 0, 0]);
    engine.ticsAfter(0);
    window.merlon.draw();
    return document.querySelector("canvas").toDataURL();
}, Number(tics));
writeFileSync(output, Buffer.from(picture.split(",")[1], "base64"));
await browser.close();
