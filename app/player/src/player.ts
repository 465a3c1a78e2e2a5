// The course of a game: its title, the loop that steps and draws it, its levels, its save and its ending.
import type { WebGLRenderer } from "three";

import { Chart } from "./chart";
import { Controls } from "./controls";
import { Dialogue } from "./dialogue";
import { element, kept, setText } from "./dom";
import type { Engine, News } from "./engine";
import type { Pak } from "./pak";
import { onConfirmed, showCard, showMenu, showSheet } from "./sheets";
import { Speaker } from "./speaker";
import { Stage, type View } from "./stage";

const SECONDS_BETWEEN_SAVES = 5;
/** A browser may pass on the Esc that has just taken the pointer back, which must not go on again. */
const LEAST_PAUSE_MS = 250;

export function fail(error: unknown): void {
    showMenu({ status: error instanceof Error ? error.message : String(error) });
}

export class Player {
    readonly controls: Controls;
    readonly speaker = new Speaker();
    private readonly dialogue = new Dialogue((command) => this.engine.type(command));
    private readonly chart = new Chart();
    private stage?: Stage;
    private level = 0;
    /** Between an exit or a restart and the next level's first tic. */
    private isLoading = false;
    /** The player has left the title screen, in this visit or in the one that was saved. */
    private hasBegun = false;
    private pausedAt?: number;
    private frameRequest = 0;
    private lastFrame = 0;
    private unsavedSeconds = 0;
    private canSave = true;
    private readonly timers = new Map<string, number>();

    /** A game that the editor serves is never saved. */
    constructor(
        private readonly renderer: WebGLRenderer,
        readonly engine: Engine,
        private pak: Pak,
        private readonly isLive: boolean,
    ) {
        this.controls = new Controls(renderer.domElement, {
            pause: () => this.pause(),
            togglePause: () => this.togglePause(),
            toggleMap: () => this.chart.toggle(),
            choose: (number) => this.dialogue.choose(number),
            openCommandLine: () => {
                this.controls.releaseAll();
                this.dialogue.openCommandLine();
            },
        });
        element("play").addEventListener("click", () => void this.play());
        onConfirmed("restart", () => void this.restartLevel().catch(fail));
        onConfirmed("again", () => void this.startAfresh().then(() => this.play(), fail));
        element("menu").addEventListener("input", () => this.draw());
        addEventListener("resize", () => this.draw());
        addEventListener("pagehide", () => this.pause());
        document.addEventListener("visibilitychange", () => document.hidden && this.pause());
    }

    private get saveKey(): string {
        return `merlon-save:${this.pak.cover.title}`;
    }

    /** Takes up any save, and shows the title. */
    async start(): Promise<void> {
        const save = (this.isLive ? null : kept.get(this.saveKey)) ?? "";
        this.hasBegun = this.engine.startGame(this.pak, save);
        if (!this.hasBegun && !this.isLive) this.hasBegun = this.swapForOtherSave(save);
        await this.enter();
        this.showTitle(save && !this.hasBegun ? "Your saved game does not fit this version of the game." : "");
    }

    /** Puts a save that does not fit aside, so that playing does not lose it. Returns whether the one that was there fits. */
    private swapForOtherSave(misfit: string): boolean {
        const asideKey = `merlon-aside:${this.pak.cover.title}`;
        const other = kept.get(asideKey) ?? "";
        const fits = this.engine.startGame(this.pak, other);
        if (fits || misfit) {
            kept.set(this.saveKey, fits ? other : null);
            kept.set(asideKey, misfit || null);
        }
        return fits;
    }

    /** The player stays where it is, if its level is still there. */
    async takeNewer(pak: Pak): Promise<void> {
        this.isLoading = true;
        const resuming = this.engine.startGame(pak, this.engine.save(false));
        this.pak = pak;
        await this.enter(resuming);
    }

    private showTitle(status = ""): void {
        document.body.classList.add("titled");
        showMenu({ status, play: this.hasBegun ? "Continue" : "Play", offersRestarts: this.hasBegun });
    }

    /** Loads the level that the game has come to. */
    private async enter(resuming = false): Promise<void> {
        this.isLoading = true;
        const { pak } = this;
        const number = this.engine.level();
        const level = pak.levels[number];
        const stage = await Stage.load(pak, level, (share) => (element<HTMLProgressElement>("progress").value = share));
        const changeSounds = await this.speaker.prepare(pak, level);
        (await this.engine.prepare(pak, level))(resuming);
        changeSounds();
        this.stage?.dispose();
        [this.stage, this.level, this.isLoading] = [stage, number, false];
        if (!resuming) [this.controls.yaw, this.controls.pitch] = [this.engine.report().yaw, 0];
        this.draw();
    }

    private async startAfresh(): Promise<void> {
        showMenu({ status: "Loading…" });
        if (!this.isLive) kept.set(this.saveKey, null);
        this.hasBegun = this.engine.startGame(this.pak, "");
        await this.enter();
    }

    private async restartLevel(): Promise<void> {
        showMenu({ status: "Loading…" });
        this.engine.restartLevel();
        await this.enter();
        this.resume();
        this.announceLevel();
    }

    private async play(): Promise<void> {
        const { title, introduction } = this.pak.cover;
        const isFromTitle = this.pausedAt === undefined || !this.hasBegun;
        if (!this.hasBegun && introduction.trim()) await showCard(title, [introduction], "Begin");
        this.hasBegun = true;
        this.resume();
        if (isFromTitle) this.announceLevel();
    }

    private resume(): void {
        if (this.controls.active) return;
        document.body.classList.remove("titled");
        showSheet("hud");
        [this.controls.active, this.pausedAt, this.lastFrame] = [true, undefined, performance.now()];
        this.controls.lock.setWanted(this.dialogue.choices === 0);
        this.speaker.setPaused(false);
        this.frameRequest = requestAnimationFrame((now) => this.frame(now));
    }

    private halt(): void {
        cancelAnimationFrame(this.frameRequest);
        this.controls.active = false;
        this.controls.lock.setWanted(false);
    }

    private pause(): void {
        if (!this.controls.active) return;
        this.halt();
        this.speaker.setPaused(true);
        this.save();
        this.pausedAt = performance.now();
        const status = this.canSave ? "Paused" : "Paused. This browser does not let the game be saved.";
        showMenu({ status, play: "Go on", offersRestarts: !this.isLoading });
    }

    private togglePause(): void {
        if (this.controls.active) return this.pause();
        const isInPauseMenu = this.pausedAt !== undefined && element("play").offsetParent;
        if (isInPauseMenu && performance.now() - (this.pausedAt ?? 0) > LEAST_PAUSE_MS) this.resume();
    }

    private save(): void {
        this.unsavedSeconds = 0;
        if (!this.isLive) this.canSave = kept.set(this.saveKey, this.engine.save(!this.isLoading));
    }

    /** Shows that text for a while. */
    private flash(id: "message" | "banner", text: string): void {
        setText(id, text);
        clearTimeout(this.timers.get(id));
        this.timers.set(
            id,
            setTimeout(() => setText(id, ""), 4000),
        );
    }

    private announceLevel(): void {
        this.flash("banner", this.pak.levels[this.level].title);
    }

    private heed({ said, hasTurned, hasExited, hasPassedCheckpoint }: News): void {
        if (said) this.flash("message", said);
        if (hasTurned) this.controls.yaw = this.engine.report().yaw;
        if (hasExited) this.leave().catch(fail);
        else if (hasPassedCheckpoint) this.save();
    }

    private async leave(): Promise<void> {
        this.isLoading = true;
        const { engine } = this;
        const [parting, tally] = [engine.parting(), engine.tally().join("\n")];
        if (!engine.leave()) return this.end(parting, tally);
        this.save();
        // One who goes to and fro in a hub is not held up.
        if (tally && !engine.report().exitNamesLevel) {
            this.halt();
            const card = showCard(this.pak.levels[this.level].title || "Level complete", [parting, tally], "Go on");
            await Promise.all([card, this.enter()]);
            this.flash("message", "");
            this.resume();
        } else {
            this.flash("message", parting);
            await this.enter();
        }
        this.announceLevel();
    }

    private async end(parting: string, tally: string): Promise<void> {
        this.halt();
        if (!this.isLive) kept.set(this.saveKey, null);
        const { title, credits } = this.pak.cover;
        await showCard(title, [`${parting} You have reached the end.`.trim(), tally, credits], "Back to the title");
        this.speaker.setPaused(true);
        this.flash("message", "");
        await this.startAfresh();
        this.showTitle();
    }

    private frame(now: number): void {
        this.frameRequest = requestAnimationFrame((next) => this.frame(next));
        const seconds = Math.max(0, Math.min(0.25, (now - this.lastFrame) / 1000));
        this.lastFrame = now;
        this.controls.turn(seconds);
        for (let tics = this.engine.ticsAfter(seconds); tics > 0 && !this.isLoading; tics--) {
            this.engine.step(this.controls.next());
            this.heed(this.engine.news());
        }
        if (this.isLoading) return;
        if ((this.unsavedSeconds += seconds) > SECONDS_BETWEEN_SAVES) this.save();
        this.speaker.follow(this.engine.voices());
        this.draw();
        // An answer is clicked with the mouse.
        this.controls.lock.setWanted(this.dialogue.choices === 0);
    }

    /** From between the last two tics, unless given a view. */
    draw(view?: View): void {
        if (!this.stage || this.isLoading) return;
        const { engine, controls, renderer } = this;
        // As Atmosphere::drawnSize in core/render/lighting.cpp.
        const { rows } = this.pak.levels[this.level];
        const factor = rows ? Math.max(1, Math.round((innerHeight * devicePixelRatio) / rows)) : 1;
        const scale = (devicePixelRatio / factor) * (element("resolution").valueAsNumber / 100);
        const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(1, Math.ceil(side * scale - 1e-6)));
        const canvas = renderer.domElement;
        if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
        const { eye, hasWeapon, takesCommands } = engine.report();
        controls.isArmed = hasWeapon;
        document.body.classList.toggle("armed", hasWeapon);
        document.body.classList.toggle("commanded", takesCommands);
        this.dialogue.show(engine.screen());
        setText("gauges", engine.gauges().join(" · "));
        this.chart.draw(engine, controls.yaw);
        const own = { eye, yaw: controls.yaw, pitch: controls.pitch, field: element("field").valueAsNumber };
        this.stage.draw(renderer, view ?? own, engine);
    }
}
