"""What the theory says of one estimator's errors as n grows."""

from dataclasses import dataclass
from enum import Enum, auto


class Cause(Enum):
    """What makes most of the errors."""

    WEAK_PAIRS = "Most errors are true pairs that score unusually low."
    SINGLE_RIVALS = "Most errors are single false pairs that beat an ordinary true one."
    SWAPS = "Most errors are two users who swap partners."
    LONG_CYCLES = "Most errors lie in long cycles among users whose true pairs score low."
    BOTH_TAILS = "Missed true pairs and accepted false ones are of the same order."


class Knowledge(Enum):
    """How the true exponent stands to a regime's β."""

    NO_ALIGNMENT = auto()
    EXACT = auto()
    AT_LEAST = auto()
    AT_LEAST_FOR_ANY_FEATURES = auto()
    OPEN = auto()


@dataclass(frozen=True)
class Regime:
    """The errors are about n^(1 − β). As text, it is the statement in words.

    Attributes
    ----------
    limit
        The signal x that alignment needs, or that Theorem 5.4.1 needs if the case is open. It is
        None in an open case with extra candidates, which that theorem does not cover.
    """

    knowledge: Knowledge
    beta: float = 0
    cause: Cause | None = None
    limit: float | None = None

    def __str__(self) -> str:
        name = "Exact alignment" if self.beta > 1 else "Almost-exact alignment"
        match self.knowledge:
            case Knowledge.NO_ALIGNMENT:
                return f"No alignment: x ≤ {self.limit:.4g}, so the errors grow about as fast as n."
            case Knowledge.EXACT:
                cause = f" {self.cause.value}" if self.cause else ""
                return f"{name}: as n grows, the errors {self._trend}.{cause}"
            case Knowledge.OPEN:
                why = f"x ≤ x_z = {self.limit:.4g}" if self.limit else "there are extra candidates"
                return (
                    f"Open: {why}, so Theorem 5.4.1 does not apply. With many weak features, as n "
                    f"grows the errors would {self._trend}."
                )
        name += "" if self.beta > 1 else " at least"
        sentence = f"{name}: as n grows, the errors {self._trend} or better."
        if self.knowledge is Knowledge.AT_LEAST:
            return sentence
        return f"{sentence} That holds for any features; few strong ones can do far better."

    @property
    def _trend(self) -> str:
        if self.beta == 1:
            return "stay near n^0, at the boundary of exact alignment"
        return f"{'fall' if self.beta > 1 else 'grow'} like n^{1 - self.beta:.4g}"
