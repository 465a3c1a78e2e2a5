// core/sim, compiled to WebAssembly; app/engine/engine.cpp is the other side.
import wasm from "engine.wasm";

import type { Level, Pak } from "./pak";

export const TIC_SECONDS = 1 / 35;
/** In a vertex, and in a model's instance: see core/sim/scenery.h. */
export const FLOATS = 20;

/** East, north, where the player faces, jump, use, how steeply it swims up, fire, the view's rise, a weapon's key. */
export type Input = [number, number, number, number, number, number, number, number, number, number];

/** In place of a weapon's key, it takes each weapon in turn. */
export const ANOTHER_WEAPON = -1;

export interface Report {
    feet: number[];
    /** Between the last two tics. */
    eye: number[];
    /** In degrees. */
    yaw: number;
    health: number;
    /** The colour of the water that the eye is in, as 0xRRGGBB; negative out of it. */
    water: number;
    tic: number;
    isFullyLit: boolean;
    hasWeapon: boolean;
    /** Some script answers a typed command. */
    takesCommands: boolean;
    /** The exit that has been taken leads to a level of its own choice. */
    exitNamesLevel: boolean;
}

/** What has happened since this was last asked for. */
export interface News {
    hasExited: boolean;
    /** The player has been turned, and faces as the report says. */
    hasTurned: boolean;
    hasPassedCheckpoint: boolean;

    said: string;
}

export interface Drawing {
    vertices: Float32Array;
    indices: Uint32Array;
    translucent: Uint32Array;
}

/** All that moves, as the engine has laid it out. Good until the engine's next call. */
export interface Painting {
    /** Different after each change to the surfaces. */
    revision: number;
    surfaces: Drawing;
    sprites: Drawing;
    /** By model. */
    instances: Float32Array[];
    /** Four numbers for each of the lightmap's styles, and for each contact shadow. */
    dimming: Float32Array;
    contacts: Float32Array;
    /** Twelve for each lamp that moves. */
    lamps: Float32Array;
}

/** Something to be heard: see core/sim/sounds.h. */
export interface Voice {
    id: number;
    sound: number;
    kind: "once" | "loop" | "music";
    left: number;
    right: number;
}

interface Exports {
    memory: WebAssembly.Memory;
    _initialize(): void;
    engineInbox(size: number): number;
    engineLoad(worldSize: number): number;
    engineShape(shape: number, indices: number, corners: number): void;
    engineBegin(resuming: number): void;
    engineTics(seconds: number): number;
    engineStep(...input: Input): void;
    engineReport(): number;
    engineNews(): number;
    enginePaint(): number;
    engineGauges(): number;
    engineVoices(): number;
    engineType(): void;
    engineScreen(): number;
    engineStartGame(namesSize: number): number;
    engineLevel(): number;
    engineLeave(): number;
    engineRestartLevel(): void;
    engineSave(noting: number): number;
    engineInventory(): number;
    engineTally(): number;
    engineParting(): number;
    engineMap(): number;
}

export class Engine {
    private constructor(private readonly wasm: Exports) {}

    static async start(): Promise<Engine> {
        // The C library may ask for a system to complain to, which it gets only when it is about to give up anyway.
        const system = new Proxy({}, { get: () => () => 0 });
        const { instance } = await WebAssembly.instantiate(wasm, { wasi_snapshot_preview1: system });
        const exports = instance.exports as unknown as Exports;
        exports._initialize();
        return new Engine(exports);
    }

    private send(...parts: ArrayBufferView[]): void {
        let at = this.wasm.engineInbox(parts.reduce((sum, part) => sum + part.byteLength, 0)) >>> 0;
        for (const part of parts) {
            new Uint8Array(this.wasm.memory.buffer).set(
                new Uint8Array(part.buffer, part.byteOffset, part.byteLength),
                at,
            );
            at += part.byteLength;
        }
    }

    /** Returns whether the save has been taken up. Otherwise a new game has begun. */
    startGame(pak: Pak, save: string): boolean {
        const names = new TextEncoder().encode(pak.levels.map((level) => level.name).join("\n"));
        this.send(names, new TextEncoder().encode(save));
        return this.wasm.engineStartGame(names.length) !== 0;
    }

    /** The one that the game has come to, which is to be loaded. */
    level(): number {
        return this.wasm.engineLevel();
    }

    /** Takes the exit that the player has come to. Returns false when that ends the game. */
    leave(): boolean {
        return this.wasm.engineLeave() !== 0;
    }

    restartLevel(): void {
        this.wasm.engineRestartLevel();
    }

    /** With `noting`, as far as the player has come in the level that is loaded. */
    save(noting: boolean): string {
        return this.textAt(this.wasm.engineSave(Number(noting)));
    }

    /** Unpacks the level, and returns what begins it. With `resuming`, the player stays where it is. */
    async prepare(pak: Pak, level: Level): Promise<(resuming: boolean) => void> {
        const [world, scenery] = await Promise.all([pak.inflated(level.world), pak.inflated(level.scenery)]);
        const solids = level.models.filter((model) => model.shape >= 0);
        const meshes = await Promise.all(solids.map((model) => pak.mesh(model.frames[0])));
        return (resuming) => {
            this.send(world, scenery);
            if (!this.wasm.engineLoad(world.length)) throw new Error("The game is damaged.");
            meshes.forEach(({ columns, values, indices }, i) => {
                const corners = Uint16Array.from(values.filter((_, place) => place % columns < 3));
                this.send(indices, corners);
                this.wasm.engineShape(solids[i].shape, indices.length, corners.length / 3);
            });
            this.send(Float32Array.from(level.pictures.flatMap((material) => level.materials[material].slice(0, 4))));
            this.wasm.engineBegin(Number(resuming));
        };
    }

    /** Lets that much time pass, and returns how many tics are due. */
    ticsAfter(seconds: number): number {
        return this.wasm.engineTics(seconds);
    }

    step(input: Input): void {
        this.wasm.engineStep(...input);
    }

    private numbersAt(address: number): Float64Array {
        return new Float64Array(this.wasm.memory.buffer, address >>> 0);
    }

    private textAt(address: number): string {
        const bytes = new Uint8Array(this.wasm.memory.buffer, address >>> 0);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    private linesAt(address: number): string[] {
        return this.textAt(address).split("\n").slice(0, -1);
    }

    report(): Report {
        const numbers = Array.from(this.numbersAt(this.wasm.engineReport()).subarray(0, 15));
        const [east, north, health, water, tic, isFullyLit, hasWeapon, takesCommands, exitNamesLevel] =
            numbers.slice(6);
        const yaw = (Math.atan2(north, east) * 180) / Math.PI;
        return {
            feet: numbers.slice(0, 3),
            eye: numbers.slice(3, 6),
            yaw,
            health,
            water,
            tic,
            isFullyLit: isFullyLit > 0,
            hasWeapon: hasWeapon > 0,
            takesCommands: takesCommands > 0,
            exitNamesLevel: exitNamesLevel > 0,
        };
    }

    news(): News {
        const [hasExited, hasTurned, hasPassedCheckpoint, said] = this.numbersAt(this.wasm.engineNews());
        return {
            hasExited: hasExited > 0,
            hasTurned: hasTurned > 0,
            hasPassedCheckpoint: hasPassedCheckpoint > 0,
            said: this.textAt(said),
        };
    }

    /** The viewpoint is the eye, and the ways forwards, to the picture's right edge and to its top. */
    paint(viewpoint: number[]): Painting {
        this.send(Float64Array.from(viewpoint));
        const numbers = this.numbersAt(this.wasm.enginePaint());
        const { buffer } = this.wasm.memory;
        let at = 1;
        const floats = (): Float32Array => new Float32Array(buffer, numbers[at++], FLOATS * numbers[at++]);
        const indices = (): Uint32Array => new Uint32Array(buffer, numbers[at++], numbers[at++]);
        const drawing = (): Drawing => ({ vertices: floats(), indices: indices(), translucent: indices() });
        const [surfaces, sprites] = [drawing(), drawing()];
        const instances = Array.from({ length: numbers[at++] }, floats);
        const list = (): Float32Array => Float32Array.from({ length: numbers[at++] }, () => numbers[at++]);
        return { revision: numbers[0], surfaces, sprites, instances, dimming: list(), contacts: list(), lamps: list() };
    }

    voices(): Voice[] {
        const numbers = this.numbersAt(this.wasm.engineVoices());
        return Array.from({ length: numbers[0] }, (_, i) => {
            const [id, sound, kind, left, right] = numbers.subarray(1 + 5 * i, 6 + 5 * i);
            return { id, sound, kind: (["once", "loop", "music"] as const)[kind], left, right };
        });
    }

    /** A command, or the number of a choice. It is carried out in the next step. */
    type(command: string): void {
        this.send(new TextEncoder().encode(command));
        this.wasm.engineType();
    }

    /** What the player is being told: lines, of which those that begin with a tab are choices. */
    screen(): string[] {
        return this.linesAt(this.wasm.engineScreen());
    }

    /** Health, ammunition and the like, a line each. */
    gauges(): string[] {
        return this.linesAt(this.wasm.engineGauges());
    }

    inventory(): string[] {
        return this.linesAt(this.wasm.engineInventory());
    }

    /** How the player has done in the level; nothing for one without enemies or secrets. */
    tally(): string[] {
        return this.linesAt(this.wasm.engineTally());
    }

    /** The message of the exit that has been taken. */
    parting(): string {
        return this.textAt(this.wasm.engineParting()).trim();
    }

    /** The walls that have been seen, each as its two ends and its kind. Good until the engine's next call. */
    map(): Float64Array[] {
        const numbers = this.numbersAt(this.wasm.engineMap());
        return Array.from({ length: numbers[0] }, (_, i) => numbers.subarray(1 + 5 * i, 6 + 5 * i));
    }
}
