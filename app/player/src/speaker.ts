// Plays the voices that the engine lists, through Web Audio.
import { element } from "./dom";
import type { Voice } from "./engine";
import type { Level, Pak } from "./pak";

interface Playing {
    voice: Voice;
    source: AudioBufferSourceNode;
    /** Left and right. */
    ears: GainNode[];
}

export class Speaker {
    private readonly context = new AudioContext();
    private readonly effects = new GainNode(this.context);
    private readonly music = new GainNode(this.context);
    private sounds: (AudioBuffer | undefined)[] = [];
    private readonly playing = new Map<number, Playing>();

    constructor() {
        for (const [id, bus] of Object.entries({ sounds: this.effects, music: this.music })) {
            const follow = (): void => void (bus.gain.value = element(id).valueAsNumber / 100);
            element(id).addEventListener("input", follow);
            follow();
            bus.connect(this.context.destination);
        }
    }

    /** Decodes the level's sounds, and returns what changes over to them. One that is damaged is silent. */
    async prepare(pak: Pak, level: Level): Promise<() => void> {
        const sounds = await Promise.all(
            level.sounds.map(async (span) =>
                span
                    ? this.context.decodeAudioData((await pak.inflated(span)).buffer).catch(() => undefined)
                    : undefined,
            ),
        );
        return () => {
            this.follow([]);
            this.sounds = sounds;
        };
    }

    /** A browser lets it start only on a click or a key. Without a device it never does, and the game goes on. */
    setPaused(isPaused: boolean): void {
        (isPaused ? this.context.suspend() : this.context.resume()).catch(() => undefined);
    }

    private start(voice: Voice): Playing {
        const { context } = this;
        const source = new AudioBufferSourceNode(context, {
            buffer: this.sounds[voice.sound],
            loop: voice.kind !== "once",
        });
        // One channel is put in both.
        const stereo = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
        const splitter = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
        const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
        const ears = [voice.left, voice.right].map((gain) => new GainNode(context, { gain }));
        source.connect(stereo).connect(splitter);
        ears.forEach((ear, i) => splitter.connect(ear, i).connect(merger, 0, i));
        merger.connect(voice.kind === "music" ? this.music : this.effects);
        source.addEventListener("ended", () => merger.disconnect());
        source.start();
        return { voice, source, ears };
    }

    /** As core/sim/sounds.h says. */
    follow(voices: Voice[]): void {
        const SMOOTHING_SECONDS = 0.02;
        for (const [id, { voice, source }] of this.playing) {
            if (voices.some((other) => other.id === id && other.sound === voice.sound)) continue;
            if (voice.kind !== "once") source.stop();
            this.playing.delete(id);
        }
        for (const voice of voices) {
            const own = this.playing.get(voice.id);
            if (!own) {
                if (this.sounds[voice.sound]) this.playing.set(voice.id, this.start(voice));
            } else if (own.voice.left !== voice.left || own.voice.right !== voice.right) {
                own.voice = voice;
                [voice.left, voice.right].forEach((gain, i) =>
                    own.ears[i].gain.setTargetAtTime(gain, this.context.currentTime, SMOOTHING_SECONDS),
                );
            }
        }
    }
}
