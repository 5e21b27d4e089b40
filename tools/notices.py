"""Gather the licence of everything that is built into the game, from the sources that cargo has fetched."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)([-_.].*)?|.*-(licen[cs]e|ofl)\.txt", re.IGNORECASE)
NOT_BUILT_IN = {"tests", "examples", "benches", "test", "doc", "docs"}
# Some crates are published without their licence's text. It is then taken from another crate, by these words in it.
STANDARD_TEXTS = {
    "Apache-2.0": "Version 2.0, January 2004",
    "MPL-2.0": "Mozilla Public License Version 2.0",
    "MIT": "Permission is hereby granted, free of charge",
    "CC0-1.0": "CC0 1.0 Universal",
    "BSD-3-Clause": "Neither the name of",
}
RULE = "=" * 100

Package = dict[str, Any]


def built_in(root: Path, target: str) -> list[Package]:
    """Return the crates of others that the game links for `target`."""

    def cargo(*arguments: str) -> str:
        return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=root, encoding="utf-8")

    tree = cargo("tree", "-p", "hecatia", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in linked]


def texts_of(package: Package) -> list[str]:
    """Return its licence files, and those of the libraries, data and fonts that it carries."""
    folder = Path(package["manifest_path"]).parent
    files = [it for it in sorted(folder.rglob("*")) if it.is_file() and it.suffix != ".rs"]
    files = [it for it in files if NOT_BUILT_IN.isdisjoint(it.relative_to(folder).parts)]
    wanted = [it for it in files if LICENCE_FILE.fullmatch(it.name) or it.parent.name == "LICENSES"]
    return [it.read_text(encoding="utf-8", errors="replace").strip() for it in wanted]


def standard_text(package: Package, known: list[str]) -> str:
    for name, words in STANDARD_TEXTS.items():
        texts = [text for text in known if words in text]
        if name in (package["license"] or "") and texts:
            text = re.sub(r"(?im)^\s*copyright (\(c\)|©|\d).*\n", "", min(texts, key=len))
            return f"Copyright the authors of each crate above.\n\n{text}"
    sys.exit(f"{package['name']} has no licence file, and no other crate has the text of {package['license']}")


def third_party_notices(root: Path, target: str) -> str:
    packages = built_in(root, target)
    found = [texts_of(package) for package in packages]
    known = [text for texts in found for text in texts]
    users = defaultdict[str, list[str]](list)
    for package, texts in zip(packages, found, strict=True):
        name, version = package["name"], package["version"]
        about = [f"{name} {version} ({package['license']})", *package["authors"], package["repository"]]
        for text in dict.fromkeys(texts or [standard_text(package, known)]):
            users[text].append(", ".join(filter(None, about)))
    users[(root / "assets/fonts/LICENSE").read_text(encoding="utf-8").strip()].append("The M+ bitmap font")
    mpl = ", ".join(f"{it['name']} {it['version']}" for it in packages if "MPL" in (it["license"] or ""))
    head = (
        f"Hecatia Dungeon for {target} is built with {len(packages)} crates, none of them changed, and with Rust's standard\n"
        "library (MIT or Apache-2.0). Each one's source is in its repository, and `cargo vendor` fetches them all.\n\n"
        f"These are under the Mozilla Public License 2.0: {mpl}.\n"
    )
    return head + "".join(f"\n{RULE}\n" + "\n".join(names) + f"\n{RULE}\n\n{text}\n" for text, names in users.items())
