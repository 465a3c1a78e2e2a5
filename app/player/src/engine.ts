// core/sim, compiled to WebAssembly; app/engine/engine.cpp is the other side.
import wasm from "engine.wasm";

import type { Level, Pak } from "./pak";

export const STEP_SECONDS = 1 / 64;
export const EventKind = { said: 0, lacked: 1, took: 2, teleported: 3, exited: 4 } as const;

/** East, north, where the player faces, jump, use, how steeply it swims up. */
export type Input = [number, number, number, number, number, number, number];

export interface Report {
    feet: number[];
    eye: number[];
    movers: number;
    /** The colour of the water that the eye is in, as 0xRRGGBB; negative out of it. */
    water: number;
    /** A kind and a subject for each. */
    events: number[];
    thrown: number[];
    spent: number[];
}

interface Exports {
    memory: WebAssembly.Memory;
    _initialize(): void;
    engineInbox(size: number): number;
    engineLoad(): number;
    engineShape(shape: number, indices: number, corners: number): void;
    engineBegin(resuming: number): void;
    engineStep(...input: Input): void;
    engineReport(): number;
    engineShifts(): number;
    engineType(): void;
    engineScreen(): number;
}

export class Engine {
    private sectorCount = 0;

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

    /** Unpacks the level, and returns what begins it. With `resuming`, the player stays where it is. */
    async prepare(pak: Pak, level: Level): Promise<(resuming: boolean) => void> {
        const world = await pak.inflated(level.world);
        const solids = level.models.filter((model) => model.shape >= 0);
        const meshes = await Promise.all(solids.map((model) => pak.mesh(model.frames[0])));
        return (resuming) => {
            this.send(world);
            if (!this.wasm.engineLoad()) throw new Error("The game is damaged.");
            meshes.forEach(({ columns, values, indices }, i) => {
                const corners = Uint16Array.from(values.filter((_, place) => place % columns < 3));
                this.send(indices, corners);
                this.wasm.engineShape(solids[i].shape, indices.length, corners.length / 3);
            });
            this.wasm.engineBegin(Number(resuming));
            this.sectorCount = level.sectorCount;
        };
    }

    step(input: Input): Report {
        this.wasm.engineStep(...input);
        return this.report();
    }

    report(): Report {
        const address = this.wasm.engineReport() >>> 0;
        const numbers = new Float64Array(this.wasm.memory.buffer, address);
        const [x, y, z, eye, movers, water] = numbers;
        let at = 6;
        const list = (): number[] => Array.from(numbers.subarray(at + 1, (at += numbers[at] + 1)));
        return { feet: [x, y, z], eye: [x, y, eye], movers, water, events: list(), thrown: list(), spent: list() };
    }

    /** A command, or the number of a choice. It is carried out in the next step. */
    type(command: string): void {
        this.send(new TextEncoder().encode(command));
        this.wasm.engineType();
    }

    /** What the player is being told: lines, of which those that begin with a tab are choices. */
    screen(): string {
        const address = this.wasm.engineScreen() >>> 0;
        const bytes = new Uint8Array(this.wasm.memory.buffer, address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** How far each floor and ceiling has moved. Good until the next call. */
    shifts(): Float64Array {
        return new Float64Array(this.wasm.memory.buffer, this.wasm.engineShifts() >>> 0, 2 * this.sectorCount);
    }
}
