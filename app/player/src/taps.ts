// A browser makes no click of a tap while another finger is down, so the page's buttons are pressed from here.

/** In CSS pixels: a finger or a mouse that has gone further has been dragged. */
export const SLOP = 12;

export function pressButtonsByTouch(): void {
    const starts = new Map<number, Touch>();
    addEventListener("touchstart", (event) => {
        for (const touch of event.changedTouches) starts.set(touch.identifier, touch);
    });
    const end = (event: TouchEvent): void => {
        for (const { identifier, target, clientX, clientY } of event.changedTouches) {
            const start = starts.get(identifier);
            starts.delete(identifier);
            const button = target instanceof Element ? target.closest("button") : null;
            if (!button || !start || !event.cancelable) continue;
            // Nor may the browser's own click follow, on whatever has come under the finger.
            event.preventDefault();
            if (Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLOP) button.click();
        }
    };
    addEventListener("touchend", end, { passive: false });
}
