"""The estimators by name: the three of Section 2.2.3, and the one with the fewest errors."""

from enum import StrEnum
from typing import NoReturn

from .exceptions import unknown_name


class Estimator(StrEnum):
    THRESHOLD = "threshold"
    MAX_ROW = "max-row"
    MAX_LIKELIHOOD = "max-likelihood"
    BAYES = "bayes"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown_name("estimator", str(value), map(str, cls))

    @property
    def label(self) -> str:
        """The name in running text."""
        labels = {"threshold": "threshold testing", "bayes": "the Bayes estimator"}
        return labels.get(self, self.replace("max-", "maximum "))


CLASSICAL = Estimator.THRESHOLD, Estimator.MAX_ROW, Estimator.MAX_LIKELIHOOD
"""The estimators that the dissertation analyses, and the default wherever several are run."""
