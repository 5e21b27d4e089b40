#!/usr/bin/env python3
"""Renders every piece as the game plays it, and holds each to the limits of check_audio.py.

    python3 tools/check_music.py target/release/hecatia [PIECE...]

Each is rendered at every level of the groove, as its hallway variation, and in a busy fight with a full build.
Exits with 1 if a check fails. It needs what check_audio.py needs.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import check_audio
import numpy as np
from scipy import signal

SCORES = Path(__file__).resolve().parent.parent / "assets" / "music"
FIGHT = (
    "shot-hell=1 shot-earth=0.5 shot-moon=1 hit=0.5 step=1 foe-shot=1 melee=2 foe-down=2 block=3 warn-lancer=4 "
    "heartbeat=4 hurt=8 critical=11 blast=13 stress=17 stone-down=29 bomb-hell=64 bomb-earth=64 bomb-moon=64 "
    "accent-hell=1 accent-earth=1 accent-moon=1 charm-fireball=1 charm-thunder=1 charm-nova=1 charm-chorus=1 "
    "charm-eclipse=1 look-fire=1 look-quake=1 trinity=16 groove-rise=12 stone-crack=7 stone-rise=8"
)
BUSY = ["--stressed", *(word for cue in FIGHT.split() for word in ("--cue", cue))]
# No fight or march is played to these, so the groove does not change them.
WITHOUT_GROOVE = ("title", "camp", "ending")


def render(game: Path, piece: str, *flags: str) -> check_audio.Audio:
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder) / "piece.wav"
        subprocess.run([game, "music", piece, "-o", wav, *flags], check=True)
        return check_audio.read_audio(wav)


def check_rise(below: check_audio.Audio, above: check_audio.Audio) -> check_audio.Check:
    """Finds how much of the time the new parts stand clear of the old ones in some third of an octave."""
    edges = 250 * 2 ** (np.arange(17) / 3)

    def bands(audio: check_audio.Audio) -> np.ndarray:
        hertz, _, power = signal.spectrogram(audio.mono, audio.rate, "hann", 2048, 1024)
        return np.array([power[(low <= hertz) & (hertz < high)].sum(axis=0) for low, high in pairwise(edges)])

    before, after = bands(below), bands(above)
    is_audible = after > after.sum(axis=0) / 10_000
    share = float(((after > 4 * before) & is_audible).any(axis=0).mean())
    return check_audio.Check("Time with a band up 6 dB", f"{share:.0%}", "at least 40%", share >= 0.4)


def measure(game: Path, piece: str) -> Iterator[tuple[str, list[check_audio.Check]]]:
    score = check_audio.read_score(SCORES / f"{piece}.score")
    whole = render(game, piece)
    yield "whole", check_audio.check_all(whole, score)
    fight = render(game, piece, *BUSY)
    yield "fight", [check_audio.check_true_peak(fight), check_audio.check_tempo(fight, score)]
    if piece in WITHOUT_GROOVE:
        return
    levels = [render(game, piece, "--groove", level) for level in "123"]
    yield "x1", [check_audio.check_loudness(levels[0]), check_audio.check_kicks(levels[0], score)]
    for level, (below, above) in enumerate(pairwise([*levels, whole]), 2):
        yield f"x{level}", [check_audio.check_loudness(above), check_rise(below, above)]
    for level in "14":
        hallway = render(game, piece, "--hallway", "--groove", level)
        yield f"hall x{level}", [check_audio.check_loudness(hallway), check_audio.check_true_peak(hallway)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", type=Path, help="the hecatia program")
    parser.add_argument("pieces", nargs="*", metavar="PIECE", help="all of them, if none is named")
    arguments = parser.parse_args()
    listed = json.loads(subprocess.run([arguments.game, "music", "--json"], check=True, capture_output=True).stdout)
    failures = 0
    for piece in arguments.pieces or [piece["name"] for piece in listed["pieces"]]:
        for arrangement, checks in measure(arguments.game, piece):
            for check in checks:
                failures += check.passed is False
                print(f"{piece:12}{arrangement:9}{check}", flush=True)
    print(f"{failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
