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
import type { Report } from "./engine";
import { attach, groundOf, groupByOpacity, modelOf, moveSurfaces, putSprite, surfacesOf, Vertices } from "./geometry";
import type { Level, Pak, Prop } from "./pak";

const PRELUDE =
    common.replace(
        /#version.*/,
        "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n#define SHARES_IN_A_TEXTURE",
    ) + shading;
const INSTANCE_LAYOUT = [4, 4, 4, 3, 4];
/** As Atmosphere::kWaterDensity and Renderer::kRipplePeriod. */
const WATER_DENSITY = 1 / 128;
const RIPPLE_PERIOD = 32;

export interface View {
    eye: number[];
    /** In degrees, as the editor's camera has them. */
    yaw: number;
    pitch: number;
    field: number;
}

/** What a part of the stage may change with. */
interface Moment {
    eye: number[];
    seconds: number;
    shifts: Float64Array;
    report: Report;
    /** Whether a floor, a switch or a pick-up may have changed. */
    changed: boolean;
}

type Uniforms = Record<string, three.IUniform>;

export class Stage {
    private readonly scene = new three.Scene();
    private readonly uniforms: Uniforms = {};
    private readonly updates: ((moment: Moment) => void)[] = [];
    private readonly owned: { dispose(): void }[] = [];
    private shown = "";

    private constructor(
        private readonly pak: Pak,
        private readonly level: Level,
    ) {
        for (const name of ["toClip", "eye", "forward", "right", "up", "seconds"]) this.uniforms[name] = { value: null };
        for (const [name, value] of Object.entries(level.uniforms)) this.uniforms[name] = { value };
    }

    static async load(pak: Pak, level: Level, progress: (share: number) => void): Promise<Stage> {
        const stage = new Stage(pak, level);
        const props = JSON.parse(new TextDecoder().decode(await pak.inflated(level.props))) as Prop[];
        const steps = [
            () => stage.loadTextures(),
            () => stage.addSurfaces(),
            () => stage.addGrounds(),
            () => stage.addModels(props),
        ];
        for (const [i, step] of steps.entries()) {
            progress(i / steps.length);
            await step();
        }
        stage.addSprites(props.filter((prop) => prop.sprite !== undefined));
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
            fragmentShader: PRELUDE + fragment,
        });
        material.uniforms = { ...this.uniforms, ...more };
        this.owned.push(material);
        return material;
    }

    /** What is translucent of it is blended over everything else. */
    private add(geometry: three.BufferGeometry, material: three.RawShaderMaterial): three.Mesh {
        const mesh = new three.Mesh<three.BufferGeometry, three.Material | three.Material[]>(geometry, material);
        if (groupByOpacity(geometry)) {
            const { vertexShader, fragmentShader, glslVersion, uniforms } = material;
            const clear = new three.RawShaderMaterial({ vertexShader, fragmentShader, glslVersion });
            mesh.material = [material, Object.assign(clear, { uniforms, transparent: true, depthWrite: false })];
            this.owned.push(clear);
        }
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
        const atlas = await pak.picture(level.atlas);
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
        const entries = new Float32Array((await pak.inflated(level.lights)).buffer);
        const rows = Math.floor(entries.length / 4096) + 1;
        const table = new Float32Array(4096 * rows);
        table.set(entries);
        uniforms.lights = this.texture(new three.DataTexture(table, 1024, rows, three.RGBAFormat, three.FloatType), {});
    }

    private async addSurfaces(): Promise<void> {
        const material = this.material(surfaceVertex, surfaceFragment);
        this.add(surfacesOf(await this.pak.mesh(this.level.still), this.level).geometry, material);
        const mesh = await this.pak.mesh(this.level.moving);
        const moving = surfacesOf(mesh, this.level);
        this.add(moving.geometry, material);
        this.updates.push(({ shifts, report, changed }) => {
            if (changed) moveSurfaces(moving, mesh, this.level, shifts, report.thrown);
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

    private async addModels(props: Prop[]): Promise<void> {
        const material = this.material(modelVertex, surfaceFragment);
        for (const [number, model] of this.level.models.entries()) {
            const own = props.filter((prop) => prop.model === number);
            const instances = new three.InstancedInterleavedBuffer(new Float32Array(19 * own.length), 19);
            const frames = (await Promise.all(model.frames.map((frame) => this.pak.mesh(frame)))).map((whole) => {
                const geometry = new three.InstancedBufferGeometry();
                modelOf(whole, model, this.level, geometry);
                attach(geometry, instances, "i", INSTANCE_LAYOUT);
                return { geometry, mesh: this.add(geometry, material) };
            });
            this.updates.push(({ seconds, shifts, report, changed }) => {
                const now =
                    model.seconds > 0 ? Math.floor((seconds / model.seconds) * frames.length) % frames.length : 0;
                frames.forEach(({ mesh }, i) => (mesh.visible = i === now));
                if (!changed) return;
                const left = own.filter(({ ties }) => !report.spent.includes(ties[1]));
                left.forEach(({ rows, look, ties: [floor] }, i) => {
                    instances.array.set(
                        [...rows.slice(0, 11), rows[11] + (floor < 0 ? 0 : shifts[floor]), ...look, 0],
                        19 * i,
                    );
                });
                instances.needsUpdate = true;
                for (const { geometry } of frames) geometry.instanceCount = left.length;
            });
        }
    }

    private addSprites(props: Prop[]): void {
        const indices = Uint32Array.from(props.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)));
        const vertices = new Vertices(4 * props.length, indices);
        this.add(vertices.geometry, this.material(surfaceVertex, surfaceFragment));
        this.updates.push(({ eye, shifts, report }) => {
            const left = props.filter(({ ties }) => !report.spent.includes(ties[1]));
            left.forEach((prop, i) => {
                putSprite(
                    vertices,
                    4 * i,
                    prop,
                    this.level.sprites[prop.sprite ?? 0],
                    this.level,
                    eye,
                    prop.ties[0] < 0 ? 0 : shifts[prop.ties[0]],
                );
            });
            vertices.geometry.setDrawRange(0, 6 * left.length);
            vertices.buffer.needsUpdate = true;
        });
    }

    /** Positions reach the shaders relative to the eye, and the far plane is at infinity, as in the editor. */
    private aim({ eye, yaw, pitch, field }: View, aspect: number): void {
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
    }

    draw(renderer: three.WebGLRenderer, view: View, seconds: number, shifts: Float64Array, report: Report): void {
        const state = JSON.stringify([
            report.thrown,
            report.spent,
            shifts.reduce((sum, shift, i) => sum + shift * (i + 1), 0),
        ]);
        const changed = state !== this.shown || report.movers > 0;
        this.shown = state;
        for (const update of this.updates) update({ eye: view.eye, seconds, shifts, report, changed });
        this.uniforms.seconds.value = seconds % RIPPLE_PERIOD;
        const water = [16, 8, 0].map((shift) => ((report.water >> shift) & 255) / 255);
        this.uniforms.fog.value = report.water < 0 ? this.level.uniforms.fog : [...water, WATER_DENSITY];
        this.uniforms.horizon.value = report.water < 0 ? this.level.uniforms.horizon : water;
        this.aim(view, renderer.domElement.width / renderer.domElement.height);
        renderer.render(this.scene, new three.Camera());
    }
}
