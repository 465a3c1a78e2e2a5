// The page: its menu, and the loop that steps and draws the game.
import { WebGLRenderer } from "three";

import { Controls, element } from "./controls";
import { Dialogue } from "./dialogue";
import { Engine, type News } from "./engine";
import { Pak } from "./pak";
import { Speaker } from "./speaker";
import { Stage, type View } from "./stage";

const canvas = element<HTMLCanvasElement>("view");

function showMenu(status: string, button: string): void {
    element("menu").hidden = false;
    element("hud").hidden = true;
    element("status").textContent = status;
    element("progress").hidden = status !== "Loading…";
    element("play").hidden = button === "";
    element("play").textContent = button;
    element("play").focus();
}

function fail(error: unknown): void {
    showMenu(error instanceof Error ? error.message : String(error), "");
}

/** A page in a frame or in a private window may have nowhere to keep them, and then they last for the visit. */
function rememberOptions(): void {
    try {
        const store = localStorage;
        for (const input of document.querySelectorAll<HTMLInputElement>("#menu input")) {
            const kept = store.getItem(`merlon-${input.id}`);
            if (kept !== null)
                Object.assign(input, input.type === "checkbox" ? { checked: kept === "true" } : { value: kept });
            input.addEventListener("change", () =>
                store.setItem(`merlon-${input.id}`, input.type === "checkbox" ? String(input.checked) : input.value),
            );
        }
    } catch {
        return;
    }
}

class Player {
    readonly controls = new Controls(canvas);
    private readonly dialogue = new Dialogue(this.controls, (command) => this.engine.type(command));
    readonly speaker = new Speaker();
    private stage?: Stage;
    private number = 0;
    private loading = false;
    private lastFrame = 0;
    private messageTimer = 0;

    constructor(
        private readonly renderer: WebGLRenderer,
        readonly engine: Engine,
        private pak: Pak,
    ) {
        element("play").addEventListener("click", () => this.resume());
        element("pause").addEventListener("click", () => this.pause());
        element("fullscreen").addEventListener("click", () => {
            (document.fullscreenElement
                ? document.exitFullscreen()
                : document.documentElement.requestFullscreen()
            ).catch(() => undefined);
        });
        element("menu").addEventListener("input", () => this.draw());
        addEventListener("resize", () => this.draw());
        addEventListener("keydown", (event) => event.code === "Escape" && this.pause());
        document.addEventListener("pointerlockchange", () => document.pointerLockElement || this.pause());
    }

    /** With a newer game, the player stays where it is. */
    async enter(number: number, newer?: Pak): Promise<void> {
        const pak = newer ?? this.pak;
        const level = pak.levels[number];
        const stage = await Stage.load(pak, level, (share) => (element<HTMLProgressElement>("progress").value = share));
        const changeSounds = await this.speaker.prepare(pak, level);
        (await this.engine.prepare(pak, level))(newer !== undefined);
        changeSounds();
        this.stage?.dispose();
        [this.stage, this.pak, this.number, this.loading] = [stage, pak, number, false];
        if (!newer) [this.controls.yaw, this.controls.pitch] = [this.engine.report().yaw, 0];
        this.controls.isArmed = this.engine.gauges() !== "";
        document.body.classList.toggle("armed", this.controls.isArmed);
        this.draw();
    }

    private resume(): void {
        element("menu").hidden = true;
        element("hud").hidden = false;
        // Without the lock, dragging looks around.
        if (matchMedia("(any-pointer: fine)").matches)
            Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
        if (this.controls.active) return;
        this.controls.active = true;
        this.speaker.setPaused(false);
        this.lastFrame = performance.now();
        requestAnimationFrame((now) => this.frame(now));
    }

    private pause(status = "Paused", button = "Go on"): void {
        if (!this.controls.active) return;
        this.controls.active = false;
        this.speaker.setPaused(true);
        if (document.pointerLockElement) document.exitPointerLock();
        showMenu(status, button);
    }

    private say(text: string): void {
        element("message").textContent = text;
        clearTimeout(this.messageTimer);
        this.messageTimer = setTimeout(() => (element("message").textContent = ""), 4000);
    }

    private heed({ said, hasTurned, hasExited }: News): void {
        if (said) this.say(said);
        if (hasTurned) this.controls.yaw = this.engine.report().yaw;
        if (!hasExited) return;
        const last = this.number + 1 === this.pak.levels.length;
        const parting = this.engine.screen().replaceAll("\n", " ");
        if (last) this.pause(`${parting}You have reached the end.`, "Play again");
        else this.say(parting);
        this.loading = true;
        this.enter(last ? this.pak.start : this.number + 1).catch(fail);
    }

    private frame(now: number): void {
        if (!this.controls.active) return;
        const seconds = Math.max(0, Math.min(0.25, (now - this.lastFrame) / 1000));
        this.lastFrame = now;
        this.controls.turn(seconds);
        for (let tics = this.engine.ticsAfter(seconds); tics > 0 && !this.loading; tics--) {
            this.engine.step(this.controls.next());
            this.heed(this.engine.news());
        }
        this.speaker.follow(this.engine.voices());
        this.draw();
        requestAnimationFrame((next) => this.frame(next));
    }

    /** From between the last two tics, unless given a view. */
    draw(view?: View): void {
        if (!this.stage) return;
        // As Atmosphere::drawnSize in core/render/lighting.cpp.
        const { rows } = this.pak.levels[this.number];
        const factor = rows ? Math.max(1, Math.round((innerHeight * devicePixelRatio) / rows)) : 1;
        const scale = devicePixelRatio * Math.min(1 / factor, element("resolution").valueAsNumber / 100);
        const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(1, Math.ceil(side * scale - 1e-6)));
        this.dialogue.show(this.engine.screen());
        if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
        const gauges = this.engine.gauges().trim().replaceAll("\n", " · ");
        if (element("gauges").textContent !== gauges) element("gauges").textContent = gauges;
        const { eye } = this.engine.report();
        const own = { eye, yaw: this.controls.yaw, pitch: this.controls.pitch, field: element("field").valueAsNumber };
        this.stage.draw(this.renderer, view ?? own, this.engine);
    }

    /** Takes each newer game from the editor that serves this page. */
    async followEditor(): Promise<void> {
        for (let revision = ""; ; await new Promise((resolve) => setTimeout(resolve, 500))) {
            const latest = await fetch("revision").then(
                (reply) => reply.text(),
                () => revision,
            );
            if (latest === revision) continue;
            revision = latest;
            await this.enter(this.number, new Pak(new Uint8Array(await (await fetch("game")).arrayBuffer())));
        }
    }
}

async function main(): Promise<void> {
    const context = canvas.getContext("webgl2", { antialias: false, alpha: false });
    if (!context) throw new Error("This game needs WebGL 2, which this browser does not offer or has turned off.");
    rememberOptions();
    const game = element("game");
    const text = atob(game.textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const pak = new Pak(bytes);
    const renderer = new WebGLRenderer({ canvas, context });
    renderer.sortObjects = false;
    const player = new Player(renderer, await Engine.start(), pak);
    await player.enter(pak.start);
    showMenu("", "Play");
    // For the browser's console, and for tests.
    Object.assign(window, { merlon: player });
    if (game.dataset.live === "true") await player.followEditor();
}

main().catch(fail);
