// usage: node page_picture.mjs PAGE PNG
import { createRequire } from "node:module";
import process from "node:process";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../app/player/", import.meta.url))("playwright-core");
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--enable-unsafe-swiftshader"] });
const page = await browser.newPage({ viewport: { width: 1080, height: 608 } });
await page.goto(pathToFileURL(process.argv[2]).href);
await page.waitForSelector("#play");
await page.screenshot({ path: process.argv[3] });
await browser.close();
