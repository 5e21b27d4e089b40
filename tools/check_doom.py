#!/usr/bin/env python3
"""Reads what `hecatia export` writes with other people's parsers: omgifol for WADs, and vgio for Quake's maps.

    pip install omgifol vgio pillow
    python3 tools/check_doom.py FILE.wad... FILE.map...

In a WAD, every index must lead somewhere, every sector must be closed, every tag must have its target, and every
picture must decode. In a map, every brush must be convex and face outward, every target must exist, and no entity may
be inside a wall. Prints a line for each file, and exits with 1 if any has a fault.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import omg  # type: ignore[import-untyped]
from vgio.quake import map as quake  # type: ignore[import-untyped]

Vector = tuple[float, ...]
Plane = tuple[Vector, float]

NO_SIDE = (-1, 0xFFFF)
HEXEN_TELEPORT = 70
# Hexen's specials whose first argument is a sector's tag.
HEXEN_TAGGED = (11, 27, 62)
SQUARE = 256


def map_faults(lumps: Any) -> Iterator[str]:
    level = omg.MapEditor(lumps)
    is_hexen = "BEHAVIOR" in lumps
    tags = {sector.tag for sector in level.sectors}
    # In a closed sector, as many lines leave each vertex as come to it.
    balance: Counter[tuple[int, int]] = Counter()
    for number, line in enumerate(level.linedefs):
        for side, sign in ((line.front, 1), (line.back, -1)):
            if side not in NO_SIDE:
                sector = level.sidedefs[side].sector
                if sector >= len(level.sectors) or max(line.vx_a, line.vx_b) >= len(level.vertexes):
                    yield f"line {number} points past a list's end"
                balance[sector, line.vx_a] += sign
                balance[sector, line.vx_b] -= sign
        if line.two_sided == (line.back in NO_SIDE):
            yield f"line {number} has the wrong number of sides"
        tag = (line.arg0 if line.action in HEXEN_TAGGED else 0) if is_hexen else line.tag
        if tag and tag not in tags:
            yield f"line {number} moves no sector"
        if is_hexen and line.action == HEXEN_TELEPORT and all(thing.tid != line.arg0 for thing in level.things):
            yield f"line {number} teleports to nowhere"
    yield from {f"sector {sector} is open" for (sector, _), count in balance.items() if count}
    if sum(thing.type == 1 for thing in level.things) != 1:
        yield "it needs one start"
    if any(seg.line >= len(level.linedefs) for seg in level.segs) or len(level.nodes) + 1 != len(level.ssectors):
        yield "its nodes do not fit its lines"


def wad_faults(path: Path) -> Iterator[str]:
    wad = omg.WAD(str(path))
    if not wad.maps:
        yield "it has no map"
    for name, lumps in wad.maps.items():
        yield from (f"{name}: {fault}" for fault in map_faults(lumps))
    for name, picture in [*wad.patches.items(), *wad.graphics.items()]:
        if picture.to_Image().size != picture.dimensions:
            yield f"{name} is not the size that it says"


def dot(one: Vector, other: Vector) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def plane_of(points: list[Vector]) -> Plane:
    """Returns the outward normal and the distance, as Quake's compiler finds them."""
    (ax, ay, az), (bx, by, bz) = ([p - q for p, q in zip(points[end], points[1], strict=True)] for end in (0, 2))
    normal = (ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
    return normal, dot(normal, points[1])


def quake_faults(path: Path) -> Iterator[str]:
    entities = quake.loads(path.read_text())
    solids: defaultdict[tuple[int, int], list[list[Plane]]] = defaultdict(list)
    for entity in entities:
        for brush in entity.brushes:
            planes = [plane_of(plane.points) for plane in brush.planes]
            corners = {tuple(point) for plane in brush.planes for point in plane.points}
            middle = tuple(sum(axis) / len(corners) for axis in zip(*corners, strict=True))
            if any(dot(normal, middle) >= far or any(dot(normal, it) > far for it in corners) for normal, far in planes):
                yield f"the brush at {middle} is not convex, or is inside out"
            if entity.classname == "worldspawn" and not brush.planes[0].texture_name.startswith(("*", "clip")):
                xs, ys = ([int(corner[axis] // SQUARE) for corner in corners] for axis in (0, 1))
                for square in ((x, y) for x in range(min(xs), max(xs) + 1) for y in range(min(ys), max(ys) + 1)):
                    solids[square].append(planes)
    names = {getattr(entity, "targetname", "") for entity in entities}
    for entity in entities:
        if getattr(entity, "target", "") not in names:
            yield f"a {entity.classname} has no target"
        if hasattr(entity, "origin"):
            at = tuple(map(float, entity.origin.split()))
            near = solids[int(at[0] // SQUARE), int(at[1] // SQUARE)]
            if any(all(dot(normal, at) < far for normal, far in planes) for planes in near):
                yield f"the {entity.classname} at {at} is in a wall"
    classes = {entity.classname for entity in entities}
    yield from (f"it has no {name}" for name in ("info_player_start", "trigger_changelevel") if name not in classes)


def main() -> int:
    failed = False
    for path in map(Path, sys.argv[1:]):
        faults = list(quake_faults(path) if path.suffix == ".map" else wad_faults(path))
        print(f"{path}: {'; '.join(faults[:8]) or 'sound'}")
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
