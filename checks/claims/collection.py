"""Finding claims: in the ledger, in a user's file, and by id."""

import importlib
import pkgutil
import re
import runpy
import sys
import traceback
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from ...theory.core.exceptions import InputError, unknown_name
from .declaration import Claim, declarations

Ledger = dict[str, Claim]

# Lemmas and corollaries share one numbering.
_KINDS = {"lemma": 0, "corollary": 0, "remark": 1, "theorem": 2, "table": 3}


def claims_among(values: Iterable[object]) -> Ledger:
    """The claims among some values, or in lists among them, by id."""
    found: Ledger = {}
    for value in values:
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, Claim) and found.setdefault(item.id, item) is not item:
                raise InputError(f"Two claims have the id {item.id!r}.")
    return found


@cache
def dissertation() -> Ledger:
    """The ledger of the dissertation: lemmas, remarks, theorems, tables, then the rest."""
    # The ledger is written with this package, and is found by name as a user's file is by path.
    ledger = importlib.import_module("..ledger", __package__)
    modules = pkgutil.walk_packages(ledger.__path__, f"{ledger.__name__}.")
    namespaces = (vars(importlib.import_module(module.name)) for module in modules)
    found = claims_among(value for names in namespaces for value in names.values())
    return {id: found[id] for id in sorted(found, key=_order)}


def dissertation_if_loaded() -> Ledger:
    """The dissertation's ledger, or none if nothing has asked for it yet."""
    return dissertation() if dissertation.cache_info().currsize else {}


def load_claims(path: str | Path) -> Ledger:
    """Run a Python file, and return the claims that it declares, in its order."""
    # As when Python runs a script, the file can import the modules beside it.
    folder = str(Path(path).resolve().parent)
    sys.path.insert(0, folder)
    try:
        with declarations() as declared:
            names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"{path}{''.join(lines[-1:])} cannot be loaded: {cause}") from error
    finally:
        sys.path.remove(folder)
    ours = dissertation_if_loaded()
    found = claims_among([[c for c in declared if ours.get(c.id) is not c], *names.values()])
    if not found:
        raise InputError(f"{path} declares no claim.")
    return found


def find_claim(claims: Mapping[str, Claim], id: str) -> Claim:
    """The claim with that id, which may be written like "Lemma 17"."""
    for spelling in (id, _respelt(id)):
        if spelling in claims:
            return claims[spelling]
    raise unknown_name("claim", id, claims)


def select(claims: Mapping[str, Claim], ids: Iterable[str]) -> list[Claim]:
    """The claims with those ids, and their parts."""
    chosen: Ledger = {}
    for wanted in ids:
        prefixes = (f"{wanted}/", f"{_respelt(wanted)}/")
        matches = {id: claim for id, claim in claims.items() if f"{id}/".startswith(prefixes)}
        if not matches:
            raise unknown_name("claim", wanted, claims)
        chosen |= matches
    return list(chosen.values())


def is_numbered(id: str) -> bool:
    """Whether an id is that of a whole lemma, corollary, remark, theorem or table."""
    kind, _, number = id.partition("-")
    return kind in _KINDS and re.fullmatch(r"[\d.]+", number) is not None


def _respelt(id: str) -> str:
    return re.sub(r"[\s_]+", "-", id.strip().lower()).rstrip("/")


def _order(id: str) -> tuple[int, list[list[str]]]:
    kind, _, rest = id.partition("-")
    padded = re.sub(r"\d+", lambda number: number[0].zfill(4), rest if kind in _KINDS else id)
    return _KINDS.get(kind, len(_KINDS)), [part.split("-") for part in padded.split("/")]
