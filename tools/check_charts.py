#!/usr/bin/env python3
"""Checks the charts that Hecatia reads against the `simfile` library's, and that no song plays at a fraction of its tempo.

    pip install simfile 'setuptools<80'
    cargo build --release -p hecatia-songs --examples
    python3 tools/check_charts.py FOLDER...

It reads every .sm and .ssc in the folders, prints each disagreement, and ends with the counts. Where the library
and ITGmania differ, ITGmania's rule is applied to the library's notes, and the charts that needed it are counted.
"""

import argparse
import bisect
import collections
import itertools
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import simfile
from simfile.notes import Note, NoteData, NoteType
from simfile.timing import Beat, BeatValues, TimingData
from simfile.timing.engine import TimingEngine

ROOT = Path(__file__).resolve().parent.parent
TOLERANCE = 0.001
KINDS = {NoteType.TAP: "tap", NoteType.HOLD_HEAD: "hold", NoteType.ROLL_HEAD: "roll", NoteType.MINE: "mine"}

# A note's time, lane and kind, and the end of a hold or a roll.
ExpectedNote = tuple[float, int, str, float | None]


class Incomparable(Exception):
    """The library cannot read a chart, or is known to misread it."""


def expected_notes(song: Any, chart: Any, rules: set[str]) -> list[ExpectedNote]:
    """Returns (at, lane, kind, until) for each judged note, by lane. The rules of ITGmania's that it uses go in `rules`."""
    if set(chart.notes) & set("{XYZxyz"):
        raise Incomparable("StepF2's notation")
    timing = TimingData(song, chart)
    if any(event.value <= 0 for event in timing.bpms) or any(event.value < 0 for event in timing.stops):
        raise Incomparable("a tempo or a stop that is not positive")
    if any(list(events) != sorted(events, key=lambda it: it.beat) for events in (timing.bpms, timing.stops, timing.delays, timing.warps)):
        raise Incomparable("events out of order")
    if any(len({it.beat for it in events}) < len(events) for events in (timing.stops, timing.delays, timing.warps)):
        raise Incomparable("two stops, delays or warps on one row")
    source = chart if chart.get("BPMS") else song
    if source is chart and not chart.get("OFFSET") and float(song.offset or 0):
        rules.add("the song's offset")
        timing.offset = TimingData(song).offset
    engine = TimingEngine(timing)
    fakes = {it.beat: it.beat + Beat(it.value) for it in BeatValues.from_str(chart.get("FAKES") or source.get("FAKES") or "")}
    starts = sorted(fakes)

    def is_judged(beat: Beat) -> bool:
        index = bisect.bisect(starts, Beat(float(beat)))
        if index and Beat(float(beat)) < fakes[starts[index - 1]]:
            rules.add("#FAKES")
            return False
        return engine.hittable(beat)

    notes: dict[tuple[int, Beat], ExpectedNote] = {}
    heads: dict[tuple[int, int], Note] = {}
    for written in NoteData(chart):
        lane = (written.player, written.column)
        note: Note | None = written
        end = None
        if written.note_type == NoteType.TAIL:
            note = heads.pop(lane, None)
            end = written.beat
        elif written.note_type in (NoteType.HOLD_HEAD, NoteType.ROLL_HEAD):
            heads[lane] = written
            continue
        elif written.note_type in KINDS:
            heads.pop(lane, None)
        if note and note.note_type in KINDS and is_judged(note.beat):
            at = float(engine.time_at(note.beat))
            until = float(engine.time_at(end)) if end else None
            notes.setdefault((note.column, note.beat), (at, note.column, KINDS[note.note_type], until))
    return [notes[key] for key in sorted(notes)]


def error_of(ours: list[dict[str, Any]], theirs: list[ExpectedNote]) -> float | None:
    """Returns the largest difference in time, or None if the notes are not the same ones."""
    ours = sorted(ours, key=lambda note: note["lane"])
    if [(note["lane"], note["kind"]) for note in ours] != [note[1:3] for note in theirs]:
        return None
    pairs = zip(ours, theirs)
    return float(max((max(abs(a["at"] - b[0]), abs(a.get("until", 0) - (b[3] or 0))) for a, b in pairs), default=0))


def shown_tempo(song: Any) -> float:
    """Returns the lowest tempo that a song browser shows."""
    shown = song.get("DISPLAYBPM") or (song.charts and song.charts[0].get("DISPLAYBPM")) or ""
    for values in (shown.split(":"), [it.partition("=")[2] for it in song.bpms.split(",")]):
        try:
            return min(tempo for tempo in map(float, values) if tempo > 0)
        except ValueError:
            pass
    return 0


def played_tempo(beats: list[float]) -> float:
    """Returns the median tempo, by time."""
    periods = [later - earlier for earlier, later in itertools.pairwise(beats)]
    moments = [beats[0] + (beats[-1] - beats[0]) * step / 200 for step in range(200)]
    return 60 / statistics.median(periods[bisect.bisect(beats, moment) - 1] for moment in moments)


def check(path: Path, reader: Path, counts: collections.Counter[str]) -> float:
    """Returns the largest difference in time."""
    run = subprocess.run([reader, path], check=False, capture_output=True)
    if run.returncode:
        counts["files that Hecatia refuses"] += 1
        print(run.stderr.decode().strip())
        return 0
    ours = json.loads(run.stdout)
    try:
        song: Any = simfile.open(str(path), strict=False)
    except Exception:  # noqa: BLE001 The library raises many kinds for a file that it cannot read.
        counts["files that the library refuses"] += 1
        return 0
    if played_tempo(ours["timing"]["beats"]) <= 0.55 * shown_tempo(song):
        counts["FILES AT A FRACTION OF THEIR TEMPO"] += 1
        print(f"{path}: plays at {played_tempo(ours['timing']['beats']):.1f} and shows {shown_tempo(song):.1f}")
    if len(song.charts) != len(ours["charts"]):
        counts["FILES THAT DISAGREE"] += 1
        print(f"{path}: {len(ours['charts'])} charts, not {len(song.charts)}")
        return 0
    errors = []
    for index, (chart, our_chart) in enumerate(zip(song.charts, ours["charts"])):
        rules: set[str] = set()
        try:
            theirs = expected_notes(song, chart, rules)
        except Exception as cause:  # noqa: BLE001 Likewise for a chart.
            counts[f"charts passed over: {cause if isinstance(cause, Incomparable) else 'the library fails'}"] += 1
            continue
        error = error_of(our_chart["notes"], theirs)
        if error is None or error > TOLERANCE or (chart.stepstype.strip(), int(chart.meter)) != (our_chart["kind"], our_chart["meter"]):
            print(f"{path}: chart {index} has {len(our_chart['notes'])} notes for {len(theirs)}, out by {error}")
            error = None
        errors.append(error)
        counts["charts compared"] += 1
        counts["notes compared"] += len(theirs)
        counts.update(f"charts that needed ITGmania's rule on {rule}" for rule in rules)
    if None in errors:
        counts["FILES THAT DISAGREE"] += 1
    elif errors:
        counts["files that agree in " + ("every chart" if len(errors) == len(song.charts) else "each chart compared")] += 1
    return max(filter(None, errors), default=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--reader", default=ROOT / "target/release/examples/beats", help="the `beats` example")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="check only every Nth file")
    arguments = parser.parse_args()
    files = sorted(path for folder in arguments.folders for path in folder.rglob("*") if path.suffix.lower() in (".sm", ".ssc"))
    counts = collections.Counter(files=len(files[:: arguments.every]))
    worst = max(check(path, arguments.reader, counts) for path in files[:: arguments.every])
    for name, count in sorted(counts.items()):
        print(f"{count:9} {name}")
    print(f"The notes that agree are at most {worst * 1000:.6f} ms apart.")
    sys.exit(any(name.isupper() for name in counts))


if __name__ == "__main__":
    main()
