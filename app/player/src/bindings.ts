// Which key does what, and the part of the menu that changes it. Keys go by their places, whatever their letters.
import { element, kept, make } from "./dom";

/** Each has its name in the menu, its key, and any spare key that works until it is given to something else. */
const DEFAULTS = {
    forward: ["Forward", "KeyW", "ArrowUp"],
    back: ["Back", "KeyS", "ArrowDown"],
    left: ["Step left", "KeyA"],
    right: ["Step right", "KeyD"],
    turnLeft: ["Turn left", "ArrowLeft"],
    turnRight: ["Turn right", "ArrowRight"],
    jump: ["Jump", "Space"],
    run: ["Run", "ShiftLeft", "ShiftRight"],
    use: ["Use", "KeyE"],
    fire: ["Fire", "KeyF"],
    weapon: ["Next weapon", "KeyQ"],
    map: ["Map and inventory", "KeyM"],
    command: ["Type a command", "KeyT"],
} satisfies Record<string, string[]>;

export type Action = keyof typeof DEFAULTS;
const ACTIONS = Object.keys(DEFAULTS) as Action[];
/** Rows that only some games need: see the page's style. */
const CLASSES: Partial<Record<Action, string>> = { fire: "armed", weapon: "armed", command: "commanded" };
/** They pause, choose, and change weapons. */
const RESERVED = /^(Escape|Digit[1-9])$/;

type WithLayout = Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };

export class Bindings {
    private readonly codes = new Map(
        ACTIONS.map((action) => [action, kept.get(`merlon-key-${action}`) ?? DEFAULTS[action][1]]),
    );
    /** What is printed on keys, as far as the browser has told. */
    private readonly letters = new Map<string, string>();
    private readonly buttons = new Map<Action, HTMLButtonElement>();
    private awaited?: Action;

    constructor() {
        for (const action of ACTIONS) {
            const button = Object.assign(make("button", ""), { id: `key-${action}` });
            button.addEventListener("click", () => this.await(action));
            button.addEventListener("blur", () => this.awaited === action && this.await(undefined));
            this.buttons.set(action, button);
            const row = Object.assign(make("label", DEFAULTS[action][0]), { className: CLASSES[action] ?? "" });
            element("bindings").appendChild(row).append(button);
        }
        element("usual-keys").addEventListener("click", () => {
            for (const action of ACTIONS) this.bind(action, DEFAULTS[action][1]);
            this.show();
        });
        addEventListener("keydown", (event) => this.heed(event), { capture: true });
        (navigator as WithLayout).keyboard?.getLayoutMap().then(
            (layout) => {
                layout.forEach((letter, code) => this.letters.set(code, letter));
                this.show();
            },
            () => undefined,
        );
        this.show();
    }

    actionOf(code: string): Action | undefined {
        return (
            ACTIONS.find((action) => this.codes.get(action) === code) ??
            ACTIONS.find((action) => DEFAULTS[action][2] === code)
        );
    }

    private await(action?: Action): void {
        this.awaited = action;
        if (action) this.buttons.get(action)?.focus();
        this.show();
    }

    private heed(event: KeyboardEvent): void {
        const isPlain = event.key.trim().length === 1 && !event.shiftKey && !event.altKey;
        const isNews = isPlain && this.letters.get(event.code) !== event.key;
        if (isNews) this.letters.set(event.code, event.key);
        if (isNews) this.show();
        if (!this.awaited || event.repeat) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        if (!RESERVED.test(event.code)) this.bind(this.awaited, event.code);
        // Or the release of Space would press the button again.
        this.buttons.get(this.awaited)?.blur();
        this.await(undefined);
    }

    /** An action that had that key gets the one that is given up. */
    private bind(action: Action, code: string): void {
        const freed = this.codes.get(action) ?? "";
        for (const [other, own] of this.codes) {
            if (other !== action && own !== code) continue;
            this.codes.set(other, other === action ? code : freed);
            kept.set(`merlon-key-${other}`, other === action ? code : freed);
        }
    }

    private show(): void {
        for (const [action, code] of this.codes) {
            const name =
                this.letters.get(code)?.toUpperCase() ??
                code.replace(/^(Key|Digit|Arrow)/, "").replace(/(.)(Left|Right)$/, "$1 $2");
            const button = this.buttons.get(action);
            if (button) button.textContent = action === this.awaited ? "Press a key…" : name;
            for (const hint of document.querySelectorAll(`kbd[data-action="${action}"]`)) hint.textContent = name;
        }
    }
}
