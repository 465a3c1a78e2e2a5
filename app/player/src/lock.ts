// The pointer's lock, which a browser may lack, refuse or take away at any time.

export class PointerLock {
    private isWanted = false;
    /** The browser has said that it is held, and the page has not let go itself. */
    private isInUse = false;
    /** The last try has failed. The next may work: Chromium refuses for a second after Esc. */
    isRefused = false;

    /** `onLost` hears when the player has taken the pointer back. */
    constructor(
        private readonly canvas: HTMLCanvasElement,
        onLost: () => void,
    ) {
        document.addEventListener("pointerlockerror", () => this.setRefused(true));
        document.addEventListener("pointerlockchange", () => {
            if (this.isHeld) {
                this.setRefused(false);
                this.isInUse = true;
                if (!this.isWanted) this.letGo();
            } else if (this.isInUse) {
                this.isInUse = false;
                onLost();
            } else if (this.isWanted) {
                // It was given and taken back at once.
                this.setRefused(true);
            }
        });
    }

    get isHeld(): boolean {
        return document.pointerLockElement === this.canvas;
    }

    setWanted(isWanted: boolean): void {
        if (this.isWanted === isWanted) return;
        this.isWanted = isWanted;
        if (isWanted && document.body.dataset.device === "keys") this.retry();
        if (!isWanted && this.isHeld) this.letGo();
    }

    retry(): void {
        if (!this.isWanted) return;
        if (typeof this.canvas.requestPointerLock !== "function") return this.setRefused(true);
        Promise.resolve(this.canvas.requestPointerLock()).catch(() => this.setRefused(true));
    }

    private letGo(): void {
        this.isInUse = false;
        document.exitPointerLock();
    }

    private setRefused(isRefused: boolean): void {
        this.isRefused = isRefused;
        document.body.classList.toggle("unlocked", isRefused);
    }
}
