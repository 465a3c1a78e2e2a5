// Keys, mouse, touch and gamepad, as the game's input.
import { type Action, Bindings } from "./bindings";
import { element, noteDevice } from "./dom";
import { ANOTHER_WEAPON, type Input } from "./engine";
import { Pad } from "./gamepad";
import { PointerLock } from "./lock";
import { SLOP, pressButtonsByTouch } from "./taps";

/** What the controls ask of the page rather than of the game. */
export interface Requests {
    pause(): void;
    togglePause(): void;
    toggleMap(): void;
    openCommandLine(): void;
    /** A number key. Returns whether it has answered a question. */
    choose(number: number): boolean;
}

/** A finger, or a mouse whose button is down without the lock. */
interface Drag {
    start: PointerEvent;
    last: PointerEvent;
}

/** In CSS pixels, how far a thumb goes for a full pace. */
const STRIDE = 48;

export class Controls {
    yaw = 0;
    pitch = 0;
    /** The player has a weapon, so a click fires rather than uses. */
    isArmed = false;
    readonly lock: PointerLock;
    private isActive = false;
    private readonly pad: Pad;
    /** By the key or button that holds it. */
    private readonly held = new Map<string, Action>();
    /** A tap that is shorter than a tic still counts. */
    private readonly tapped = new Set<Action>();
    private slot = 0;
    private readonly drags = new Map<number, Drag>();

    constructor(
        canvas: HTMLCanvasElement,
        private readonly requests: Requests,
    ) {
        noteDevice(matchMedia("(pointer: coarse)").matches ? "touch" : "keys");
        this.lock = new PointerLock(canvas, requests.pause);
        this.pad = new Pad({
            press: (action, source) => this.press(action, source),
            release: (source) => this.held.delete(source),
            togglePause: requests.togglePause,
        });
        this.listenToKeys(new Bindings());
        this.listenToPointers(canvas);
        pressButtonsByTouch();
        for (const action of ["use", "jump", "fire", "weapon"] as const) {
            element(action).addEventListener("pointerdown", () => this.press(action, action));
            element(action).addEventListener("pointerleave", () => this.held.delete(action));
        }
        element("pause").addEventListener("click", requests.pause);
        element("map").addEventListener("click", requests.toggleMap);
        element("type").addEventListener("click", requests.openCommandLine);
    }

    get active(): boolean {
        return this.isActive;
    }

    set active(isActive: boolean) {
        this.isActive = isActive;
        this.releaseAll();
    }

    releaseAll(): void {
        this.held.clear();
        this.tapped.clear();
    }

    private press(action: Action, source: string): void {
        if (!this.isActive) return;
        if (action === "map") return this.requests.toggleMap();
        if (action === "command") return this.requests.openCommandLine();
        this.held.set(source, action);
        this.tapped.add(action);
    }

    private listenToKeys(bindings: Bindings): void {
        // Esc goes on only once it is up again, since Chromium takes back a lock that was given while it was down.
        let goesOn = false;
        addEventListener("keydown", (event) => {
            noteDevice("keys");
            if (event.code === "Escape" && !event.repeat) {
                goesOn = !this.isActive;
                return this.requests.pause();
            }
            const action = event.key === "/" ? "command" : bindings.actionOf(event.code);
            // The browser's own shortcuts stay its own, unless Ctrl has been given a use.
            const isShortcut = event.metaKey || (event.ctrlKey && !bindings.actionOf("ControlLeft"));
            if (!this.isActive || isShortcut) return;
            if (action) {
                event.preventDefault();
                if (!event.repeat || !["map", "command", "weapon"].includes(action)) this.press(action, event.code);
            } else if (/^(Digit|Numpad)[1-9]$/.test(event.code) && !event.repeat) {
                const number = Number(event.code.slice(-1));
                if (!this.requests.choose(number)) this.slot = number;
            }
        });
        addEventListener("keyup", (event) => {
            this.held.delete(event.code);
            if (event.code !== "Escape") return;
            event.preventDefault();
            if (goesOn && !this.isActive) this.requests.togglePause();
            goesOn = false;
        });
        addEventListener("blur", () => this.releaseAll());
    }

    private listenToPointers(canvas: HTMLCanvasElement): void {
        const click = (button: number): void => this.press(this.isArmed && button === 0 ? "fire" : "use", "mouse");
        addEventListener("pointerdown", (event) => {
            const isTouch = event.pointerType === "touch";
            noteDevice(isTouch ? "touch" : "keys");
            if (!this.isActive || this.lock.isHeld) return;
            const isOnDialogue = isTouch && element("dialogue").contains(event.target as Node);
            if (event.target !== canvas && !isOnDialogue) return;
            this.drags.set(event.pointerId, { start: event, last: event });
            if (!isTouch) this.lock.retry();
        });
        // Unlike `pointerdown`, it comes for a second button too.
        canvas.addEventListener("mousedown", (event) => this.lock.isHeld && click(event.button));
        addEventListener("mouseup", () => this.held.delete("mouse"));
        canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        addEventListener("pointermove", (event) => {
            if (this.lock.isHeld) return this.look(event.movementX, event.movementY);
            const drag = this.drags.get(event.pointerId);
            if (!drag) return;
            if (!Controls.steers(drag))
                this.look(2 * (event.clientX - drag.last.clientX), 2 * (event.clientY - drag.last.clientY));
            drag.last = event;
        });
        addEventListener("pointerup", (event) => {
            const start = this.drags.get(event.pointerId)?.start;
            this.drags.delete(event.pointerId);
            const isClick = start && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLOP;
            if (isClick && event.pointerType === "mouse" && this.lock.isRefused) click(event.button);
        });
        addEventListener("pointercancel", (event) => this.drags.delete(event.pointerId));
    }

    private static steers({ start }: Drag): boolean {
        return start.pointerType === "touch" && start.clientX < innerWidth / 2;
    }

    private look(right: number, down: number): void {
        if (!this.isActive) return;
        const degrees = element("sensitivity").valueAsNumber / 64;
        this.yaw -= right * degrees;
        this.pitch = Math.max(-89, Math.min(89, this.pitch - down * degrees * (element("invert").checked ? -1 : 1)));
    }

    private wants(action: Action): number {
        return Number(this.tapped.has(action) || Array.from(this.held.values()).includes(action));
    }

    /** Lets the keys and the right stick turn the view for that long. */
    turn(seconds: number): void {
        const PIXELS_A_SECOND = 1400;
        this.yaw += (this.wants("turnLeft") - this.wants("turnRight")) * 140 * seconds;
        const [right, down] = this.pad.axes.slice(2).map((tilt) => tilt * Math.abs(tilt) * PIXELS_A_SECOND * seconds);
        this.look(right, down / 2);
    }

    /** For one tic. */
    next(): Input {
        let ahead = this.wants("forward") - this.wants("back") - this.pad.axes[1];
        let aside = this.wants("right") - this.wants("left") + this.pad.axes[0];
        let runs = this.wants("run");
        for (const { start, last } of Array.from(this.drags.values()).filter(Controls.steers)) {
            [ahead, aside] = [(start.clientY - last.clientY) / STRIDE, (last.clientX - start.clientX) / STRIDE];
            runs = Number(Math.hypot(ahead, aside) > 2);
        }
        const effort = (1 + runs) / Math.max(1, Math.hypot(ahead, aside));
        const [east, north] = [Math.cos((this.yaw * Math.PI) / 180), Math.sin((this.yaw * Math.PI) / 180)];
        const input: Input = [
            (east * ahead + north * aside) * effort,
            (north * ahead - east * aside) * effort,
            east,
            north,
            this.wants("jump"),
            this.wants("use"),
            Math.sin((this.pitch * Math.PI) / 180) * Math.max(-1, Math.min(1, ahead)),
            this.wants("fire"),
            Math.max(-2, Math.min(2, Math.tan((this.pitch * Math.PI) / 180))),
            this.tapped.has("weapon") ? ANOTHER_WEAPON : this.slot,
        ];
        this.tapped.clear();
        this.slot = 0;
        return input;
    }
}
