// What scripts say and ask, and the line that commands are typed in. All of it is set as text, never as markup.
import { type Controls, element } from "./controls";

export class Dialogue {
    private shown = "";

    constructor(
        controls: Controls,
        private readonly type: (command: string) => void,
    ) {
        const line = element("command");
        const open = (): void => {
            line.hidden = false;
            line.value = "";
            line.focus();
        };
        addEventListener("keydown", (event) => {
            if (!controls.active) return;
            if (/^(Digit|Numpad)[1-9]$/.test(event.code) && event.key !== "/") type(event.code.slice(-1));
            if (event.key !== "/") return;
            event.preventDefault();
            open();
        });
        element("type").addEventListener("click", open);
        line.addEventListener("keydown", (event) => {
            event.stopPropagation();
            if (event.key === "Enter") type(line.value);
            if (event.key === "Enter" || event.key === "Escape") line.blur();
        });
        line.addEventListener("blur", () => (line.hidden = true));
    }

    show(screen: string): void {
        if (screen === this.shown) return;
        this.shown = screen;
        let choices = 0;
        const rows = screen
            .split("\n")
            .slice(0, -1)
            .map((text) => {
                if (!text.startsWith("\t")) return Object.assign(document.createElement("p"), { textContent: text });
                const number = String(++choices);
                return Object.assign(document.createElement("button"), {
                    textContent: `${number}. ${text.slice(1)}`,
                    onclick: () => this.type(number),
                });
            });
        element("dialogue").replaceChildren(...rows);
    }
}
