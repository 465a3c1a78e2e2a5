// The pointer's lock, which a browser may lack, refuse or take away at any time.

export class PointerLock {
    private isWanted = false;
    /** The page has let go itself, and the browser has yet to say so. */
    private isLettingGo = false;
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
                if (!this.isWanted) this.letGo();
                return;
            }
            if (!this.isLettingGo) onLost();
            this.isLettingGo = false;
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
        this.isLettingGo = true;
        document.exitPointerLock();
    }

    private setRefused(isRefused: boolean): void {
        this.isRefused = isRefused;
        document.body.classList.toggle("unlocked", isRefused);
    }
}
