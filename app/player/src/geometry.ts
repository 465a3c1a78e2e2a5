// Vertex arrays, laid out as the editor's shaders in resources/shaders read them.
import { BufferGeometry, BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute, type Mesh } from "three";

import { type Drawing, FLOATS } from "./engine";
import type { Level, WholeMesh } from "./pak";

const STEPS_TO_A_UNIT = 64;
const STEPS_TO_A_REPEAT = 4096;
const SURFACE_LAYOUT = [3, 2, 4, 4, 3, 4];

export function attach(geometry: BufferGeometry, buffer: InterleavedBuffer, prefix: string, sizes: number[]): void {
    let offset = 0;
    sizes.forEach((size, i) => {
        geometry.setAttribute(`${prefix}${i}`, new InterleavedBufferAttribute(buffer, size, offset));
        offset += size;
    });
}

/** Where some triangles are translucent, makes two groups: first the others, then those. Returns whether it has. */
export function groupByOpacity(geometry: BufferGeometry): boolean {
    const { index } = geometry;
    const shades = geometry.hasAttribute("a4") ? geometry.getAttribute("a3") : undefined;
    if (!index || !shades) return false;
    const isClear = (vertex: number): boolean => shades.getW(vertex) % 1 !== 0;
    const clear = index.array.filter(isClear);
    if (clear.length === 0) return false;
    const opaque = index.array.filter((vertex) => !isClear(vertex));
    index.array.set(opaque);
    index.array.set(clear, opaque.length);
    geometry.addGroup(0, opaque.length, 0);
    geometry.addGroup(opaque.length, clear.length, 1);
    return true;
}

/** Vertices, and the geometry that draws them. */
export class Vertices {
    readonly floats: Float32Array;
    readonly buffer: InterleavedBuffer;
    readonly indices: BufferAttribute;

    constructor(
        count: number,
        indices: Uint32Array,
        readonly geometry = new BufferGeometry(),
        layout = SURFACE_LAYOUT,
    ) {
        const stride = layout.reduce((sum, size) => sum + size);
        this.floats = new Float32Array(count * stride);
        this.buffer = new InterleavedBuffer(this.floats, stride);
        attach(geometry, this.buffer, "a", layout);
        this.indices = new BufferAttribute(indices, 1);
        geometry.setIndex(this.indices);
    }

    put(index: number, floats: number[]): void {
        this.floats.set(floats, index * this.buffer.stride);
    }
}

const countOf = (mesh: WholeMesh): number => mesh.values.length / mesh.columns;
const rowOf = (mesh: WholeMesh, index: number): Int32Array =>
    mesh.values.subarray(index * mesh.columns, (index + 1) * mesh.columns);
const normalOf = (packed: number): number[] => [24, 16, 8].map((shift) => ((packed << shift) >> 24) / 127);
const placeOf = (row: Int32Array): number[] => [
    row[0] / STEPS_TO_A_UNIT,
    row[1] / STEPS_TO_A_UNIT,
    row[2] / STEPS_TO_A_UNIT,
];
const exposureOf = (packed: number): number[] => [0.12 + 0.88 * ((packed & 255) / 255) ** 1.5, packed >>> 8];
const lookOf = ([x, y, width, height, look, ...own]: number[], tint = own): number[] => [
    x,
    y,
    width,
    height,
    ...tint,
    look,
];

export function surfacesOf(mesh: WholeMesh, level: Level): Vertices {
    const vertices = new Vertices(countOf(mesh), mesh.indices);
    for (let i = 0; i < countOf(mesh); i++) {
        const row = rowOf(mesh, i);
        const coordinates = [row[3] / STEPS_TO_A_REPEAT, row[4] / STEPS_TO_A_REPEAT];
        vertices.put(i, [
            ...placeOf(row),
            ...coordinates,
            ...lookOf(level.materials[row[5]]),
            ...normalOf(row[6]),
            ...exposureOf(row[7]),
            1,
            row[8],
        ]);
    }
    return vertices;
}

/** Draws what the engine paints. Its buffers grow as they must. */
export class LiveVertices {
    private vertices = new Vertices(0, new Uint32Array());

    /** The mesh has two materials: an opaque one, and one that blends. */
    constructor(private readonly mesh: Mesh) {}

    set({ vertices, indices, translucent }: Drawing): void {
        const count = indices.length + translucent.length;
        if (vertices.length > this.vertices.floats.length || count > this.vertices.indices.count) {
            this.dispose();
            this.vertices = new Vertices((2 * vertices.length) / FLOATS, new Uint32Array(2 * count));
            this.mesh.geometry = this.vertices.geometry;
        }
        const { floats, buffer, geometry, indices: index } = this.vertices;
        floats.set(vertices);
        index.array.set(indices);
        index.array.set(translucent, indices.length);
        buffer.addUpdateRange(0, vertices.length);
        index.addUpdateRange(0, count);
        buffer.needsUpdate = index.needsUpdate = true;
        geometry.clearGroups();
        geometry.addGroup(0, indices.length, 0);
        geometry.addGroup(indices.length, translucent.length, 1);
        this.mesh.visible = count > 0;
    }

    dispose(): void {
        this.vertices.geometry.dispose();
    }
}

export function groundOf(mesh: WholeMesh): Vertices {
    const vertices = new Vertices(countOf(mesh), mesh.indices, new BufferGeometry(), [3, 3, 4, 3]);
    for (let i = 0; i < countOf(mesh); i++) {
        const row = rowOf(mesh, i);
        vertices.put(i, [...placeOf(row), ...normalOf(row[3]), 0, 0, 0, 0, ...exposureOf(row[4]), row[5]]);
    }
    return vertices;
}

/** A faceted model gets three vertices for each triangle, with that triangle's normal. */
export function modelOf(
    mesh: WholeMesh,
    model: Level["models"][number],
    level: Level,
    geometry: BufferGeometry,
): Vertices {
    const { faceted, lattice } = model;
    const count = faceted ? mesh.indices.length : countOf(mesh);
    const vertices = new Vertices(count, faceted ? mesh.indices.map((_, i) => i) : mesh.indices, geometry);
    const rowAt = (i: number): Int32Array => rowOf(mesh, faceted ? mesh.indices[i] : i);
    const cornerAt = (i: number): number[] =>
        [0, 1, 2].map((axis) => lattice[axis] + rowAt(i)[axis] * lattice[axis + 3]);
    let normal = [0, 0, 1];
    for (let i = 0; i < count; i++) {
        const row = rowAt(i);
        if (!faceted) {
            normal = normalOf(row[6]);
        } else if (i % 3 === 0) {
            const [a, b, c] = [cornerAt(i), cornerAt(i + 1), cornerAt(i + 2)];
            normal = [
                [1, 2],
                [2, 0],
                [0, 1],
            ].map(([p, q]) => (b[p] - a[p]) * (c[q] - a[q]) - (b[q] - a[q]) * (c[p] - a[p]));
        }
        const colour = [16, 8, 0].map((shift) => ((row[7] >> shift) & 255) / 255);
        vertices.put(i, [
            ...cornerAt(i),
            row[3] / STEPS_TO_A_REPEAT,
            row[4] / STEPS_TO_A_REPEAT,
            ...lookOf(level.materials[row[5]], colour),
            ...normal,
        ]);
    }
    return vertices;
}
