// Keys, mouse and touch, as the game's input.
import type { Input } from "./engine";

export function element<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

export class Controls {
    yaw = 0;
    pitch = 0;
    active = false;
    /** The game has weapons, so a click fires rather than uses. */
    isArmed = false;
    private readonly held = new Set<string>();
    /** A tap that is shorter than a tic still counts. */
    private readonly tapped = new Set<string>();
    private readonly fingers = new Map<number, { start: PointerEvent; last: PointerEvent }>();

    constructor(canvas: HTMLCanvasElement) {
        // By their places on the keyboard, whatever its language.
        addEventListener("keydown", (event) => {
            if (!this.active) return;
            if (event.code === "Space" || event.code.startsWith("Arrow")) event.preventDefault();
            this.held.add(event.code);
            this.tapped.add(event.code);
        });
        addEventListener("keyup", (event) => this.held.delete(event.code));
        addEventListener("blur", () => this.held.clear());
        element("use").addEventListener("pointerdown", () => this.tapped.add("KeyE"));
        element("jump").addEventListener("pointerdown", () => this.tapped.add("Space"));
        element("fire").addEventListener("pointerdown", () => this.pullTrigger());
        element("fire").addEventListener("pointerleave", () => this.held.delete("Trigger"));
        addEventListener("mouseup", () => this.held.delete("Trigger"));
        canvas.addEventListener("pointerdown", (event) => {
            if (!document.pointerLockElement) this.fingers.set(event.pointerId, { start: event, last: event });
            else if (this.isArmed && event.button === 0) this.pullTrigger();
            else this.tapped.add("KeyE");
        });
        addEventListener("pointermove", (event) => {
            if (document.pointerLockElement) this.look(event.movementX, event.movementY);
            const finger = this.fingers.get(event.pointerId);
            if (!finger) return;
            if (!Controls.steers(finger.start))
                this.look(2 * (event.clientX - finger.last.clientX), 2 * (event.clientY - finger.last.clientY));
            finger.last = event;
        });
        for (const name of ["pointerup", "pointercancel"] as const)
            addEventListener(name, (event) => this.fingers.delete(event.pointerId));
    }

    private pullTrigger(): void {
        this.held.add("Trigger");
        this.tapped.add("Trigger");
    }

    private static steers(start: PointerEvent): boolean {
        return start.pointerType === "touch" && start.clientX < innerWidth / 2;
    }

    private look(right: number, down: number): void {
        if (!this.active) return;
        const degrees = element("sensitivity").valueAsNumber / 64;
        this.yaw -= right * degrees;
        this.pitch = Math.max(-89, Math.min(89, this.pitch - down * degrees * (element("invert").checked ? -1 : 1)));
    }

    /** Lets the arrow keys turn the view for that long. */
    turn(seconds: number): void {
        this.yaw += (Number(this.held.has("ArrowLeft")) - Number(this.held.has("ArrowRight"))) * 140 * seconds;
    }

    /** For one tic. */
    next(): Input {
        const any = (...codes: string[]): number =>
            Number(codes.some((code) => this.held.has(code) || this.tapped.has(code)));
        let ahead = any("KeyW", "ArrowUp") - any("KeyS", "ArrowDown");
        let aside = any("KeyD") - any("KeyA");
        for (const { start, last } of this.fingers.values()) {
            if (Controls.steers(start))
                [ahead, aside] = [(start.clientY - last.clientY) / 48, (last.clientX - start.clientX) / 48];
        }
        const effort = (1 + any("ShiftLeft", "ShiftRight")) / Math.max(1, Math.hypot(ahead, aside));
        const [east, north] = [Math.cos((this.yaw * Math.PI) / 180), Math.sin((this.yaw * Math.PI) / 180)];
        const input: Input = [
            (east * ahead + north * aside) * effort,
            (north * ahead - east * aside) * effort,
            east,
            north,
            any("Space"),
            any("KeyE"),
            Math.sin((this.pitch * Math.PI) / 180) * Math.max(-1, Math.min(1, ahead)),
            any("KeyF", "Trigger"),
            Math.max(-2, Math.min(2, Math.tan((this.pitch * Math.PI) / 180))),
            [1, 2, 3, 4, 5, 6, 7, 8, 9].find((slot) => this.tapped.has(`Digit${slot}`)) ?? 0,
        ];
        this.tapped.clear();
        return input;
    }
}
