"""All that decides the numbers of a trial, as plain data that can be stored and sent."""

import json
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
import sympy

from ...theory.core.estimator import Estimator
from ..models.model import Model, ModelKind, database, planted


@dataclass(frozen=True)
class Setting:
    """An estimator on a model, with a seed.

    Attributes
    ----------
    recipe
        The model's kind and the arguments that make it, as JSON.
    threshold
        The τ of threshold testing, unless it is the default.
    """

    recipe: str
    estimator: Estimator
    seed: int
    threshold: float | None

    @classmethod
    def of(cls, model: Model, estimator: Estimator, seed: int, tau: float | None) -> "Setting":
        return cls(_recipe(model), estimator, seed, tau if estimator == "threshold" else None)

    @property
    def model(self) -> Model:
        return _model(self.recipe)

    def rewind(self, rng: np.random.Generator, trial: int) -> None:
        """Put an SFC64 generator at the start of that trial's stream.

        Its state is a hash of the model, seed and trial alone, so estimators see the same
        databases. This is ten times as quick as making a generator, which counts at n = 50.
        """
        digest = blake2b(f"{self.recipe} {self.seed} {trial}".encode(), digest_size=32).digest()
        rng.bit_generator.state = {
            "bit_generator": "SFC64",
            "state": {"state": np.frombuffer(digest, "<u8")},
            "has_uint32": 0,
            "uinteger": 0,
        }


class Batch(NamedTuple):
    """Consecutive trials of one setting."""

    setting: Setting
    trials: range


@lru_cache(maxsize=1024)
def _recipe(model: Model) -> str:
    recipe: dict[str, Any] = {"kind": model.kind, "n": model.n, "extra": model.extra}
    values = [value for value, _ in model.correlations]
    if len(values) > 1:
        recipe["rho"] = [_text(value) for value, count in model.correlations for _ in range(count)]
    elif values and values[0].is_Rational:
        recipe["rho"] = [_text(values[0])]
    elif model.x.is_Rational:
        recipe["x"] = _text(model.x)
    else:
        recipe["information"] = _text(model.information)
    if model.dims:
        recipe["dims"] = model.dims
    return json.dumps(recipe)


@lru_cache(maxsize=1024)
def _model(recipe: str) -> Model:
    arguments = json.loads(recipe)
    make = planted if ModelKind(arguments.pop("kind")) is ModelKind.PLANTED else database
    return make(**arguments)


def _text(number: sympy.Expr) -> str:
    return str(number if number.is_Rational else sympy.Rational(str(number.evalf(40))))
