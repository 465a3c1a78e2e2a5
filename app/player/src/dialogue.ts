// What scripts say and ask, and the line that commands are typed in.
import { element, make } from "./dom";

export class Dialogue {
    /** How many answers there are to choose from. */
    choices = 0;
    private shown = "";
    private readonly line = element("command");
    /** The keys that have gone down in the line. Any other that repeats has been held since the walk. */
    private readonly typed = new Set<string>();

    constructor(private readonly type: (command: string) => void) {
        const { line } = this;
        line.addEventListener("keydown", (event) => {
            event.stopPropagation();
            if (!event.repeat) this.typed.add(event.code);
            if (!this.typed.has(event.code)) return event.preventDefault();
            if (event.isComposing) return;
            if (event.key === "Enter") type(line.value);
            if (event.key === "Enter" || event.key === "Escape") line.blur();
        });
        line.addEventListener("blur", () => (line.hidden = true));
    }

    openCommandLine(): void {
        this.typed.clear();
        Object.assign(this.line, { hidden: false, value: "" }).focus();
    }

    /** Returns whether there is a question. */
    choose(number: number): boolean {
        if (this.choices > 0) this.type(String(number));
        return this.choices > 0;
    }

    show(screen: string[]): void {
        if (screen.join("\n") === this.shown) return;
        this.shown = screen.join("\n");
        this.choices = 0;
        const rows = screen.map((text) => {
            if (!text.startsWith("\t")) return make("p", text);
            const number = ++this.choices;
            return Object.assign(make("button", `${number}. ${text.slice(1)}`), { onclick: () => this.choose(number) });
        });
        element("dialogue").replaceChildren(...rows);
        element("answering").hidden = this.choices === 0;
        if (document.body.dataset.device === "pad") element("dialogue").querySelector("button")?.focus();
    }
}
