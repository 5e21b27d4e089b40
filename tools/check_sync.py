#!/usr/bin/env python3
"""Measure how far the clicks of `hecatia play --room` are heard from the times in its trace.

    tools/check_sync.py target/release/hecatia

For each sample rate it starts a private display and sound server, plays, and records what the server
plays. It fails unless the median error is within 10 ms, and 90% of the clicks are within 1 ms of that
median. docs/clock.md explains the method. It needs numpy, and what tools/desk.py needs.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from desk import SERVERS, USUAL_CYCLE, desk, running

ROOM = Path(__file__).resolve().parent.parent / "assets/rooms/temple.room"
MEDIAN_LIMIT_MS = 10
SPREAD_LIMIT_MS = 1
SHARE_WANTED = 0.9
# A click begins at the first sample this loud (-40 dBFS) after a tenth of a second with none.
THRESHOLD = 328
QUIET_S = 0.1
# A click is dated by the blocks that are this near to it. Over longer, the server's pace drifts.
NEARBY_S = 0.25
PIPEWIRE_LEAST_BLOCK_MS = 5

Floats = NDArray[np.float64]


@dataclass
class Recording:
    rate: int
    samples: NDArray[np.int16]
    # For each read from the recorder: how many frames had come by its end, and the Unix time then.
    frames_read: Floats
    read_at: Floats

    def time_of(self, frame: int) -> float:
        """Date a frame by the promptest read near it: a read can be late, but never early."""
        first, last = np.searchsorted(self.frames_read, frame + np.array([-1, 1]) * NEARBY_S * self.rate)
        near = slice(first, last + 1)
        return float(np.min(self.read_at[near] - (self.frames_read[near] - frame) / self.rate))

    def clicks(self) -> Floats:
        loud = np.flatnonzero(np.abs(self.samples.astype(np.int32)) >= THRESHOLD)
        onsets = loud[np.diff(loud, prepend=-self.rate) > QUIET_S * self.rate]
        return np.array([self.time_of(frame) for frame in onsets])


def record(recorder: subprocess.Popen[bytes], rate: int, seconds: float) -> Recording:
    assert recorder.stdout
    data, reads, end = bytearray(), [], time.monotonic() + seconds
    while time.monotonic() < end:
        block = os.read(recorder.stdout.fileno(), 1 << 20)
        now = time.time()
        if not block:
            raise SystemExit("the recorder stopped")
        data += block
        reads.append((len(data) // 4, now))
    frames_read, read_at = np.array(reads).T
    return Recording(rate, np.frombuffer(data[: len(data) // 4 * 4], "<i2")[::2], frames_read, read_at)


def stream_rate(env: dict[str, str]) -> int:
    """Ask the server what rate the game really plays at."""
    streams = subprocess.check_output(["pactl", "list", "short", "sink-inputs"], env=env, text=True).split()
    if not streams:
        raise SystemExit("the game plays no sound")
    return int(streams[-1].removesuffix("Hz"))


def block_flag(options: argparse.Namespace, rate: int) -> str:
    if not SERVERS[options.server]:
        return f"--latency-msec={options.block_ms}"
    # PipeWire holds back a block's remainder for a cycle, which would misdate the clicks. So a block divides the cycle.
    frames = rate * max(options.block_ms, PIPEWIRE_LEAST_BLOCK_MS) // 1000
    return f"--latency={4 << frames.bit_length()}"


def play(options: argparse.Namespace, rate: int) -> tuple[Recording, Floats]:
    """Return what was heard, and the Unix times at which the game believes that its beats were."""
    with desk(rate=rate, server=options.server, cycle=options.least_cycle) as env:
        trace = Path(env["XDG_RUNTIME_DIR"]) / "trace.jsonl"
        program = options.hecatia.resolve()
        game = [program, "play", "--room", options.room, "--bpm", str(options.bpm), "--trace", trace]
        parec = ["parec", "-d", "out.monitor", "--raw", "--format=s16le", "--channels=2", f"--rate={rate}"]
        with (
            running([*parec, block_flag(options, rate)], env=env, stdout=subprocess.PIPE) as recorder,
            running(game, env=env | {"HECATIA_SAMPLE_RATE": str(rate)}),
        ):
            recording = record(recorder, rate, options.seconds)
            if (played := stream_rate(env)) != rate:
                raise SystemExit(f"the game plays at {played} Hz, and was asked for {rate}")
        events = map(json.loads, trace.read_text().splitlines())
        beats = np.array([event["unix_ms"] / 1000 for event in events if event.get("event") == "beat"])
    return recording, beats[beats < recording.read_at[-1] - 0.5]


def errors_ms(clicks: Floats, beats: Floats) -> Floats:
    """Pair every beat with the nearest click, so that a lost click counts as a very late one."""
    if not (clicks.size and beats.size):
        raise SystemExit(f"there were {beats.size} beats in the trace, and {clicks.size} clicks")
    return np.array([clicks[np.argmin(np.abs(clicks - beat))] - beat for beat in beats]) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hecatia", type=Path, help="the game's binary")
    parser.add_argument("--server", choices=SERVERS, default="pulseaudio")
    parser.add_argument("--room", type=Path, default=ROOM)
    parser.add_argument("--bpm", type=float, default=127)
    parser.add_argument("--seconds", type=float, default=60, help="at each rate")
    parser.add_argument("--rates", type=int, nargs="+", default=[44_100, 48_000, 96_000])
    parser.add_argument("--block-ms", type=int, default=2, help="the recorder's latency")
    parser.add_argument("--least-cycle", type=int, default=USUAL_CYCLE, help="PipeWire's, in frames")
    parser.add_argument("--each", action="store_true", help="print every click's error too")
    options = parser.parse_args()

    print("| Rate, Hz | Beats | Median, ms | Within 1 ms of it | Furthest from it, ms | Load | Goal |")
    print("|---|---|---|---|---|---|---|")
    all_met = True
    for rate in options.rates:
        recording, beats = play(options, rate)
        errors = errors_ms(recording.clicks(), beats)
        median = np.median(errors)
        spread = np.abs(errors - median)
        share = np.mean(spread <= SPREAD_LIMIT_MS)
        is_met = bool(abs(median) <= MEDIAN_LIMIT_MS and share >= SHARE_WANTED)
        all_met &= is_met
        figures = f"{median:+.2f} | {share:.0%} | {spread.max():.2f} | {os.getloadavg()[0]:.1f}"
        print(f"| {rate:,} | {errors.size} | {figures} | {'met' if is_met else 'MISSED'} |", flush=True)
        if options.each:
            print(" ".join(f"{error:+.1f}" for error in errors), file=sys.stderr)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
