#!/usr/bin/env python3
"""Writes the starter kit's sounds into the folder given, as WAV files of 8 bits at 11,025 samples a second."""
import math
import random
import sys
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 11025
Samples = list[float]
Wave = Callable[[float], float]
"""One period, from 0 to 1."""


def sine(phase: float) -> float:
    return math.sin(2 * math.pi * phase)


def saw(phase: float) -> float:
    return 2 * phase - 1


def triangle(phase: float) -> float:
    return abs(4 * phase - 2) - 1


def tone(shape: Wave, seconds: float, *pitches: float) -> Samples:
    """Glides through the pitches."""
    count, phase, samples = round(seconds * RATE), 0.0, []
    for i in range(count):
        place, share = divmod(i / count * (len(pitches) - 1), 1)
        low, high = pitches[int(place)], pitches[min(int(place) + 1, len(pitches) - 1)]
        phase = (phase + (low + (high - low) * share) / RATE) % 1
        samples.append(shape(phase))
    return samples


def dulled(samples: Samples, brightness: float) -> Samples:
    """Takes out the high pitches, and brings what is left back to full height."""
    level, smooth = 0.0, []
    for sample in samples:
        level += (sample - level) * brightness
        smooth.append(level)
    return louder(smooth, 1 / max(abs(sample) for sample in smooth))


def noise(seconds: float, brightness: float) -> Samples:
    dice = random.Random(round(seconds * 1000))
    return dulled([2 * dice.random() - 1 for _ in range(round(seconds * RATE))], brightness)


def louder(samples: Samples, gain: float) -> Samples:
    return [sample * gain for sample in samples]


def shaped(samples: Samples, attack: float = 0.02, curve: float = 2) -> Samples:
    """Swells over that share of its length, and then dies away."""
    shares = (i / len(samples) for i in range(len(samples)))
    return [sample * (t / attack if t < attack else math.pow((1 - t) / (1 - attack), curve)) for sample, t in zip(samples, shares)]


def shaken(samples: Samples, times_a_second: float, depth: float = 0.6) -> Samples:
    return [sample * (1 - depth * (1 + sine(i * times_a_second / RATE)) / 2) for i, sample in enumerate(samples)]


def mixed(*parts: tuple[float, Samples]) -> Samples:
    """Each part starts that many seconds in."""
    mix = [0.0] * max(round(start * RATE) + len(samples) for start, samples in parts)
    for start, samples in parts:
        for i, sample in enumerate(samples, round(start * RATE)):
            mix[i] += sample
    return mix


def looped(samples: Samples) -> Samples:
    """Its last quarter of a second fades into its first."""
    overlap = RATE // 4
    seam = [samples[i] * math.sqrt(i / overlap) + samples[i - overlap] * math.sqrt(1 - i / overlap) for i in range(overlap)]
    return seam + samples[overlap:-overlap]


def knock(seconds: float, pitch: float) -> Samples:
    return shaped(mixed((0, tone(sine, seconds, pitch, pitch / 2)), (0, louder(noise(seconds, 0.25), 0.6))), curve=4)


def pitch_of(semitones: int) -> float:
    return 220 * math.pow(2, semitones / 12)


def chime(gap: float, *semitones: int) -> Samples:
    return mixed(*((i * gap, shaped(tone(triangle, 3 * gap, pitch_of(note)))) for i, note in enumerate(semitones)))


def march() -> Samples:
    """Eight bars in A minor, which go round."""
    beat = 0.25
    tune = [0, 3, 7, 3, 8, 7, 3, 0, -2, 2, 5, 2, 7, 5, 2, -2, -4, 0, 3, 0, 5, 3, 0, 3, 2, -1, 2, 7, 2, -1, -5, -1]
    parts = [(2 * i * beat, louder(shaped(tone(triangle, 2 * beat, pitch_of(note + 12)), 0.05, 1.2), 0.6)) for i, note in enumerate(tune)]
    for i in range(64):
        root = (0, -2, -4, -5)[i // 16] - 12 + (7 if i % 4 == 2 else 0)
        parts.append((i * beat, louder(shaped(dulled(tone(saw, beat, pitch_of(root)), 0.2)), 0.5)))
        if i % 4 == 0:
            parts.append((i * beat, louder(knock(0.15, 90), 0.5)))
    return mixed(*parts)[:round(64 * beat * RATE)]


def sounds() -> dict[str, tuple[float, Samples]]:
    """Each with the height of its peak."""
    def grinding(*pitches: float) -> Samples:
        return shaped(shaken(mixed((0, dulled(tone(saw, 0.8, *pitches), 0.15)), (0, louder(noise(0.8, 0.12), 0.7))), 17, 0.4), 0.1, 0.7)

    def voice(seconds: float, roughness: float, *pitches: float) -> Samples:
        return shaped(shaken(dulled(tone(saw, seconds, *pitches), 0.35), roughness), 0.12, 1)

    dice = random.Random(1)
    crackles = [(dice.random() * 2.1, louder(shaped(noise(0.02, 0.9)), dice.random())) for _ in range(40)]
    bubbles = [(dice.random() * 2.1, louder(shaped(tone(sine, 0.05, pitch, 1.6 * pitch)), 0.4)) for pitch in (400 + 700 * dice.random() for _ in range(45))]
    return {
        "door-open": (0.6, mixed((0, knock(0.1, 160)), (0.05, grinding(55, 80)))),
        "door-close": (0.6, mixed((0, grinding(80, 55)), (0.7, knock(0.25, 110)))),
        "lift-start": (0.5, mixed((0, knock(0.12, 130)), (0.04, grinding(40, 62, 62)))),
        "lift-stop": (0.6, knock(0.3, 95)),
        "switch": (0.6, mixed((0, knock(0.05, 900)), (0.07, knock(0.12, 330)))),
        "creak": (0.4, shaped(shaken(tone(saw, 0.9, 210, 330, 260, 390), 31, 0.95), 0.2, 0.8)),
        "refusal": (0.45, mixed((0, voice(0.1, 0, 130)), (0.14, voice(0.16, 0, 98)))),
        "teleport": (0.5, shaped(shaken(tone(triangle, 0.6, 200, 700, 1900), 24), 0.3, 1)),
        "pick-up": (0.45, chime(0.06, 15, 19, 22)),
        "checkpoint": (0.45, chime(0.12, 3, 7, 10, 15)),
        "step": (0.2, knock(0.09, 120)),
        "thud": (0.6, knock(0.14, 220)),
        "swish": (0.5, shaped(noise(0.2, 0.5), 0.45)),
        "twang": (0.6, mixed((0, knock(0.04, 700)), (0, shaped(dulled(tone(saw, 0.3, 190, 150, 145), 0.4), curve=3)))),
        "zap": (0.5, shaped(shaken(tone(saw, 0.3, 1700, 500, 160), 60))),
        "growl": (0.7, voice(0.55, 28, 95, 130, 80)),
        "yelp": (0.6, voice(0.18, 40, 330, 520, 290)),
        "shriek": (0.5, voice(0.6, 19, 620, 1150, 900, 480)),
        "rattle": (0.6, mixed(*((i * 0.05, knock(0.04, 600 + 500 * dice.random())) for i in range(7)))),
        "grunt": (0.7, voice(0.2, 45, 150, 105)),
        "groan": (0.7, voice(0.8, 22, 190, 150, 65)),
        "wind": (0.4, looped(shaken(noise(4.25, 0.04), 0.25))),
        "fire": (0.45, looped(mixed((0, louder(noise(2.25, 0.05), 0.5)), *crackles))),
        "water": (0.4, looped(mixed((0, louder(noise(2.25, 0.3), 0.4)), *bubbles))),
        "march": (0.6, march()),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for name, (peak, samples) in sounds().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, RATE, 0, "NONE", ""))
            height = max(abs(sample) for sample in samples)
            file.writeframes(bytes(128 + round(sample) for sample in louder(samples, 127 * peak / height)))
