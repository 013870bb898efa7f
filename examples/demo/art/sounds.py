"""Effects and music, synthesised as 8-bit WAV."""
import random
import wave

RATE = 11025


def tone(start, end, seconds, shape="square", level=0.3):
    """Glides between two pitches, in semitones above middle C, and dies away."""
    count, phase, hiss, samples = int(seconds * RATE), 0.0, random.Random(1), []
    for at in range(count):
        phase += 261.63 * 2 ** ((start + (end - start) * at / count) / 12) / RATE
        value = {"square": 1 if phase % 1 < 0.25 else -1 / 3, "triangle": abs(phase % 1 * 4 - 2) - 1, "noise": hiss.uniform(-1, 1)}[shape]
        samples.append(value * level * min(1, at / 40) * (1 - at / count))
    return samples


def tune(notes, beat, shape="square", level=0.3):
    """Each note is a pitch, with a + for every further beat that it lasts."""
    samples = []
    for note in notes.split():
        pitch = int(note.rstrip("+"))
        samples += tone(pitch, pitch, int(beat * RATE) * (1 + note.count("+")) / RATE, shape, level)
    return samples


def mix(*parts):
    return [sum(part[at] for part in parts if at < len(part)) for at in range(max(map(len, parts)))]


def write(folder):
    sounds = {
        "swing": tone(0, 0, 0.09, "noise", 0.15),
        "hit": mix(tone(7, -12, 0.12), tone(0, 0, 0.06, "noise")),
        "hurt": tone(0, -20, 0.3),
        "pickup": tune("16 23+", 0.06),
        "blip": tone(19, 19, 0.04, "triangle"),
        "fanfare": tune("7 12 16 19+ 16 19+++", 0.1),
        "slam": mix(tone(-17, -32, 0.45, "triangle", 0.6), tone(0, 0, 0.3, "noise")),
        "meadow": mix(tune("7+ 9 12 14+ 12+ 9+ 7 4 7+++ 5+ 9 12 16+ 14+ 12 9 7 9 14+++ 16+ 14 12 9+ 12+ 7+ 4 2 4+++ 5 7 9+ 14+ 11+ 12+++++++", 0.25, level=0.14),
                      tune("-12 -5 -8 -5 -15 -8 -12 -8 -19 -12 -15 -12 -17 -10 -13 -10 " * 2, 0.5, "triangle", 0.25)),
        "crypt": mix(tune("2+++ 3+ 2+ -2+++ 1+++ 2+ 5+ 8+ 7+ 3+++ 1+++", 0.25, level=0.12), tune("-22 -22 -10 -22 -21 -21 -9 -23 " * 4, 0.25, "triangle", 0.35)),
    }
    for name, samples in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, RATE, 0, "NONE", ""))
            file.writeframes(bytes(round(128 + 127 * max(-1, min(1, sample))) for sample in samples))
