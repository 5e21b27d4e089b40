#!/usr/bin/env python3
"""Checks, pixel by pixel, that the engine draws Tiled maps as Tiled's own `tmxrasterizer` does.

    apt install tiled; pip install numpy pillow
    cargo build -p hecatia-engine --example tiled_to_png
    python3 tools/check_tiled.py FOLDER_OR_MAP... [--time MILLISECONDS] [--keep FOLDER]

`tmxrasterizer` outlines the objects that are not tiles, which a game does not show, and 1.8's reads no templates.
So it is given a copy without those objects, and with the templates written out.
Prints a line for each map and ends with the counts. Exits with 1 if a map differs, or is refused though Tiled draws it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

# Two programs that blend in eight bits round differently.
ROUNDING = 3


def parse(path: Path) -> ElementTree.Element:
    """Reads a file of Tiled's, with the paths in it made absolute."""
    root = ElementTree.parse(path).getroot()
    for element in root.iter():
        for name in ("source", "template"):
            if element.get(name):
                element.set(name, os.path.normpath(path.parent.resolve() / element.attrib[name]))
    return root


def detach(item: ElementTree.Element, root: ElementTree.Element) -> None:
    """Writes an object's template into it, with the template's tileset after the map's own."""
    template = parse(Path(item.attrib.pop("template")))
    original, tileset = template.find("object"), template.find("tileset")
    if original is None:
        return
    if tileset is not None and "gid" in original.attrib:
        same = [known for known in root.findall("tileset") if known.get("source") == tileset.get("source")]
        first = int(same[0].attrib["firstgid"]) if same else 100_000 * (len(root.findall("tileset")) + 1)
        original.set("gid", str(int(original.attrib["gid"]) - int(tileset.attrib["firstgid"]) + first))
        if not same:
            tileset.set("firstgid", str(first))
            root.insert(0, tileset)
    item.attrib = original.attrib | item.attrib


def copy_for_tiled(path: Path, copy: Path) -> None:
    root = parse(path)
    for layer in list(root.iter("objectgroup")):
        for item in layer.findall("object"):
            if "template" in item.attrib:
                detach(item, root)
            if "gid" not in item.attrib:
                layer.remove(item)
    ElementTree.ElementTree(root).write(copy)


def premultiplied(path: Path) -> np.ndarray:
    return np.asarray(Image.open(path).convert("RGBA").convert("RGBa"), dtype=np.int16)


def compare(path: Path, program: str, time: str, ours: Path, theirs: Path) -> tuple[str, str]:
    copy = theirs.with_suffix(".tmx")
    try:
        copy_for_tiled(path, copy)
    except (ElementTree.ParseError, OSError) as error:
        return "unreadable", str(error)
    command = ["tmxrasterizer", "--no-smoothing", "--advance-animations", time, str(copy), str(theirs)]
    tiled = subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, capture_output=True, check=False)
    engine = subprocess.run([program, path, ours, time], capture_output=True, text=True, check=False)
    if tiled.returncode:
        return "unreadable", "Tiled cannot draw it"
    if engine.returncode:
        return "refused", engine.stderr.strip()
    drawn, expected = premultiplied(ours), premultiplied(theirs)
    if drawn.shape != expected.shape:
        return "different", f"{drawn.shape[1::-1]} pixels for {expected.shape[1::-1]}"
    errors = np.abs(drawn - expected).max(axis=2)
    if errors.max() <= ROUNDING:
        return ("within rounding", f"by {errors.max()} of 255") if errors.any() else ("identical", "")
    return "different", f"{(errors > ROUNDING).mean():.3%} of pixels, by up to {errors.max()} of 255"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--time", default="0", help="how far animations have run, in milliseconds")
    parser.add_argument("--keep", type=Path, help="a folder to leave both pictures of each map in")
    parser.add_argument("--program", default="target/debug/examples/tiled_to_png")
    options = parser.parse_args()
    Image.MAX_IMAGE_PIXELS = None
    maps = [found for path in options.paths for found in (sorted(path.rglob("*.tmx")) if path.is_dir() else [path])]
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for index, path in enumerate(maps):
            ours, theirs = (folder / f"{index}-{path.stem}-{maker}.png" for maker in ("engine", "tiled"))
            verdict, detail = compare(path, options.program, options.time, ours, theirs)
            counts[verdict] += 1
            print(f"{verdict:16}{path}  {detail}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 1 if counts["different"] or counts["refused"] else 0


if __name__ == "__main__":
    sys.exit(main())
