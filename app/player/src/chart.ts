// The automap and the inventory, over the game as it goes on.
import { element, setText } from "./dom";
import type { Engine } from "./engine";

/** For each kind of line in core/sim/automap.h: a wall, a step, a door, a locked one, an exit. */
const COLOURS = ["#e6e8ec", "#7d8594", "#ffa53c", "#ff5d5d", "#5ddb7a"];

export class Chart {
    private readonly canvas = element<HTMLCanvasElement>("automap");
    /** In map units, across the window's shorter side. */
    private span = 1536;

    constructor() {
        const zoom = (factor: number): void => {
            if (!element("chart").hidden) this.span = Math.max(256, Math.min(32768, this.span * factor));
        };
        addEventListener("wheel", (event) => zoom(1.2 ** Math.sign(event.deltaY)));
        addEventListener("keydown", (event) => zoom({ "+": 1 / 1.5, "=": 1 / 1.5, "-": 1.5 }[event.key] ?? 1));
        element("nearer").addEventListener("click", () => zoom(1 / 1.5));
        element("further").addEventListener("click", () => zoom(1.5));
    }

    toggle(): void {
        element("chart").hidden = !element("chart").hidden;
    }

    /** North is up, and the player in the middle. `yaw` is in degrees. */
    draw(engine: Engine, yaw: number): void {
        const pen = element("chart").hidden ? null : this.canvas.getContext("2d");
        if (!pen) return;
        setText("inventory", engine.inventory().join("\n"));
        const [width, height] = [innerWidth, innerHeight].map((side) => Math.ceil(side * devicePixelRatio));
        // Setting its size clears it too.
        Object.assign(this.canvas, { width, height });
        const scale = Math.min(width, height) / this.span;
        const [x, y] = engine.report().eye;
        pen.setTransform(scale, 0, 0, -scale, width / 2 - x * scale, height / 2 + y * scale);
        Object.assign(pen, { lineWidth: (2 * devicePixelRatio) / scale, lineCap: "round" });
        const paths = COLOURS.map(() => new Path2D());
        for (const [x0, y0, x1, y1, kind] of engine.map()) {
            paths[kind].moveTo(x0, y0);
            paths[kind].lineTo(x1, y1);
        }
        paths.forEach((path, kind) => Object.assign(pen, { strokeStyle: COLOURS[kind] }).stroke(path));
        pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, width / 2, height / 2);
        pen.rotate((-yaw * Math.PI) / 180);
        Object.assign(pen, { fillStyle: "#6cc5ff" }).fill(new Path2D("M10 0 L-7 7 L-3 0 L-7 -7 Z"));
    }
}
