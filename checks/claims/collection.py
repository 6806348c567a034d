"""Finding claims: in the ledger, in a user's file, and by id."""

import importlib
import pkgutil
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from ...theory.core.exceptions import InputError, unknown_name
from ...theory.core.formula import Formula
from .declaration import Claim, declarations
from .user_file import own_formulas, run_file

Ledger = dict[str, Claim]

# Lemmas and corollaries share one numbering.
_KINDS = {"lemma": 0, "corollary": 0, "remark": 1, "theorem": 2, "table": 3}


class OwnLedger(dict[str, Claim]):
    """The claims of a user's file by id, with the formulas that it declares by name."""

    formulas: Mapping[str, Formula]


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
    with declarations() as declared:
        names = run_file(path)
    ours = dissertation_if_loaded()
    own = [claim for claim in declared if ours.get(claim.id) is not claim]
    found = OwnLedger(claims_among([own, *names.values()]))
    found.formulas = own_formulas(names)
    if not (found or found.formulas):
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
