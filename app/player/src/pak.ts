// Reads a .merlonpak; docs/publishing.md describes it.
import { MeshoptDecoder } from "three/examples/jsm/libs/meshopt_decoder.module.js";

/** An offset into the file's body, and a length. */
export type Span = [number, number];

export interface PackedMesh {
    columns: number;
    vertexCount: number;
    indexCount: number;
    vertices: Span;
    indices: Span;
}

export interface WholeMesh {
    columns: number;
    values: Int32Array;
    indices: Uint32Array;
}

/** All of a game but its levels. */
export interface Cover {
    title: string;
    picture: Span | null;
    introduction: string;
    credits: string;
}

export interface Level {
    /** What exits and saves call it. */
    name: string;
    /** What the player is told that it is called. */
    title: string;
    world: Span;
    scenery: Span;
    /** The material of each of the scenery's pictures. */
    pictures: number[];
    still: PackedMesh;
    grounds: { mesh: PackedMesh; shares: Span; layers: number[][]; frame: number[] }[];
    models: {
        frames: PackedMesh[];
        seconds: number;
        faceted: boolean;
        lattice: number[];
        shape: number;
    }[];
    /** Each of the cast's as a WAV or Ogg file, or null for one that is never heard. */
    sounds: (Span | null)[];
    uniforms: Record<string, number | number[]>;
    panorama: number;
    lights: Span;
    /** Baked light: a PNG of its texels, and the table that finds them. */
    lightmap?: Span;
    charts?: Span;
    /** A place in the atlas, and a look. */
    materials: number[][];
    /** Each cell is a texture's left, its top and its picture. */
    atlas: { width: number; height: number; cells: [number, number, Span][] };
    /** The colours of the level's palette that stand for every other. */
    palette?: Span;
    /** Of pixels in the picture. */
    rows?: number;
}

export class Pak {
    readonly cover: Cover;
    readonly levels: Level[];
    private readonly body: Uint8Array<ArrayBuffer>;

    constructor(bytes: Uint8Array<ArrayBuffer>) {
        const text = new TextDecoder();
        const header = new DataView(bytes.buffer, bytes.byteOffset);
        if (text.decode(bytes.subarray(0, 8)) !== "MERLONPK") throw new Error("This is not a Merlon game.");
        if (header.getUint32(8, true) !== 10) throw new Error("This game was made for another version of the player.");
        const end = 16 + header.getUint32(12, true);
        const index = JSON.parse(text.decode(bytes.subarray(16, end))) as Cover & { levels: Level[] };
        this.cover = index;
        this.levels = index.levels;
        this.body = bytes.subarray(end);
    }

    blob([offset, length]: Span): Blob {
        return new Blob([this.body.subarray(offset, offset + length)]);
    }

    async inflated(span: Span): Promise<Uint8Array<ArrayBuffer>> {
        const stream = this.blob(span).stream().pipeThrough(new DecompressionStream("deflate"));
        return new Uint8Array(await new Response(stream).arrayBuffer());
    }

    picture(span: Span): Promise<ImageBitmap> {
        return createImageBitmap(this.blob(span), { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    }

    /** Puts a level's textures together, as core/render/atlas.cpp does. */
    async atlas({ width, height, cells }: Level["atlas"]): Promise<ImageBitmap> {
        // Each repeats up to the next multiple of this, so that its mipmaps take in none of its neighbour.
        const ALIGNMENT = 16;
        const canvas = new OffscreenCanvas(width, height);
        const pen = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
        const pictures = await Promise.all(cells.map(([, , span]) => this.picture(span)));
        pictures.forEach((picture, i) => {
            const [wide, tall] = [picture.width, picture.height].map((side) => Math.ceil(side / ALIGNMENT) * ALIGNMENT);
            pen.setTransform(1, 0, 0, 1, cells[i][0], cells[i][1]);
            pen.fillStyle = pen.createPattern(picture, "repeat") as CanvasPattern;
            pen.fillRect(0, 0, wide, tall);
            picture.close();
        });
        return canvas.transferToImageBitmap();
    }

    async mesh({ columns, vertexCount, indexCount, vertices, indices }: PackedMesh): Promise<WholeMesh> {
        const mesh = { columns, values: new Int32Array(columns * vertexCount), indices: new Uint32Array(indexCount) };
        if (indexCount === 0) return mesh;
        const [packedVertices, packedIndices] = await Promise.all([
            this.inflated(vertices),
            this.inflated(indices),
            MeshoptDecoder.ready,
        ]);
        MeshoptDecoder.decodeVertexBuffer(new Uint8Array(mesh.values.buffer), vertexCount, 4 * columns, packedVertices);
        MeshoptDecoder.decodeIndexBuffer(new Uint8Array(mesh.indices.buffer), indexCount, 4, packedIndices);
        return mesh;
    }
}
