"""The certificates of a run, as files."""

import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from .evidence import Evidence


def write_certificates(found: Mapping[str, Evidence], folder: Path) -> None:
    """Write one file for each of the checker's theorems.

    Only a proved or refuted claim has any. The name is the claim's id, with + for each slash. A
    claim that decided several relations has a file for each, numbered after a comma.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for id, evidence in found.items():
        name, theorems = quote(id).replace("/", "+"), evidence.theorems
        for number, theorem in enumerate(theorems, 1):
            path = folder / f"{name}{f',{number}' if theorems[1:] else ''}.json"
            path.write_text(json.dumps(theorem.certificate, indent=1) + "\n", encoding="utf-8")
