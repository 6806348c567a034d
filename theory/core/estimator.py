"""The three estimators of Section 2.2.3, by name."""

from enum import StrEnum
from typing import NoReturn

from .exceptions import unknown_name


class Estimator(StrEnum):
    THRESHOLD = "threshold"
    MAX_ROW = "max-row"
    MAX_LIKELIHOOD = "max-likelihood"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown_name("estimator", str(value), map(str, cls))

    @property
    def label(self) -> str:
        """The name in running text."""
        return "threshold testing" if self == "threshold" else self.replace("max-", "maximum ")
