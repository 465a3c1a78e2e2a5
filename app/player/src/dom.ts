// What the parts of the page share. A game's text is always set as text, never as markup.

export function element<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text: string): HTMLElementTagNameMap[Tag] {
    return Object.assign(document.createElement(tag), { textContent: text });
}

/** Leaves the element alone when it has that text already, so this may be called in every frame. */
export function setText(id: string, text: string): void {
    if (element(id).textContent !== text) element(id).textContent = text;
}

/** What the hints name, and whether the buttons for thumbs are shown, follow the device that was last used. */
export function noteDevice(device: "keys" | "touch" | "pad"): void {
    if (document.body.dataset.device !== device) document.body.dataset.device = device;
}

/** A page in a frame or in a private window may have nowhere to keep things. */
export const kept = {
    get(key: string): string | null {
        try {
            return localStorage.getItem(key);
        } catch {
            return null;
        }
    },
    /** Returns whether the browser has taken it. */
    set(key: string, value: string | null): boolean {
        try {
            if (value === null) localStorage.removeItem(key);
            else localStorage.setItem(key, value);
            return true;
        } catch {
            return false;
        }
    },
};
