"""Checking certificate files, and saying what each of them takes for granted."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ...numerics.evaluation.precision import working_precision
from ...theory.core.exceptions import InputError
from ..checker import certificates
from ..checker.certificates import MOST_BYTES, Premise, Theorem
from ..checker.exceptions import Stuck, Unreadable
from ..checker.language.substitution import alike
from ..checker.language.terms import for_all, in_order
from ..checker.workspace import PRECISION


class Replay(NamedTuple):
    """What became of one certificate: its theorem, or else why its proof fails.

    `grounds` says, for each premise, "library", the file that proves it, or None if neither does.
    """

    path: Path
    theorem: Theorem | None
    failure: str | None = None
    grounds: tuple[str | None, ...] = ()

    @property
    def is_conditional(self) -> bool:
        """Whether the verdict holds only if some premises do, for which there are no grounds."""
        return None in self.grounds


def replay(*paths: str | Path) -> list[Replay]:
    """Check certificate files. A premise of one may be the statement that another proves.

    Raises `InputError` if a file is not a certificate.
    """
    found = [_replayed(Path(path)) for path in paths]
    # Only a statement whose own premises have grounds gives grounds, so none rests on itself.
    settled: dict[int, Replay] = {}
    while True:
        sources = list(settled.values())
        found = [each._replace(grounds=tuple(_grounds(each, sources))) for each in found]
        settled |= {place: each for place, each in enumerate(found) if not each.is_conditional}
        if len(sources) == len(settled):
            return found


def _replayed(path: Path) -> Replay:
    try:
        with path.open("rb") as file, working_precision(PRECISION):
            return Replay(path, certificates.replay(file.read(MOST_BYTES + 1)))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except Unreadable as fault:
        raise InputError(f"{path} is not a certificate. {fault}") from None
    except Stuck as failure:
        return Replay(path, None, str(failure))


def _grounds(replayed: Replay, settled: list[Replay]) -> Iterable[str | None]:
    for premise in replayed.theorem.premises if replayed.theorem else ():
        from .library.entries import is_entry

        sources = (str(other.path) for other in settled if _proves(other.theorem, premise))
        yield "library" if is_entry(premise) else next(sources, None)


def _proves(theorem: Theorem | None, premise: Premise) -> bool:
    if theorem is None or theorem.verdict != "proved":
        return False
    statement = theorem.statement
    whole = for_all(in_order(statement.free), statement.given, statement.claim)
    return alike(whole, premise.formula)
