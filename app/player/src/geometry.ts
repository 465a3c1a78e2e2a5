// Vertex arrays, laid out as the editor's shaders in resources/shaders read them.
import { BufferGeometry, BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute } from "three";

import type { Level, Prop, WholeMesh } from "./pak";

const STEPS_TO_A_UNIT = 64;
const STEPS_TO_A_REPEAT = 4096;
const SURFACE_LAYOUT = [3, 2, 4, 4, 3, 3];
const SURFACE_FLOATS = 19;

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
        geometry.setIndex(new BufferAttribute(indices, 1));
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
        ]);
    }
    return vertices;
}

/** Puts the moving mesh where its floors and ceilings are, and shows the switches that are thrown. */
export function moveSurfaces(
    vertices: Vertices,
    mesh: WholeMesh,
    level: Level,
    shifts: Float64Array,
    thrown: number[],
): void {
    const { floats } = vertices;
    for (let i = 0; i < countOf(mesh); i++) {
        const [, , z, , v, material, , , follows, pegged, perUnit, above, wall, thrownMaterial] = rowOf(mesh, i);
        const rest = z / STEPS_TO_A_UNIT;
        const height = Math.max(
            rest + (follows < 0 ? 0 : shifts[follows]),
            above < 0 ? -Infinity : floats[above * SURFACE_FLOATS + 2],
        );
        floats[i * SURFACE_FLOATS + 2] = height;
        floats[i * SURFACE_FLOATS + 4] =
            v / STEPS_TO_A_REPEAT + (((pegged < 0 ? 0 : shifts[pegged]) + rest - height) * perUnit) / 2 ** 20;
        if (wall >= 0)
            floats.set(
                lookOf(level.materials[thrown.includes(wall) ? thrownMaterial : material]),
                i * SURFACE_FLOATS + 5,
            );
    }
    vertices.buffer.needsUpdate = true;
}

export function groundOf(mesh: WholeMesh): Vertices {
    const vertices = new Vertices(countOf(mesh), mesh.indices, new BufferGeometry(), [3, 3, 4, 2]);
    for (let i = 0; i < countOf(mesh); i++) {
        const row = rowOf(mesh, i);
        vertices.put(i, [...placeOf(row), ...normalOf(row[3]), 0, 0, 0, 0, ...exposureOf(row[4])]);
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

/** The four corners of a sprite as the eye sees it, as `Prop::billboard` in core/scene has them. */
export function putSprite(
    vertices: Vertices,
    first: number,
    prop: Prop,
    views: number[][],
    level: Level,
    eye: number[],
    lift: number,
): void {
    const column = (i: number): number[] => [prop.rows[i], prop.rows[i + 4], prop.rows[i + 8]];
    const place = column(3);
    place[2] += lift;
    const [east, north, above] = eye.map((along, axis) => along - place[axis]);
    const bearing = Math.atan2(north, east);
    const facing = Math.atan2(prop.rows[4], prop.rows[0]);
    const [material, left, bottom, width, height, flipped] = views[Math.round((bearing - facing) / (Math.PI / 4)) & 7];
    const lean = Math.max(0, Math.atan2(above, Math.hypot(east, north)) - (35 * Math.PI) / 180);
    const [deep, wide, tall] = [0, 1, 2].map((i) => Math.hypot(...column(i)));
    const aside = prop.decal ? column(1) : [-Math.sin(bearing) * wide, Math.cos(bearing) * wide, 0];
    const up = prop.decal
        ? column(2)
        : [
              -Math.sin(lean) * Math.cos(bearing) * tall,
              -Math.sin(lean) * Math.sin(bearing) * tall,
              Math.cos(lean) * tall,
          ];
    const normal = column(0).map((along) => (prop.decal ? along / deep : 0));
    const inside = !prop.decal && Math.hypot(east, north) < 12 && above > 0 && above < (bottom + height + 8) * tall;
    for (let i = 0; i < 4; i++) {
        const right = Number(!inside && (i === 1 || i === 2));
        const corner = place.map(
            (along, axis) => along + aside[axis] * (left + right * width) + up[axis] * (bottom + (i < 2 ? 0 : height)),
        );
        const look = lookOf(level.materials[material], prop.look.slice(0, 3));
        vertices.put(first + i, [
            ...corner,
            right === flipped ? 0.001 : 0.999,
            i < 2 ? 0.999 : 0.001,
            ...look,
            ...normal,
            ...prop.look.slice(3),
        ]);
    }
}
