// One level in three.js, drawn with the editor's own shaders.
import * as three from "three";

import backdropFragment from "../../../resources/shaders/backdrop.frag";
import backdropVertex from "../../../resources/shaders/backdrop.vert";
import common from "../../../resources/shaders/common.glsl";
import groundFragment from "../../../resources/shaders/ground.frag";
import groundVertex from "../../../resources/shaders/ground.vert";
import modelVertex from "../../../resources/shaders/model.vert";
import shading from "../../../resources/shaders/shading.glsl";
import surfaceFragment from "../../../resources/shaders/surface.frag";
import surfaceVertex from "../../../resources/shaders/surface.vert";
import { type Engine, FLOATS, type Painting, TIC_SECONDS } from "./engine";
import { attach, groundOf, groupByOpacity, LiveVertices, modelOf, surfacesOf, Vertices } from "./geometry";
import type { Level, Pak } from "./pak";

const PRELUDE =
    common.replace(
        /#version.*/,
        "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n#define SHARES_IN_A_TEXTURE",
    ) + shading;
const INSTANCE_LAYOUT = [4, 4, 4, 4, 4];
/** As Atmosphere::kWaterDensity and Renderer::kRipplePeriod. */
const WATER_DENSITY = 1 / 128;
const RIPPLE_PERIOD = 32;
/** As kMostContactShadows. */
const MOST_CONTACTS = 8;
/** As kMostCarriedLamps. */
const MOST_CARRIED = 32;

export interface View {
    eye: number[];
    /** In degrees, as the editor's camera has them. */
    yaw: number;
    pitch: number;
    field: number;
}

type Uniforms = Record<string, three.IUniform>;

export class Stage {
    private readonly scene = new three.Scene();
    private readonly uniforms: Uniforms = {};
    private readonly updates: ((painting: Painting, seconds: number) => void)[] = [];
    private readonly owned: { dispose(): void }[] = [];

    private constructor(
        private readonly pak: Pak,
        private readonly level: Level,
    ) {
        for (const name of ["toClip", "eye", "forward", "right", "up", "seconds", "fullBright"])
            this.uniforms[name] = { value: null };
        for (const [name, value] of Object.entries(level.uniforms)) this.uniforms[name] = { value };
    }

    static async load(pak: Pak, level: Level, progress: (share: number) => void): Promise<Stage> {
        const stage = new Stage(pak, level);
        const steps = [
            () => stage.loadTextures(),
            () => stage.loadBakedLight(),
            () => stage.addSurfaces(),
            () => stage.addGrounds(),
            () => stage.addModels(),
        ];
        for (const [i, step] of steps.entries()) {
            progress(i / steps.length);
            await step();
        }
        stage.addLive();
        const backdrop = new Vertices(3, Uint32Array.of(0, 1, 2), new three.BufferGeometry(), [3]);
        backdrop.put(0, [-1, -1, 0, 3, -1, 0, -1, 3, 0]);
        stage.add(backdrop.geometry, stage.material(backdropVertex, backdropFragment));
        return stage;
    }

    dispose(): void {
        for (const thing of this.owned) thing.dispose();
    }

    private material(vertex: string, fragment: string, more: Uniforms = {}): three.RawShaderMaterial {
        const material = new three.RawShaderMaterial({
            glslVersion: three.GLSL3,
            vertexShader: PRELUDE + vertex,
            fragmentShader: (this.level.lightmap ? "#define BAKED_LIGHT\n" : "") + PRELUDE + fragment,
        });
        material.uniforms = { ...this.uniforms, ...more };
        this.owned.push(material);
        return material;
    }

    private blending({ vertexShader, fragmentShader, glslVersion, uniforms }: three.RawShaderMaterial): three.Material {
        const clear = new three.RawShaderMaterial({ vertexShader, fragmentShader, glslVersion });
        this.owned.push(clear);
        return Object.assign(clear, { uniforms, transparent: true, depthWrite: false });
    }

    /** What is translucent of it is blended over everything else. */
    private add(geometry: three.BufferGeometry, material: three.RawShaderMaterial): three.Mesh {
        const mesh = new three.Mesh<three.BufferGeometry, three.Material | three.Material[]>(geometry, material);
        if (groupByOpacity(geometry)) mesh.material = [material, this.blending(material)];
        mesh.frustumCulled = false;
        this.scene.add(mesh);
        this.owned.push(geometry);
        return mesh;
    }

    private texture(texture: three.Texture, settings: Partial<three.Texture>): three.IUniform {
        this.owned.push(Object.assign(texture, { flipY: false, needsUpdate: true }, settings));
        return { value: texture };
    }

    private async loadTextures(): Promise<void> {
        const { pak, level, uniforms } = this;
        const atlas = await pak.atlas(level.atlas);
        uniforms.atlas = this.texture(new three.Texture(atlas), {
            magFilter: three.NearestFilter,
            minFilter: three.NearestMipmapNearestFilter,
        });
        if (level.palette)
            uniforms.palette = this.texture(new three.Texture(await pak.picture(level.palette)), {
                minFilter: three.NearestFilter,
                generateMipmaps: false,
            });
        uniforms.panorama = { value: level.materials[level.panorama].slice(0, 4) };
        uniforms.lights = this.table(new Float32Array((await pak.inflated(level.lights)).buffer));
        const carried = new Float32Array(16 * MOST_CARRIED);
        Object.assign(uniforms, { carried: { value: carried }, carriedCount: { value: 0 } });
        this.updates.push(({ lamps }) => {
            carried.set(lamps);
            uniforms.carriedCount.value = lamps.length / 16;
        });
    }

    /** For a shader to look up by index, in rows of 1,024 entries. */
    private table(entries: Float32Array): three.IUniform {
        const rows = Math.floor(entries.length / 4096) + 1;
        const table = new Float32Array(4096 * rows);
        table.set(entries);
        return this.texture(new three.DataTexture(table, 1024, rows, three.RGBAFormat, three.FloatType), {});
    }

    private async loadBakedLight(): Promise<void> {
        const { pak, level, uniforms } = this;
        if (!level.lightmap || !level.charts) return;
        uniforms.lightmap = this.texture(new three.Texture(await pak.picture(level.lightmap)), {
            minFilter: three.LinearFilter,
            generateMipmaps: false,
        });
        uniforms.charts = this.table(new Float32Array((await pak.inflated(level.charts)).buffer));
        const shadows = new Float32Array(4 * MOST_CONTACTS);
        Object.assign(uniforms, { dimming: { value: null }, contacts: { value: shadows }, contactCount: { value: 0 } });
        this.updates.push(({ dimming, contacts }) => {
            let table = uniforms.dimming.value as three.DataTexture | null;
            // It grows with the shadow maps of lamps that move.
            if (!table || (table.image.data as Float32Array).length < dimming.length)
                table = uniforms.dimming.value = this.table(dimming).value as three.DataTexture;
            (table.image.data as Float32Array).set(dimming);
            table.needsUpdate = true;
            shadows.set(contacts);
            uniforms.contactCount.value = contacts.length / 4;
        });
    }

    private async addSurfaces(): Promise<void> {
        const material = this.material(surfaceVertex, surfaceFragment);
        this.add(surfacesOf(await this.pak.mesh(this.level.still), this.level).geometry, material);
    }

    private addLive(): void {
        const material = this.material(surfaceVertex, surfaceFragment);
        const [surfaces, sprites] = [0, 1].map(() => {
            const mesh = this.add(new three.BufferGeometry(), material);
            mesh.material = [material, this.blending(material)];
            return new LiveVertices(mesh);
        });
        this.owned.push(surfaces, sprites);
        let revision = -1;
        this.updates.push((painting) => {
            if (revision !== painting.revision) surfaces.set(painting.surfaces);
            revision = painting.revision;
            sprites.set(painting.sprites);
        });
    }

    private async addGrounds(): Promise<void> {
        for (const {
            mesh,
            shares,
            layers,
            frame: [x, y, cell],
        } of this.level.grounds) {
            const map = await this.pak.picture(shares);
            const places = layers.map(([material]) => this.level.materials[material].slice(0, 4));
            const material = this.material(groundVertex, groundFragment, {
                layerPlaces: { value: places.flat() },
                layerMeans: { value: layers.flatMap((layer) => [...layer.slice(3), 0]) },
                layerScales: {
                    value: layers.flatMap(([, width, height], i) => [
                        1 / width,
                        1 / height,
                        Math.log2(places[i][2] / width),
                        0,
                    ]),
                },
                sharesMap: this.texture(new three.Texture(map), {
                    minFilter: three.LinearFilter,
                    generateMipmaps: false,
                }),
                sharesFrame: {
                    value: [
                        1 / cell / map.width,
                        1 / cell / map.height,
                        (0.5 - x / cell) / map.width,
                        (0.5 - y / cell) / map.height,
                    ],
                },
            });
            this.add(groundOf(await this.pak.mesh(mesh)).geometry, material);
        }
    }

    private async addModels(): Promise<void> {
        const material = this.material(modelVertex, surfaceFragment);
        for (const [number, model] of this.level.models.entries()) {
            let instances = new three.InstancedInterleavedBuffer(new Float32Array(), FLOATS);
            const frames = (await Promise.all(model.frames.map((frame) => this.pak.mesh(frame)))).map((whole) => {
                const geometry = new three.InstancedBufferGeometry();
                modelOf(whole, model, this.level, geometry);
                return { geometry, mesh: this.add(geometry, material) };
            });
            this.updates.push((painting, seconds) => {
                const now =
                    model.seconds > 0 ? Math.floor((seconds / model.seconds) * frames.length) % frames.length : 0;
                const own = painting.instances[number];
                frames.forEach(({ mesh }, i) => (mesh.visible = i === now && own.length > 0));
                if (own.length === 0) return;
                if (own.length > instances.array.length) {
                    instances = new three.InstancedInterleavedBuffer(new Float32Array(2 * own.length), FLOATS);
                    for (const { geometry } of frames) {
                        // That also makes three.js forget how many instances it had room for.
                        geometry.dispose();
                        attach(geometry, instances, "i", INSTANCE_LAYOUT);
                    }
                }
                instances.array.set(own);
                instances.needsUpdate = true;
                frames[now].geometry.instanceCount = own.length / FLOATS;
            });
        }
    }

    /** Positions reach the shaders relative to the eye, and the far plane is at infinity, as in the editor. Returns the viewpoint. */
    private aim({ eye, yaw, pitch, field }: View, aspect: number): number[] {
        const [turn, rise] = [yaw, pitch].map(three.MathUtils.degToRad);
        const halfWidth = Math.tan(three.MathUtils.degToRad(field / 2)) * Math.min(1, aspect);
        const forward = new three.Vector3(
            Math.cos(turn) * Math.cos(rise),
            Math.sin(turn) * Math.cos(rise),
            Math.sin(rise),
        );
        const right = new three.Vector3(Math.sin(turn), -Math.cos(turn), 0);
        const up = right.clone().cross(forward);
        const rows = [
            right.clone().divideScalar(halfWidth),
            up.clone().multiplyScalar(aspect / halfWidth),
            forward,
            forward,
        ];
        const near = 2;
        this.uniforms.toClip.value = new three.Matrix4()
            .fromArray(rows.flatMap((row, i) => [...row, i === 2 ? -2 * near : 0]))
            .transpose();
        this.uniforms.eye.value = eye;
        this.uniforms.forward.value = forward;
        this.uniforms.right.value = right.multiplyScalar(halfWidth);
        this.uniforms.up.value = up.multiplyScalar(halfWidth / aspect);
        return [...eye, ...forward, ...right, ...up];
    }

    draw(renderer: three.WebGLRenderer, view: View, engine: Engine): void {
        const report = engine.report();
        const seconds = report.tic * TIC_SECONDS;
        const painting = engine.paint(this.aim(view, renderer.domElement.width / renderer.domElement.height));
        for (const update of this.updates) update(painting, seconds);
        this.uniforms.fullBright.value = Number(report.isFullyLit);
        this.uniforms.seconds.value = seconds % RIPPLE_PERIOD;
        const water = [16, 8, 0].map((shift) => ((report.water >> shift) & 255) / 255);
        this.uniforms.fog.value = report.water < 0 ? this.level.uniforms.fog : [...water, WATER_DENSITY];
        this.uniforms.horizon.value = report.water < 0 ? this.level.uniforms.horizon : water;
        renderer.render(this.scene, new three.Camera());
    }
}
