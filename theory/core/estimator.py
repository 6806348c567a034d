"""The estimators by name: the three of Section 2.2.3, and the one with the fewest errors."""

from collections.abc import Iterator
from enum import EnumType, StrEnum
from typing import Any, NoReturn

from .exceptions import unknown_name


class _ListingClassical(EnumType):
    """Iterating over `Estimator` gives the dissertation's three."""

    def __iter__(cls) -> Iterator[Any]:
        return iter(CLASSICAL)

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(CLASSICAL)


class Estimator(StrEnum, metaclass=_ListingClassical):
    THRESHOLD = "threshold"
    MAX_ROW = "max-row"
    MAX_LIKELIHOOD = "max-likelihood"
    BAYES = "bayes"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown_name("estimator", str(value), map(str, cls.__members__.values()))

    @property
    def label(self) -> str:
        """The name in running text."""
        labels = {"threshold": "threshold testing", "bayes": "the Bayes estimator"}
        return labels.get(self, self.replace("max-", "maximum "))


CLASSICAL = Estimator.THRESHOLD, Estimator.MAX_ROW, Estimator.MAX_LIKELIHOOD
"""The estimators that the dissertation analyses, and the default wherever several are run."""
