// What covers the game: the menu with its options, and the cards of the introduction, a tally and the ending.
import { element, kept, setText } from "./dom";

/** A key that was being hammered when a card came up must not dismiss it. */
const CARD_DELAY_MS = 600;

export interface Menu {
    status?: string;
    /** The main button's label. Without one there is nothing to go on with. */
    play?: string;
    /** Whether there is a game under way to begin again. */
    offersRestarts?: boolean;
}

export function showSheet(shown: "menu" | "card" | "hud"): void {
    for (const id of ["menu", "card", "hud"]) element(id).hidden = id !== shown;
}

export function showMenu({ status = "", play = "", offersRestarts = false }: Menu): void {
    showSheet("menu");
    setText("status", status);
    setText("play", play);
    element("progress").hidden = true;
    element("play").hidden = play === "";
    element("restarts").hidden = !offersRestarts;
    element("play").focus();
}

/** Is fulfilled when the player has dismissed it, by its button or by Enter. */
export function showCard(heading: string, paragraphs: string[], button: string): Promise<void> {
    showSheet("card");
    setText("heading", heading);
    setText("text", paragraphs.filter((text) => text.trim()).join("\n\n"));
    const next = element<HTMLButtonElement>("next");
    Object.assign(next, { textContent: button, disabled: true });
    element("card").scrollTop = 0;
    setTimeout(() => Object.assign(next, { disabled: false }).focus({ preventScroll: true }), CARD_DELAY_MS);
    next.onkeydown = next.onkeyup = (event) => {
        if (event.code === "Space" || event.repeat) event.preventDefault();
    };
    return new Promise((resolve) => (next.onclick = () => resolve()));
}

/** For a button that throws progress away: it has to be pressed twice. */
export function onConfirmed(id: string, act: () => void): void {
    const button = element(id);
    const label = button.textContent ?? "";
    button.addEventListener("blur", () => setText(id, label));
    button.addEventListener("click", () => {
        const isSure = button.textContent !== label;
        button.focus();
        setText(id, isSure ? label : "Sure? Press again");
        if (isSure) act();
    });
}

export function setUpOptions(): void {
    for (const input of document.querySelectorAll<HTMLInputElement>("#menu input")) {
        const key = `merlon-${input.id}`;
        const isBox = input.type === "checkbox";
        const value = kept.get(key);
        if (value !== null) Object.assign(input, isBox ? { checked: value === "true" } : { value });
        const showValue = (): void =>
            input.parentElement?.querySelector("output")?.replaceChildren(input.value + (input.dataset.unit ?? ""));
        showValue();
        input.addEventListener("input", () => {
            showValue();
            kept.set(key, isBox ? String(input.checked) : input.value);
        });
    }
    element("fullscreen").hidden = !document.fullscreenEnabled;
    element("fullscreen").addEventListener("click", () => {
        const page = document.documentElement;
        (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()).catch(() => undefined);
    });
}
