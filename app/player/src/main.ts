// Starts the game that the page holds.
import { WebGLRenderer } from "three";

import { element } from "./dom";
import { Engine } from "./engine";
import { Pak } from "./pak";
import { Player, fail } from "./player";
import { setUpOptions } from "./sheets";

/** Takes each newer game from the editor that serves this page. */
async function followEditor(player: Player): Promise<void> {
    for (let revision = ""; ; await new Promise((resolve) => setTimeout(resolve, 500))) {
        const latest = await fetch("revision").then(
            (reply) => reply.text(),
            () => revision,
        );
        if (latest === revision) continue;
        revision = latest;
        await player.takeNewer(new Pak(new Uint8Array(await (await fetch("game")).arrayBuffer())));
    }
}

async function main(): Promise<void> {
    const canvas = element<HTMLCanvasElement>("view");
    const context = canvas.getContext("webgl2", { antialias: false, alpha: false });
    if (!context) throw new Error("This game needs WebGL 2, which this browser does not offer or has turned off.");
    setUpOptions();
    const game = element("game");
    const text = atob(game.textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const pak = new Pak(bytes);
    if (pak.cover.picture)
        Object.assign(element("picture"), { src: URL.createObjectURL(pak.blob(pak.cover.picture)), hidden: false });
    const renderer = new WebGLRenderer({ canvas, context });
    renderer.sortObjects = false;
    const isLive = game.dataset.live === "true";
    const player = new Player(renderer, await Engine.start(), pak, isLive);
    // For the browser's console, and for tests.
    Object.assign(window, { merlon: player });
    await player.start();
    if (isLive) await followEditor(player);
}

main().catch(fail);
