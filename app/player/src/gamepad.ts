// A gamepad of the standard layout, in the game and in its menus.
import type { Action } from "./bindings";
import { noteDevice } from "./dom";

const [SOUTH, START, UP, DOWN, LEFT, RIGHT] = [0, 9, 12, 13, 14, 15];
const ACTIONS: Record<number, Action> = { 0: "jump", 2: "use", 3: "map", 5: "weapon", 6: "run", 7: "fire", 8: "map" };
const DEAD_ZONE = 0.2;

export interface PadListener {
    press(action: Action, source: string): void;
    release(source: string): void;
    togglePause(): void;
}

/** What can be chosen now: the menu's controls, a card's button or a question's answers. */
function targets(): HTMLElement[] {
    const all = document.querySelectorAll<HTMLElement>(".sheet button, .sheet input, #dialogue button");
    return Array.from(all).filter((target) => target.offsetParent && !target.closest("details"));
}

export class Pad {
    /** The left stick's right and down, and the right stick's. */
    axes = [0, 0, 0, 0];
    private readonly down = new Set<number>();

    constructor(private readonly listener: PadListener) {
        // A page in a frame may be forbidden even to ask, and then this never comes.
        addEventListener("gamepadconnected", () => this.poll(), { once: true });
    }

    private poll(): void {
        requestAnimationFrame(() => this.poll());
        const pad = navigator.getGamepads().find((one) => one?.mapping === "standard");
        this.axes = this.axes.map((_, i) => {
            const tilt = pad?.axes[i] ?? 0;
            return (Math.sign(tilt) * Math.max(0, Math.abs(tilt) - DEAD_ZONE)) / (1 - DEAD_ZONE);
        });
        for (let button = 0; button <= RIGHT; button++) {
            if (!pad?.buttons[button]?.pressed) {
                if (this.down.delete(button)) this.listener.release(`pad ${button}`);
            } else if (!this.down.has(button)) {
                this.down.add(button);
                this.press(button);
            }
        }
    }

    private press(button: number): void {
        noteDevice("pad");
        if (button === START) return this.listener.togglePause();
        const all = targets();
        const at = all.indexOf(document.activeElement as HTMLElement);
        const chosen = all.at(Math.max(0, at));
        if (chosen && button === SOUTH) return chosen.click();
        if (button === UP || button === DOWN)
            all.at((Math.max(0, at) + (button === DOWN ? 1 : -1)) % all.length)?.focus();
        if ((button === LEFT || button === RIGHT) && chosen instanceof HTMLInputElement && chosen.type === "range") {
            chosen.stepUp(button === RIGHT ? 1 : -1);
            chosen.dispatchEvent(new Event("input", { bubbles: true }));
        }
        if (button in ACTIONS) this.listener.press(ACTIONS[button], `pad ${button}`);
    }
}
